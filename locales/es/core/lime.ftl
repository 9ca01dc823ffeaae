lime_title = ¿Qué encuentra un segundo método?
lime_needs_cohort = LIME también requiere una cohorte de referencia.
lime_needs_patients = LIME requiere una cohorte de referencia con varios pacientes de la que tomar muestras.
lime_guide = Cada barra estima el efecto de tener un valor en el mismo rango que el de este paciente.
lime_poor_fit = Mal ajuste (R² { $r2 }): este método no capta la mayor parte de lo que hace el modelo en pacientes como este. Guíese por las barras de «Por qué».
lime_sampled = Estimación por LIME, con { $count } { $count ->
    [one] paciente simulado
   *[other] pacientes simulados
} y semilla { $seed }.
lime_clustered = Estimación por DLIME, con el conglomerado de la cohorte más cercano a este paciente ({ patients }).
lime_fit = Su ajuste es R²{ "\u00A0" }{ $r2 }, donde 1 es perfecto. Las barras no suman el resultado.
lime_unmatched = Se excluye, porque nadie en la cohorte tiene un valor como el de este paciente: { $features }.
