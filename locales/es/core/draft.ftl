## What a cohort or a model shows of a feature

draft_range_seen = De { $low } a { $high } en la cohorte
draft_splits_seen = Los cortes del modelo van de { $low } a { $high }
draft_median = Mediana de { $value }
draft_median_above_zero = Mediana de { $value } sin los ceros
draft_middle_of_model = Cerca de { $value } en el modelo

## Why an entry is proposed

draft_by_name = Por su nombre.
draft_ambiguous = Su nombre puede significar más de una cosa.
draft_ambiguous_fits = Su nombre puede significar más de una cosa. Sus valores encajan con { $label }.
draft_by_categories = Por su nombre y sus categorías.
draft_so_unit = { $middle }; por tanto, { $unit }.
draft_values_fit = { $middle }, lo que encaja.
draft_unit_in_name = Su nombre indica { $unit }.
draft_unit_open = { $middle }, lo que no aclara la unidad.
draft_unit_open_young = { $middle }, lo que no aclara la unidad, ya que los pacientes podrían ser niños.
draft_no_values = No hay valores que indiquen su unidad. Una cohorte podría aclararla.
draft_age_at = Es la edad de un adulto; por tanto, años.
draft_zero_and_one = Solo 0 y 1; por tanto, no y sí.
draft_sex_in_name = Su nombre indica que 1 es «{ $sex }».
draft_two_codes = Vale { $low } o { $high }, y nada indica qué es cada uno.
draft_codes_unseen = Nada indica sus códigos.
draft_words_for_numbers = La cohorte tiene palabras y el modelo recibe números.
draft_pure_number = sin unidad, o una fracción

## What the author should look at

draft_rescaled = Sus valores parecen estandarizados o reescalados, así que no se propone unidad.
draft_named_rescaled = Su nombre indica un logaritmo o un cambio de escala, así que no se propone unidad.
draft_all_rescaled = Casi todos los valores parecen estandarizados o reescalados. Abra también el escalador, para que el profesional pueda escribirlos tal como se midieron.
draft_only_codes = Solo tiene { $codes }, así que es un código y no la medida. Indique qué significa cada uno.
draft_no_unit_fits = { $middle }, lo que no encaja con ninguna de sus unidades habituales.
draft_not_an_amount = Tiene categorías, así que no se propone unidad.
draft_not_a_category = Su nombre es de variable categórica, pero sus valores no son códigos.
draft_not_a_flag = Su nombre es de variable de sí o no, pero tiene otros valores.
draft_name_the_codes = Nada indica qué significan sus códigos. Ponga una etiqueta a cada uno.
draft_name_dropped = Una categoría no tiene columna. Póngale una etiqueta.
draft_dropped_guessed = Una categoría no tiene columna. Su etiqueta, { $label }, es una suposición.
draft_other_unit = { $middle }, lo que sugiere { $other } y no { $own }.
draft_unit_misfit = { $middle }, lo que no encaja con { $own }.
draft_unread_words = La cohorte tiene { $words } donde el modelo recibe un número.
draft_marker_left_out = { $count ->
        [one] 1 paciente tiene { $value }, que probablemente indica un dato ausente. El rango excluye a ese paciente.
       *[other] { $count } pacientes tienen { $value }, que probablemente indica un dato ausente. El rango los excluye.
    }
draft_marker_kept = { $count ->
        [one] 1 paciente tiene
       *[other] { $count } pacientes tienen
    } { $value }, que probablemente indica un dato ausente. Se admite, porque el modelo puede haberlo aprendido.
draft_outside = { $count ->
        [one] 1 paciente está
       *[other] { $count } pacientes están
    } fuera del rango de { $low } a { $high }{ $has_range ->
        [yes] { $count ->
            [one] { " " }y se excluirá.
           *[other] { " " }y se excluirán.
        }
       *[no] , así que no se propone ningún rango.
    }
draft_dictionary_range = { $count ->
        [one] 1 paciente está
       *[other] { $count } pacientes están
    } fuera del rango del diccionario, de { $low } a { $high }, así que este no se usa.
