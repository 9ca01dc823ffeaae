## Why a model card is refused

card_unusable = No se puede usar la ficha del modelo: { $reason }
card_hint = { " " }(¿quiso decir { $near }?)

card_not_json = { $cause ->
        [end] no es JSON válido: termina en la línea { $line } con una llave, un corchete o unas comillas sin cerrar.
        [comma] no es JSON válido: quite la coma que hay antes de la línea { $line }, columna { $column }.
       *[other] no es JSON válido en la línea { $line }, columna { $column }. Revise si allí falta una coma, una llave, un corchete o unas comillas dobles.
    }
card_wrong_value = { $wanted ->
        [range] { $subject } necesita dos números: primero el menor y luego el mayor.
        [number] { $subject } debe ser un número.
        [whole] { $subject } debe ser un número entero no negativo.
        [text] { $subject } debe ser un texto, entre comillas dobles.
        [truth] { $subject } debe ser true o false, sin comillas.
        [list] { $subject } debe ser una lista, entre corchetes.
        [rules] { $subject } debe ser una lista de reglas, cada una entre llaves: { "[{\"require\": \"sbp > dbp\"}]" }.
        [category] { $subject } debe dar su etiqueta entre llaves: { "{\"label\": \"Hombre\"}" }.
        [keys] { $subject } debe tener claves con sus valores, entre llaves.
       *[other] { $subject } debe ser un texto, un número, true o false.
    }
card_unknown_choice = { $subject } es { $word }, pero debe ser { $choices }.
card_missing_key = { $subject } necesita un valor para { $key }.
card_repeated_key = la clave { $key } aparece dos veces en un mismo lugar.
card_subject = { $key ->
        [outcome_possible] el rango posible del desenlace
        [thresholds_value] un umbral
        [baseline_horizon] el horizonte de la curva basal
       *[other] el campo { $path } de la ficha
    }
card_subject_feature = la entrada de { $name }
card_subject_of_feature = { $key ->
        [possible] el rango posible de { $name }
        [normal] el rango normal de { $name }
        [error] el error de medición de { $name }
        [reference] el valor de referencia de { $name }
        [staleAfterDays] el número de días tras el que caduca { $name }
       *[other] el campo { $path } de { $name }
    }
card_newer_format = el formato de la ficha, { $format }, requiere una versión más reciente de Bedside.
card_no_format = debe tener "format": { $format }.
card_unknown_key = { $is_of_feature ->
        [yes] la variable { $name } tiene una clave desconocida, { $key }{ $hint }.
       *[no] la ficha tiene una clave desconocida, { $key }{ $hint }.
    }
card_threshold_without_value = un umbral no tiene valor.
card_threshold_not_a_probability = un umbral de probabilidad va de 0 a 1: escriba 0.1 para el 10%.
card_outcome_range_backwards = el rango posible del desenlace está invertido: indique primero el valor menor.
card_unsound_baseline = la curva basal necesita tiempos crecientes y, para cada uno, una supervivencia que baje de 1 hacia 0.
card_unlisted_horizon = el horizonte de la curva basal no es uno de sus tiempos.
card_needless_baseline = la ficha tiene una curva basal, pero este modelo no da un hazard ratio.
card_second_baseline = la ficha tiene una curva basal, pero este modelo ya tiene las suyas. Deje solo la unidad y el horizonte de la curva basal.
card_horizon_not_positive = el horizonte de la curva basal debe ser mayor que 0.
card_horizon_past_follow_up = el horizonte de la curva basal supera el seguimiento, que llega hasta { $last }.
card_unsound_track_record = cada tramo de su trackRecord necesita un "from" menor que "to", algún paciente y no más eventos que pacientes.
card_translates_unknown = la ficha traduce { $name }, que no está entre sus variables{ $hint }.

card_range_backwards = { card_subject_range } está invertido: indique primero el valor menor.
card_subject_range = { $key ->
        [normal] el rango normal de { $name }
       *[possible] el rango posible de { $name }
    }
card_unknown_analyte = la variable { $name } tiene un analito desconocido; los conocidos son { $known }.
card_wrong_loinc = la variable { $name } tiene { $code } como código LOINC; estos se escriben así: 2160-0.
card_negative_error = la variable { $name } tiene un error negativo.
card_unsound_one_hot = la variable { $name } necesita dos o más categorías oneHot, y como máximo una puede carecer de columna.
card_unknown_feature = la variable { $name } no está en este modelo{ $hint }.
card_not_a_one_hot_column = la variable { $name } no es una columna de ceros y unos.
card_described_twice = la variable { $name } se describe dos veces.
card_group_name_taken = { $name } es a la vez el nombre de un grupo y el de otra variable.
card_unknown_category = la variable { $name } no tiene la categoría { $category }{ $hint }.
card_category_not_a_number = la variable { $name } no tiene la categoría { $category }: aquí el modelo recibe números.
card_codes_from_one = los códigos de la variable { $name } empiezan en 1, pero los del modelo empiezan en 0: reste 1 a cada uno o incluya también el 0.

## Remarks on a card that can be used

card_unknown_unit = { $is_of_feature ->
        [yes] la unidad de { $name }, { $unit }, no está entre las que Bedside conoce{ $hint }.
       *[no] la unidad { $unit } no está entre las que Bedside conoce{ $hint }.
    } Se muestra tal como está escrita, y ninguna otra unidad se convierte a ella.
card_unknown_column = la cohorte no tiene la columna { $name }{ $hint }.
card_other_columns = Además de las variables del modelo, tiene { $names }.
card_normal_impossible = el rango normal de { $name } queda fuera de su rango posible. Compruebe que ambos están en su unidad.

## Which class is the outcome

card_needs_class = Ninguna ficha dice cuál de las clases del modelo es el desenlace: { $classes }. Defina outcome.class en la ficha.
card_needless_class = la ficha tiene outcome.class, pero este modelo no predice una clase.
card_unknown_class = el valor de outcome.class en la ficha, { $class }, no es una de las clases del modelo: { $classes }.
card_numbered_classes = El archivo no guarda los nombres: indique el número que tenía la clase en el entrenamiento. Las bibliotecas numeran los nombres por orden alfabético, así que Fallecido es 0 frente a Vivo.

## Naming the features of a model whose file has no names

schema_already_named = Este modelo ya da nombre a sus variables, así que las columnas se emparejan por nombre.
schema_wrong_name_count = El número de variables del modelo es { $wanted }, pero el de nombres de columna indicados es { $given }.
schema_blank_name = Cada variable necesita una columna. Elija una para cada una.
schema_repeated_name = La columna { $name } aparece dos veces. Elija una distinta para cada variable.
card_impossible_reference = la referencia de la ficha para { $name } es { $value }, que no es un valor posible. Indique un número o una de sus categorías.
card_unsound_deviation = la ficha da a { $name } una desviación estándar que no es mayor que cero.
