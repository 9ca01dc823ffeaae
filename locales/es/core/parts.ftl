parts_unconfirmed = Este modelo tiene varias partes. Confirme primero cómo se combinan.
parts_numbers = números

## Why the parts do not fit

parts_no_such_columns = { $part } es para columnas que el modelo no recibe: { $own }. El modelo recibe { $names }. Compruebe que ambos se guardaron juntos.
parts_needs_names = { $part } abarca { $count } { $count ->
    [one] columna
   *[other] columnas
} y el modelo recibe { $wanted } sin nombre, así que nada indica cuál es cuál. Añada la lista de nombres de las variables del modelo o indique su orden.
parts_columns_unknown = { $part } recibe { $count } { $count ->
    [one] columna
   *[other] columnas
} sin nombre, y el modelo recibe { $wanted }. Indique a cuáles se aplica o compruebe que ambos se guardaron juntos.
parts_not_of_this_outcome = { $part } figura como escalador del desenlace, pero no encaja con lo que predice este modelo o no es el único. Compruebe que ambos se guardaron juntos.
parts_scaled_twice = { $column } se escalaría dos veces: con { $part } y con las medias y desviaciones de la ficha. Quite una de las dos.

## What the user must confirm

parts_doubt_models = Este archivo contiene varios modelos ({ $models }) y no dice cuál se usa ni con qué pasos. Elija uno.
parts_doubt_unexplained = { $is_dict ->
    [yes] El dict
   *[no] La tupla o lista
} de este archivo contiene { $what } junto al modelo, quizá para escalar o imputar valores, o para ajustar la predicción. Revise el código del autor.
parts_doubt_unexplained_files = Bedside no sabe qué uso dar a esto, y lo excluye: { $parts }. Puede servir para escalar o imputar valores, o para ajustar la predicción. Revise el código del autor.
parts_doubt_trained_on_raw = { $part } probablemente no es para este modelo, que parece recibir los valores tal como se midieron o escalarlos él mismo.
parts_doubt_scaler = Puede que { $part } no sea para este modelo, que pudo entrenarse con los valores tal como se midieron. Revise el código del autor.
parts_doubt_rivals = Dos pasos del mismo tipo ({ $parts }) modifican { $column }. Compruebe que el código del autor usa ambos, en este orden.
parts_doubt_renamed = { $part } tiene las columnas { $own }, y el modelo tiene { $names }. Solo se emparejan por su orden. Compruebe que es el mismo.
parts_doubt_strays = { $part } también tiene columnas que el modelo no tiene: { $own }. Si el modelo las tiene con otros nombres, no pasarían por este paso.
parts_doubt_side_by_side = El modelo no tiene nombres y recibe las columnas de varios pasos, unas junto a otras. Se colocan en este orden: { $parts }. Compárelo con el código del autor.
parts_doubt_reordered = { $part } enumera las columnas en un orden distinto al del paso previo al modelo, y quizá solo las ordene por importancia. Se usa el orden del paso: { $own }. Si el modelo se entrenó con el orden de la lista, indíquelo en featureNames o --names.
parts_doubt_classes = Se supone que { $part } nombra las clases del desenlace, pero podría ser para una columna, ya que las del modelo no tienen nombre. En ese caso, añada la lista de nombres de sus variables.
parts_doubt_list = { $part } no se usa, porque no es la única lista con tantos nombres como columnas tiene el modelo ({ $wanted }).

## What a program is told

parts_note_applied = El archivo contiene pasos además del modelo. Se aplican antes que él, en este orden: { $parts }.
parts_note_classes = Se supone que { $part } nombra las clases del desenlace: { $labels }.
parts_note_outcome = Se supone que { $part } escaló el desenlace, así que ese escalado se deshace en la predicción.
parts_note_members = Se usa { $part }. El archivo también contiene sus componentes: { $others }. Para usar uno solo, indíquelo con pick o --pick.
parts_note_inside = { $part } ya está dentro del modelo o de otro paso, y no se aplica dos veces.
