## What `bedside explain` prints

command_heading = { $patient }. { $title }: { $figure }
command_measure = Medida
command_value = Valor
command_effect = Efecto
command_margin = Margen
command_baseline = Punto de partida
command_patient = Este paciente
command_note = Nota: { $message }
command_group = Se compara al paciente con { $group }, como en el resultado guardado.
command_method = { $is_exact ->
    [yes] Método: { command_method_name }.
   *[no] Método: { command_method_name }; es una estimación, con errores estándar.
}
command_method_name = { $count ->
    [0] { $method }
   *[other] { $method } frente a { patients }
}

## What `bedside card` prints

command_card_written = Se escribió { $path }, con { $inputs ->
        [one] una variable
       *[other] { $inputs } variables
    } y { $questions ->
        [0] ninguna pregunta pendiente
        [one] una pregunta pendiente
       *[other] { $questions } preguntas pendientes
    }. Es una propuesta: revísela antes de usarla.
command_card_outcome = Qué predice
command_card_inputs = Variables
command_card_together = Grupos, variables derivadas y reglas
command_card_remarks = Revise también
command_card_questions = Preguntas. La ficha omite estos puntos hasta que repita el comando con una respuesta
command_card_unsaid = Falta indicar
command_card_next = Después, cree la página para la consulta
command_card_unknown = sin reconocer
command_card_unsure = revisar
command_card_likely = probable
command_card_sure = seguro
command_card_column = Qué columna de la cohorte es el desenlace: --outcome COLUMNA
command_card_class = Qué clase es el desenlace: --class CLASE
command_card_label = Cómo se llama el desenlace: --label "Muerte"
command_card_horizon = En qué plazo, si lo hay: --period "30 días"
command_card_adverse = Si es malo o bueno para el paciente: --bad o --good
command_card_names = El archivo del modelo no nombra sus variables. Enumérelas en el orden del entrenamiento: --names A,B,C
command_card_baseline = El archivo del modelo no tiene curva basal, así que no da un riesgo. Para estimarla con la cohorte: --baseline
