# Translated from the English by a language model. No person has checked it.

handout_language = Imprimir en
handout_card_untranslated = La ficha del modelo no tiene textos en este idioma, así que sus nombres quedan como están.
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
own_about = Esta página calcula cuántas personas como usted { $outcome }{ $within }.
own_intro = Sus respuestas se quedan en este aparato. Nadie más las verá.
own_population = Se basa en este grupo: { $population }
own_instead = Dejar que responda el paciente
own_choose = Elija una opción
own_unit = Unidad de { $measure }
own_unknown = No lo sé
own_coded = Esta respuesta es un código. Pregunte a su médico o enfermera cuál es el suyo.
own_worked_out = Lo calculamos con: { $measures }.
own_not_yet = Aún no se sabe
own_next = Siguiente

## Help with one answer. An amount is a number with its unit.

own_empty = Escriba su respuesta o marque «No lo sé».
own_empty_choice = Elija una respuesta o marque «No lo sé».
own_needed = Sin este dato no hay resultado. Continúe y le diremos qué pedir a su médico o enfermera.
own_ambiguous = Este número se puede leer de dos maneras. ¿Cuál quiere decir?
own_range = Debe estar entre { $low } y { $high }.
own_unusual = { $amount } sería poco común.
own_did_you_mean = ¿Quiso decir { $amount }?
own_use = Usar { $amount }
own_keep = Dejar { $amount }
own_other_unit = No podemos usar esa unidad. Escriba este dato en { $unit }.
own_numbers_only = Use solo números.
own_no_number = Use solo números. Si no tiene el número, marque «No lo sé».
own_none = Si quiere decir ninguno, escriba 0. Si no tiene el número, marque «No lo sé».
own_one_number = Escriba un solo número. Si tiene más de uno, use el más reciente.
own_date = Eso parece una fecha. Escriba la edad, en años.
own_feet =
    ¿Quiso decir { $feet } pies y { $inches ->
        [one] 1 pulgada
       *[other] { $inches } pulgadas
    }? Eso es { $amount }.
own_stones =
    ¿Quiso decir { $stones } stones y { $pounds ->
        [one] 1 libra
       *[other] { $pounds } libras
    }? Eso es { $amount }.
own_both_pressures = Parecen los dos números de la presión arterial. En cada casilla va uno solo.
own_swapped = El número de arriba debe ser mayor que el de abajo. ¿Están al revés?
own_swap = Intercambiarlos
own_unlikely = Esto está muy lejos de los valores que el modelo puede usar. Revíselo o marque «No lo sé».
own_unlisted = El modelo no conoce esta respuesta. Revise cómo está escrita o marque «No lo sé».
own_impossible_together = Estas respuestas dan un valor imposible de «{ $measure }». Revise: { $measures }.
own_rule = Algunas de sus respuestas no concuerdan.
own_rule_check = Revise: { $measures }.
own_rule_above = «{ $higher }» debe ser más que «{ $lower }». Revise los dos datos.
own_rule_not_below = «{ $higher }» no puede ser menos que «{ $lower }». Revise los dos datos.

## After the form

own_lacking_title = Aún no podemos calcular su resultado
own_lacking_needed = Primero, el modelo necesita saber esto:
own_lacking_many = Faltan demasiados datos. Intente averiguar algo de esto:
own_lacking_other = El modelo no puede usar estas respuestas. Muestre esta página a su médico o enfermera.
own_lacking_next = Su médico o enfermera puede medirlo o buscarlo. Imprima esta página o anótelo, y llévelo a su consulta.
own_so_far = Sus respuestas hasta ahora
own_answer = { $measure }: { $answer }
own_yours = Su página
own_back = Cambiar mis respuestas
own_ask_title = ¿Quiere ver su resultado?
own_ask_text = Es un cálculo basado en otras personas. Puede causarle preocupación. Quizá prefiera verlo con su médico o enfermera.
own_ask_yes = Sí, quiero verlo
own_ask_no = Ahora no
handout_print = Imprimir
handout_yes = Sí
handout_no = No
handout_code = Código { $code }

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
handout_unstudied = El estudio no abarcó esto: { $values }. Por eso, puede que el resultado no valga para usted.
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
handout_end =
    { $edge ->
        [none] menos de 1
        [all] más de { $most }
       *[other] { $count }
    }
handout_range_in_all = entre { $low } y { $high } de cada { $all }
handout_range_out_of = De cada { $all } personas con resultados como los suyos, entre { $low } y { $high } { $outcome }{ $within }.
handout_range = La respuesta del modelo para usted puede estar entre { $low } y { $high }.
handout_range_why = Es un intervalo porque no se conocen algunos de sus valores.
handout_range_widest = El dato que más ayudaría a precisarlo es: { $measure }.
handout_range_ask = Su médico o enfermera puede medir lo que falta y darle un solo número.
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
handout_key_range = Las grises podrían ser de un grupo o del otro.

handout_reasons = Cosas que cuentan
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
