# Translated from the English by a language model. No person has checked it.

handout_language_name = Español
# Spain has the point, and Mexico the comma.
handout_thousands_marks = {".,"}
handout_language = Idioma
handout_translated = Traducido por un modelo de inteligencia artificial. Ninguna persona ha revisado la traducción.
handout_not_in_language = Algunos nombres no están en español porque el autor no los tradujo.

## A hand-over page's first question

who_title = ¿Quién usa esta página?
who_patient = Soy paciente
who_patient_about = Responda unas preguntas y vea su resultado en palabras sencillas.
who_clinician = Soy profesional de la salud
who_clinician_about = Abra un registro o escriba los valores, y vea el resultado y sus motivos.
who_change = Puede cambiarlo en cualquier momento.

## The form

own_title = Responda unas preguntas
own_intro = Sus respuestas se quedan en este aparato. Nadie más las verá.
own_choose = Elija una opción
own_unit = Unidad de { $measure }
own_unknown = No lo sé
own_check = Revise esta respuesta y su unidad.
own_ambiguous = Este número se puede leer de dos maneras. ¿Cuál quiere decir?
own_needed = El modelo necesita este dato. Su médico o enfermera puede ayudarle a obtenerlo.
own_empty = Responda esta pregunta.
own_too_few = Necesitamos más respuestas para hacer el cálculo.
own_worked_out = Lo calculamos con: { $measures }.
own_not_yet = Aún no se sabe
own_rule = Algunas de sus respuestas no concuerdan.
own_rule_check = Revise: { $measures }.
own_rule_above = «{ $higher }» debe ser más que «{ $lower }». Revise los dos datos.
own_rule_not_below = «{ $higher }» no puede ser menos que «{ $lower }». Revise los dos datos.
own_next = Siguiente
own_back = Cambiar mis respuestas
own_ask_title = ¿Quiere ver su resultado?
own_ask_text = Es un cálculo basado en otras personas. Puede ser difícil de leer. Quizá prefiera verlo con su médico o enfermera.
own_ask_yes = Sí, quiero verlo
own_ask_no = Ahora no
handout_print = Imprimir
handout_yes = Sí
handout_no = No

## The handout. An outcome is a plural verb in the future, with what follows it.

handout_title_chance = ¿Cuántas personas como yo { $outcome }{ $within }?
handout_title_chance_label = ¿Qué tan probable es este resultado{ $within }: { $label }?
handout_title_chance_unnamed = ¿Qué tan probable es el resultado que busca este modelo{ $within }?
handout_title_value = ¿Qué espera el modelo en mi caso?
handout_has_result = tendrán este resultado: { $label }
handout_has_unnamed_result = tendrán ese resultado
handout_unnamed = El modelo no dice cuál es este resultado. Pregunte a su médico o enfermera.
handout_within = {" "}en { $horizon }
handout_time_units = { $time } unidades de tiempo
handout_estimated_baseline = El nivel de esta probabilidad se estimó a partir de un grupo de otros pacientes, y no por los autores del modelo.
handout_recalibrated = Esta probabilidad se ha ajustado (recalibrado) según lo que le ocurrió a un grupo de otros pacientes.
handout_name = Nombre
handout_date = Fecha

handout_count =
    { $edge ->
        [none] menos de 1
        [all] más de { $most }
       *[other] cerca de { $count }
    }
handout_out_of =
    De cada { $all } personas con resultados como los suyos, { $count } { $outcome }{ $within }{ $edge ->
        [other] , y { $rest } no.
       *[edge] .
    }
