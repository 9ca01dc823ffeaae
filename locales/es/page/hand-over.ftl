hand_over_about = { $hasPatient ->
    [yes] Un solo archivo que funciona sin conexión. Pruébelo aquí con un paciente ficticio. En la consulta se abre con el formulario vacío.
   *[no] Un solo archivo que funciona sin conexión. Pruébelo aquí: escriba un paciente cuyo resultado conozca.
}
hand_over_holds = Qué contiene el archivo
hand_over_contents = { $cohort ->
    [withOutcomes] La forma interna del modelo con los nombres de sus categorías, la ficha y una autocomprobación. También { $count } pacientes ficticios parecidos a la cohorte y las cifras de validación, si las hay.
    [plain] La forma interna del modelo con los nombres de sus categorías, la ficha y una autocomprobación. También { $count } pacientes ficticios parecidos a la cohorte.
   *[none] La forma interna del modelo con los nombres de sus categorías, la ficha y una autocomprobación.
}
hand_over_left_out = No incluye su archivo del modelo, el de la cohorte ni el paciente en pantalla.
hand_over_no_guarantee = Esto no es una garantía formal de privacidad. Quien tenga el archivo tiene el modelo, y cualquier modelo puede revelar algo de sus datos de entrenamiento.
hand_over_no_card = Sin ficha del modelo, no tendrá etiquetas ni unidades.
hand_over_no_time_unit = Quien lo lea no sabrá si sus tiempos son días, meses o años.
hand_over_no_cohort = Sin cohorte de referencia, no tendrá grupo de comparación y no se pueden contar las categorías infrecuentes.
hand_over_no_outcomes = Sin los desenlaces de una cohorte, no se ha comprobado la calibración del modelo.
hand_over_stopped = Este modelo aún no se puede entregar.
hand_over_card_misfit = Un cambio en la ficha no es válido. Corríjalo o deshágalo.
hand_over_disclosures = Qué revela de pacientes individuales
hand_over_no_disclosures = Bedside no encontró filas almacenadas, hojas pequeñas, identificadores ni valores extremos en este modelo.
hand_over_disclosure = { $message }.
hand_over_consent = Entregar el modelo aunque contenga lo enumerado. La etiqueta informativa lo indicará.
hand_over_save = Guardar la página de entrega
hand_over_saved = La página se guardó. Su etiqueta informativa dice…

## Loose ends

hand_over_show = Mostrar
hand_over_unconfirmed = { $count ->
    [one] Hay una propuesta sin confirmar, así que la página la omite.
   *[other] Hay { $count } propuestas sin confirmar, así que la página las omite.
}
hand_over_confirm = Confirmar todo
hand_over_unanswered = { $count ->
    [one] Queda una pregunta sin responder.
   *[other] Quedan { $count } preguntas sin responder.
}
hand_over_no_outcome = El desenlace no tiene nombre, así que la página no puede decir qué predice y no tiene vista para pacientes.
hand_over_no_units = La página pedirá estas variables sin unidad ni rango: { $names }.
hand_over_bare_codes = La página mostrará estas variables como números sin nombre: { $names }.
hand_over_only_score = La página dará una puntuación, y no un riesgo, hasta que se recalibre el modelo.
hand_over_stale = { $count ->
    [one] Se omite una traducción, porque su original ha cambiado.
   *[other] Se omiten { $count } traducciones, porque sus originales han cambiado.
}

## The checks

hand_over_agreement = ¿Coincide con sus propias predicciones?
hand_over_agrees = { $count ->
    [one] Sí, en el único paciente comparado.
   *[other] Sí, en los { $count } pacientes comparados.
}
hand_over_disagrees = No, así que no se muestra ningún resultado.
hand_over_no_predictions = Sin comprobar. Añada a la cohorte lo que predice su propio código, en una columna llamada «prediction».
hand_over_performance = ¿Cómo funciona en la cohorte?
hand_over_no_figures = No hay métricas hasta que se puedan leer los desenlaces.
hand_over_patients = En { $count } pacientes, con intervalos del 95%.
hand_over_all_figures = Ver todas las métricas
hand_over_figure = { $figure ->
   *[auroc] AUROC
    [cIndex] Índice C
    [calibrationSlope] Pendiente de calibración
    [calibrationIntercept] Intercepto de calibración
    [mae] Error absoluto medio
    [r2] R²
}
hand_over_figure_at = { hand_over_figure } a { $time }
hand_over_ideal = { $figure ->
   *[auroc] { $chance } es azar
    [cIndex] { $chance } es azar
    [calibrationSlope] 1 es lo ideal
    [calibrationIntercept] 0 es lo ideal
    [mae] cuanto menor, mejor
    [r2] 1 es perfecto
}
hand_over_interval = { $low } a { $high }
hand_over_disclosed = ¿Qué revela el archivo?

## The preview

hand_over_preview = La página para la consulta
hand_over_making = Creando la vista previa…
hand_over_no_preview = No hay vista previa hasta que el modelo se pueda entregar.
hand_over_invented_patient = Paciente ficticio
