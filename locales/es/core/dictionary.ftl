dictionary_variables = { $count ->
        [one] { $count } variable
       *[other] { $count } variables
    }
dictionary_no_variables = No describe ninguna variable. Un diccionario de datos tiene una línea por variable: su nombre y, después, su etiqueta, unidad o códigos.
dictionary_unread_kind = Este tipo de archivo no se puede leer como diccionario de datos. Guárdelo como CSV o xlsx, o pegue sus celdas.

## What was not used

dictionary_other_sheets = No se usaron estas hojas del diccionario: { $names }.
dictionary_unread_columns = No se usaron estas columnas del diccionario: { $names }.
dictionary_unread_line = No se usó la línea { $line } del diccionario: { $text }.
dictionary_more_unread_lines = { $count ->
        [one] Tampoco se usó otra línea del diccionario.
       *[other] Tampoco se usaron otras { $count } líneas del diccionario.
    }
dictionary_no_features = { $count ->
        [one] Una variable del diccionario no es de este modelo: { $names }.
       *[other] { $count } variables del diccionario no son de este modelo: { $names }.
    }
dictionary_lacks = El diccionario no tiene ninguna línea para { $names }.
dictionary_near_name = Si la variable { $near } del diccionario es { $name } en el modelo, póngale ese nombre en el diccionario.
dictionary_several_dropped = Las columnas de { $name } no se unieron en un campo, porque más de uno de sus códigos carece de columna: { $codes }.
dictionary_stray_columns = Las columnas de { $name } no se unieron en un campo, porque el diccionario no tiene código para { $columns }.

## About one variable

dictionary_evidence = De la línea { $line } del diccionario.
dictionary_notes = Sus notas: { $notes }.
dictionary_not_understood = Esto del diccionario no se entendió y no se usa: { $text }.
dictionary_two_units = El diccionario le da dos unidades, { $units }, así que no se usa ninguna.
dictionary_two_ranges = El diccionario le da dos rangos. Se usa el primero.
dictionary_two_labels = El diccionario da dos significados al código { $code }, así que no se usa ningún código.
dictionary_range_backwards = Su rango está invertido en el diccionario y no se usa.
dictionary_one_end = Un rango con un solo extremo no se usa.
dictionary_unnamed_range = El diccionario no dice qué rango da para { $names }. Se toma como el rango posible: compruebe que no es el normal.
dictionary_identifier = El diccionario la marca como identificador. Compruebe que el modelo debe usarla.
dictionary_outcome_as_input = Según el diccionario es el desenlace, pero el modelo la recibe como variable de entrada.
dictionary_missing = El diccionario tiene un código de dato ausente: { $codes }. Solo se lee como ausente si usted indica que lo era en el entrenamiento.
dictionary_missing_learned = El diccionario tiene un código de dato ausente, que el modelo aprendió como una categoría más: { $codes }.
dictionary_unknown_codes = El modelo no tiene categoría para estos códigos del diccionario: { $codes }.
dictionary_unnamed_categories = El diccionario no tiene código para estas categorías del modelo: { $names }.
dictionary_unconfirmed_codes = El archivo del modelo no indica si estas son sus categorías, así que no se usan: { $codes }.
dictionary_unnumbered_codes = Aquí el modelo recibe un número, y el diccionario no dice cuál corresponde a cada uno de estos valores: { $codes }.
dictionary_not_yes_or_no = Según el diccionario es de sí o no, pero el modelo distingue más de dos valores.
dictionary_scale = El diccionario solo nombra algunos de sus valores, así que sigue siendo un número: { $codes }.
dictionary_codes_from_one = Los códigos del diccionario empiezan en 1, pero los del modelo empiezan en 0, así que no se usan.
