firmness_title = Comprobaciones
firmness_needs_cohort = Estas comprobaciones requieren una cohorte de referencia de la que tomar muestras.
firmness_error = Cada comprobación con muestreo se repite solo { $repeats } veces, así que sus cifras son aproximadas.

## The verdicts

firmness_background = { $passed ->
    [yes] Los motivos principales no dependen de con quién se compare
   *[no] Los motivos principales dependen de con quién se compare
}
firmness_background_detail = Frente a otras { $repeats } muestras de pacientes, los { $top } motivos principales siguieron entre los primeros el { $kept } de las veces.
firmness_noise = { $passed ->
    [yes] Los motivos principales resisten el error de medición
   *[no] El error de medición podría cambiar los motivos principales
}
firmness_noise_detail = En { $repeats } pruebas con errores aleatorios añadidos a los valores, siguieron entre los primeros el { $kept } de las veces. { noun_article_first } { noun } { $is_steady ->
    [yes] se mantuvo en { $low }
   *[no] varió entre { $low } y { $high }
}.
firmness_agrees = { $fits ->
    [yes] Un segundo método coincide
   *[no] Un segundo método coincide, pero se ajusta mal
}
firmness_disagrees = Un segundo método discrepa
firmness_agreement_detail = Sitúa el { $shared } de los motivos principales entre sus primeros. Al repetirlo, sus { $top } primeros se mantienen el { $kept } de las veces. (LIME, con un ajuste de R²{ "\u00A0" }{ $r2 }, donde 1 es perfecto).
firmness_faithfulness = { $passed ->
    [yes] Los motivos son lo que mueve al modelo
   *[no] Los motivos no coinciden con lo que mueve al modelo
}
firmness_faithfulness_detail = Al cambiar los valores más importantes por los de otros pacientes, el resultado varía en { $top }, frente a { $bottom } con los menos importantes. Cambiados de uno en uno, sus efectos siguen a las barras con una correlación de { $correlation }, donde 1 es perfecta.
firmness_typicality = { $passed ->
    [yes] La cohorte tiene pacientes como este
   *[no] Este paciente no se parece a la cohorte
}
firmness_typicality_detail = Se estima que este paciente es más atípico que el { $share } de la cohorte, según la cercanía de sus casos más parecidos.
firmness_track_fits = El rendimiento observado concuerda con esta puntuación
firmness_track_too_broad = El rendimiento observado es demasiado general para juzgar esta puntuación
firmness_track_misfits = El rendimiento observado no concuerda con esta puntuación

## The most similar patients

firmness_similar = Los pacientes más parecidos
firmness_similar_table = Pacientes parecidos
firmness_patient = Paciente
firmness_outcome = Desenlace
firmness_outcome_unknown = Desconocido