handout_range_out_of = De cada { $all } personas con resultados como los suyos, entre { $low } y { $high } { $outcome }{ $within }.
handout_range = La respuesta del modelo para usted puede estar entre { $low } y { $high }.
handout_range_why = Es un intervalo porque no se conocen algunos de sus valores. Su médico o enfermera puede medirlos y darle un solo número.
handout_in_all = { $count } de cada { $all }
handout_estimate = En su caso, el modelo espera cerca de { $value }{ $within }.
handout_estimate_group = Para el grupo del estudio, espera cerca de { $value }.
handout_not_a_chance = Este número no es una probabilidad. Pregunte a su médico o enfermera qué significa para usted.
handout_topic = Se trata de esto{ $within }: { $label }.
handout_score = Su puntuación es { $value }, en una escala de 0 a 1.
handout_score_why =
    La puntuación no dice a cuántas personas les pasará. { $cause ->
        [resampling] El modelo aprendió de un grupo donde esto se hizo más o menos común que en la vida real.
       *[other] El modelo se hizo para dar más peso a los resultados poco comunes.
    }
handout_standing =
    { $standing ->
        [high] Su puntuación es más alta que la de la mayoría del grupo del estudio.
        [low] Su puntuación es más baja que la de la mayoría del grupo del estudio.
       *[middle] Su puntuación está cerca del centro del grupo del estudio.
    }
handout_rank = Este modelo da una puntuación que solo compara a unas personas con otras.
handout_rank_why = No puede decir qué tan probable es en su caso, ni cuándo podría pasar.
handout_class = La respuesta del modelo en su caso es: { $value }.
handout_class_why = Solo responde sí o no, y puede equivocarse.
handout_withheld = El modelo no puede dar un número útil en su caso.
handout_ask_meaning = Pregunte a su médico o enfermera qué significa esto para usted.
handout_like_you = Personas como usted
handout_group = Todo el grupo del estudio
handout_group_narrowed = El grupo del estudio: { $who }
handout_over = más de { $amount }
handout_up_to = { $amount } o menos
handout_key = Cada figura oscura es una persona a la que le pasará. Cada figura clara es una a la que no.

handout_reasons_fixed = Otras cosas que cuentan
handout_reasons_beside = Esto le compara con personas así: { $who }.
handout_reasons_note = Son patrones en grupos de personas. Puede que no sean causas.
handout_reasons_changeable = Cosas que pueden cambiar
handout_raises =
    { $tone ->
        [bad] sube su riesgo
        [value] sube el número
        [score] sube su puntuación
       *[other] sube su probabilidad
    }
handout_lowers =
    { $tone ->
        [bad] baja su riesgo
        [value] baja el número
        [score] baja su puntuación
       *[other] baja su probabilidad
    }

handout_scenarios = Si sus resultados fueran otros
handout_scenario = { $changes }: { $result }.
handout_scenario_note = Eso dice el modelo de personas así. Un tratamiento puede lograr más o menos.

handout_limits = Lo que esta página no puede decirle
handout_limit_one = No puede decir qué le pasará a usted. Habla de grupos de personas.
handout_limit_data = Aprendió de este grupo: { $population }
handout_limit_other = Aprendió de otras personas, que quizá no sean como usted.
handout_limit_told = Solo conoce los datos que están al pie de esta página.
handout_limit_missing = No se le dijo: { $measures }.
handout_limit_unusual = Algunos de sus resultados son antiguos o poco comunes, así que es menos seguro.

handout_questions = Preguntas que puede hacer
handout_question_mean = ¿Qué significa esto para mí?
handout_question_do = ¿Qué puedo hacer y cuánto ayudaría?
handout_question_again = ¿Cuándo debemos revisarlo otra vez?
handout_plan = Lo que acordamos
handout_medicines = No empiece, deje ni cambie un medicamento por esta página. Hable primero con su médico.

handout_footer_model = Modelo: { $title }, versión { $version }.
handout_footer_values = Datos usados: { $values }.
handout_footer_caution = Esta herramienta no ha sido probada ni aprobada para la atención médica.

## Units that are words

handout_unit_years = { $count ->
        [one] año
       *[other] años
    }
handout_unit_months = { $count ->
        [one] mes
       *[other] meses
    }
handout_unit_weeks = { $count ->
        [one] semana
       *[other] semanas
    }
handout_unit_days = { $count ->
        [one] día
       *[other] días
    }
