## The editor

card_save = Guardar la ficha
card_edits_apply = Lo que escriba o confirme se aplica al instante.
card_checking = Comprobando el cambio…
card_unsaved = La ficha está en uso y aún no se ha guardado.
card_saved = La ficha está en uso y guardada.
card_saved_without = { $count ->
    [one] La ficha se guardó sin una propuesta que usted no ha confirmado.
   *[other] La ficha se guardó sin { $count } propuestas que usted no ha confirmado.
}
card_undo = Deshacer
card_is_proposed = Propuesta aún sin confirmar.
card_use_suggestion = Usar { $suggestion }
card_in_language = { $label } ({ $language })
card_stale_translation = El original ha cambiado, así que «{ $text }» ya no está en la ficha.
card_still_right = Sigue siendo correcta
card_drop_translation = Omitirla
card_misfit = Un cambio no es válido, así que la ficha no se puede guardar ni entregar. { $message }
card_misfit_elsewhere = Un cambio en la ficha no es válido, así que los resultados son los anteriores a él. { $message }
card_undo_misfit = Deshacer el cambio
card_mend = Corregir la ficha
card_unsaved_edits = Sus cambios en la ficha del modelo
card_unsaved_class = La clase que eligió como desenlace
card_unsaved_words = Sus respuestas sobre el significado de las palabras de los desenlaces, que se guardan en la ficha del modelo
card_example = p. ej., { $example }
card_one_a_line = una entrada por línea
card_not_stated = Sin indicar
card_no = No

card_group_as = Agrupar como { $name }

## What the model predicts

card_language = Idioma en el que escribe
card_title = Título
card_title_example = Muerte tras la cirugía
card_outcome = Desenlace
card_outcome_example = Muerte
card_class = Su clase en el modelo
card_horizon = Plazo
card_horizon_example = 6 meses
card_adverse = { $isAmount ->
    [yes] Para el paciente, un valor más alto es
   *[no] Para el paciente es
}
card_bad = Malo
card_good = Bueno
card_outcome_column = Su columna en una cohorte
card_outcome_plain = Qué les pasará a los pacientes
card_outcome_plain_example = tendrán un ictus
card_patient_view = Vista para pacientes
card_offered = Disponible
card_turned_off = Desactivada
card_outcome_unit = Su unidad
card_outcome_possible = Sus valores posibles
card_threshold = { $inPercent ->
    [yes] Umbral { $number }, %
   *[no] Umbral { $number }
}
card_threshold_example = Valorar una estatina
card_threshold_label = Qué significa
card_threshold_remove = Quitar el umbral { $number }
card_threshold_add = Añadir un umbral de decisión
card_baseline = Curva basal, con un hazard ratio de 1
card_baseline_unit = Unidad de tiempo
card_baseline_horizon = Plazo que se muestra primero
card_time_column = Columna de tiempo en una cohorte
card_baseline_times = Tiempos
card_baseline_survival = Supervivencia

## The facts label

card_facts = Datos para la etiqueta informativa
card_facts_hint = Finalidad, población, responsable, advertencias
card_purpose = Finalidad
card_population = Entrenado con
card_validation = Validación
card_owner = Responsable
card_version = Versión
card_warnings = Advertencias
card_no_warnings = No se indica ninguna
card_this_page = Esta página
card_made_with = Creado con
card_library = { $library ->
    [Equation] Ecuación
   *[other] { $library }
}

## Each feature

card_find_feature = Buscar entre { $count } variables
card_plain = En palabras sencillas
card_help = Ayuda para el paciente
card_group = Apartado del formulario
card_group_example = Riñón
card_keep_unit = Dejarla como está
card_unkept_unit = Bedside no conoce una de las unidades que escribió. Corríjala o déjela como está.
card_renamed_outcome = El título o el texto para el paciente se escribieron para «{ $name }».
card_renamed_input = Su nombre sencillo y los códigos que la localizan en un registro son los de «{ $name }».
card_dropped = Categoría sin columna
card_none_dropped = No se omitió ninguna
card_kind = Tipo
card_amount = Una cantidad
card_yes_or_no = Sí (1) o no (0)
card_codes = Códigos, cada uno con nombre
card_possible = Posible
card_normal = Normal
card_studied = En el estudio
card_lowest = mínimo
card_highest = máximo
card_range_end = { $label }, { $end }
card_error = Error de medición (DE)
card_analyte = Analito, para convertir
card_reference = Valor del paciente de referencia
card_missing = En el entrenamiento
card_sometimes_missing = A veces faltaba
card_never_missing = Nunca faltaba
card_change = Puede cambiar
card_down = A la baja
card_up = Al alza
card_either = Ambas
card_effect = Si aumenta, la predicción debería
card_rise = Subir
card_fall = Bajar
card_fhir_patient = De un Patient de FHIR
card_age = Edad
card_gender = Género
card_stale = Vigencia, en días
card_missing_codes = Códigos de dato ausente
card_synonyms = Otros encabezados
card_loinc = Códigos LOINC
card_conditions = SNOMED o CIE
card_category = Categoría
card_category_label = Se muestra como
card_category_synonyms = También se escribe
card_category_codes = Códigos SNOMED CT o LOINC