draft_dictionary_normal = El rango del diccionario, de { $low } a { $high }, es aproximadamente el normal, así que no limita los valores posibles.
draft_ask_missing_codes = El diccionario tiene códigos de dato ausente: { $codes }. ¿Qué recibió el modelo en esos casos durante el entrenamiento?
draft_choice_gaps = Datos ausentes: leer así estos códigos
draft_choice_codes = Los propios códigos, o no lo sé
draft_dictionary_codes = La cohorte tiene valores que faltan en el diccionario, como { $codes }, así que no se usan los códigos de este.
draft_cohort_unread = No se pudo leer la cohorte para este modelo, así que las propuestas se basan solo en el modelo.

## Questions

draft_ask_measure = ¿Qué es { $name }?
draft_ask_unit = ¿En qué unidad estaba { $name } en el entrenamiento?
draft_ask_codes = ¿Cómo se codifica { $name }?
draft_choice_none = Ninguna de estas opciones
draft_choice_within = { $label } ({ $within })
draft_code_means = { $code } es { $word }

## One-hot groups

draft_group_spelled = La columna { $column } de la cohorte tiene estas categorías.
draft_group_exclusive = Ningún paciente tiene más de una.
draft_group_by_name = Sus nombres empiezan igual.
draft_group_mended = La cohorte tiene una categoría sin columna.
draft_ask_group = ¿Son { $names } las categorías de una misma variable?
draft_choice_group = Sí: cada paciente tiene solo una
draft_choice_apart = No: mantenerlas separadas

## Derived inputs and rules

draft_formula_seen = En la cohorte equivale a { $formula }.
draft_log_in_name = Su nombre indica una transformación.
draft_log_of_column = En la cohorte se obtiene de { $column }.
draft_log_undone = Al deshacer la transformación salen números redondos.
draft_ask_transform = Para escribir { $name } tal como se mide: ¿cómo se obtuvo { $column } a partir de ese valor?
draft_transform = { $name ->
        [log10] Logaritmo en base 10
        [log2] Logaritmo en base 2
        [log1p] Logaritmo natural tras sumar 1
        [sqrt] Raíz cuadrada
       *[log] Logaritmo natural
    }
draft_ask_body_mass_index = ¿Debe calcularse el índice de masa corporal a partir del peso y la talla?
draft_choice_from = Sí, a partir de { $mass } y { $length }
draft_choice_as_it_is = Escribirlo directamente
draft_rule_by_name = Se cumple en cualquier paciente.
draft_rule_holds = Se cumple en todos los pacientes de la cohorte.
draft_rule_broken = { $count ->
        [one] 1 paciente de la cohorte la incumple y se excluirá.
       *[other] { $count } pacientes de la cohorte la incumplen y se excluirán.
    }

## The outcome

draft_column_in_model = El archivo del modelo menciona { $column }.
draft_column_in_dictionary = Según el diccionario, { $column } es el desenlace.
draft_column_by_name = El nombre y los valores de { $column } encajan.
draft_ask_outcome_column = ¿Qué columna de la cohorte es el desenlace?
draft_ask_time_column = ¿Qué columna de la cohorte es el tiempo hasta el desenlace o hasta el último seguimiento?
draft_ask_time_unit = ¿En qué unidad están los tiempos del modelo?
draft_so_days = Los tiempos llegan hasta cerca de { $last }; por tanto, días.
draft_last_time = Los tiempos llegan hasta cerca de { $last }.
draft_ask_class_word = ¿Qué valor de { $column } es la clase { $class } del modelo?
draft_ask_event_word = ¿Qué valor de { $column } significa que ocurrió el desenlace?
draft_event_in_model = El modelo se entrenó con { $event } como evento.
draft_class_by_name = La clase { $class } tiene nombre de desenlace.
draft_ask_class = ¿Qué clase es el desenlace?
draft_ask_class_of = ¿Qué clase significa { $event }?
draft_with_share = { $name } ({ $share }% de la cohorte)
draft_listed_outcome = El diccionario llama { $label } a su columna. Compruebe que el texto dice lo mismo.
draft_words_from = Por el nombre { $name }.

## Names that a draft proposes

draft_unnamed_category = ninguna de estas
draft_group_name = Categoría de { $name }
draft_title = Predicción de { $outcome }{ $has_period ->
        [yes] {" "}en { $period }
       *[no] {""}
    }
