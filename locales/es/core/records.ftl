yes = Sí
no = No

## A row of a file

record_row = Fila { $number }
record_row_and_line = Fila { $number } (línea { $line })
record_named = { $id } (fila { $number })

record_no_rows = La cohorte no tiene filas.
record_only_header = El archivo tiene encabezado, pero ningún paciente. Añada una fila de valores.
record_no_column = El archivo no tiene una única columna { $name }. Además de las del modelo, tiene: { $others }.
record_not_a_number = { $row }, columna { $column }: { $cell } no es un número que pueda leerse de una sola manera.

question_wrong_answer = { $answer } no es una respuesta para { $id }. Las opciones son { $choices }.
question_unlisted = Para { $feature }, el archivo del modelo solo nombra { $labels }, y trata todo lo demás como una única categoría aparte. ¿Es { $label } realmente otra categoría, y no una de estas escrita de otra forma?
question_unlisted_confirm = Sí, { $label } es la otra categoría
question_dash = Un guion en { $feature } puede ser un dato ausente o un resultado negativo. ¿Qué es?
question_dash_is_gap = No se registró
question_dash_is_no = Significa «no»

## Where a finding is

finding_in_cell = { $row }, columna { $column }: { $sentence }
finding_in_row = { $row }: { $sentence }
finding_in_column = Todas las filas, columna { $column }: { $sentence }
finding_in_field = { $label }: { $sentence }
finding_labelled_column = { $name } ({ $label })

## Findings that are only counted

finding_others = { $count ->
    [one] Hay { $count } problema más.
   *[other] Hay { $count } problemas más.
}
finding_more = { $is_blocking ->
    [yes] { $count ->
        [one] { $count } problema más
       *[other] { $count } problemas más
    }
   *[no] { $count ->
        [one] { $count } aviso más
       *[other] { $count } avisos más
    }
}
finding_more_not_kept = Y { finding_more }, sin mostrar porque el archivo tiene demasiados. Para verlos todos, abra esta fila en un archivo más pequeño.
finding_more_not_listed = Y { finding_more }, fuera de esta lista. Cada fila sigue mostrando los suyos.

## Findings on a file, a row or a column

finding_absent = Falta esta columna en el archivo. Añádala, con las celdas vacías si no se midió.
finding_absent_dummy = Falta esta columna en el archivo. Si { $column } es la misma medida, asígnela o cámbiele el nombre. Si esta vale 1 para una categoría de { $column }, indíquelo en oneHot, en la ficha del modelo; el editor de la ficha lo propone a partir de una cohorte.
finding_absent_with_lookalike = Falta esta columna en el archivo. Si { $column } es la misma medida, asígnela o cámbiele el nombre.
finding_unread = Estos nombres no son de medidas del modelo y no se leyeron: { $names }.
finding_repeated = Esta columna aparece más de una vez en el archivo. Deje solo una.
finding_conflicting = Esta medida se repite con valores distintos, y ninguna fecha indica cuál es el último. Deje solo uno.
finding_two_categories = Hay dos categorías marcadas a la vez: { $categories }. Un paciente solo puede estar en una.
finding_order_unconfirmed = El archivo del modelo no tiene nombres de variables, así que solo conoce sus { $count } columnas por su posición. Confirme el orden de las columnas.
finding_ragged = Esta fila tiene { $cells ->
    [one] { $cells } celda
   *[other] { $cells } celdas
} y el encabezado tiene { $header }, así que puede haber valores en la columna equivocada. Compruebe si sobra o falta un separador.
finding_skipped_empty_rows = { $count ->
    [one] Se omitió { $count } fila vacía.
   *[other] Se omitieron { $count } filas vacías.
}
finding_skipped_summary = La línea { $line } es un resumen, como un total o una media, y se omitió.
finding_skipped_summaries = La línea { $line } y { $later ->
    [one] { $later } línea posterior
   *[other] { $later } líneas posteriores
} son resúmenes, como totales o medias, y se omitieron.
finding_left_out = El valor está marcado como { $mark } y se excluyó.
finding_stale = El último valor es de hace { $days ->
    [one] { $days } día
   *[other] { $days } días
} y puede estar desactualizado.
finding_undated = Este registro no tiene fechas legibles, así que la fecha límite de lectura no tuvo efecto.
finding_not_today = Este resultado no es de hoy, sino de la fecha en que termina el registro: { $date }. Para otro día, elija hasta qué fecha leer.

## Findings on one cell

cell_required = Falta el valor, y este modelo no da respuesta sin él. Complételo.
cell_not_yes_or_no = { $cell } no es ni sí ni no.
cell_not_a_number = { $cell } no es un número. Escriba solo un número, o déjelo vacío si no se midió.
cell_only_a_bound = { $cell } no es un número, sino un límite. Escriba el número que se dio a esos resultados en el entrenamiento.
cell_ambiguous = { $cell } es ambiguo: su separador puede ser de decimales o de miles. Escriba { $whole } o { $decimal }.
cell_read_as_thousands = { $cell } se leyó como { $whole }, según los demás números del archivo.
cell_read_as_gap = { $cell } es el código de la ficha para un dato ausente, y así se leyó.
cell_read_as_truth = { $cell } se leyó como { $value }.
cell_converted = { $cell } se convirtió a { $amount }.
cell_may_be_mujer = { $cell } puede significar mujer, porque otras filas tienen «H», pero se leería como masculino. Escriba F (femenino) o M (masculino) en todas las filas.
cell_too_large = { $cell } es demasiado grande para ser una medición. Corríjalo.
cell_below_domain = { $cell } es demasiado bajo: este modelo no da respuesta para ese valor.
cell_above_domain = { $cell } es demasiado alto: este modelo no da respuesta para ese valor.
cell_impossible = { $cell } está fuera del rango posible, de { $low } a { $high }.
cell_check_unit = Revise el valor y su unidad.
cell_would_fit = Encajaría si estuviera en { $unit }, lo que daría { $amount }. Si es así, escriba { $unit } tras el valor.
cell_inconvertible = { $cell } tiene la unidad { $unit }, que no se puede convertir a la del modelo, { $own }. Escríbalo en esta última.
cell_model_unit_unknown = { $cell } está en { $unit }, pero se desconoce la unidad del modelo. Añada una ficha del modelo que la indique, o quite la unidad si es la del modelo.
cell_not_zero_or_one = { $cell } está en una de las columnas one-hot de esta variable, que solo admiten 0 o 1.
cell_unknown_category = { $cell } es una categoría desconocida. El modelo conoce { $known }.
cell_neither_yes_nor_no = { $cell } es una categoría desconocida. El modelo conoce «{ no }» y «{ yes }».
cell_unknown_code = { $cell } es una categoría desconocida, o fue demasiado infrecuente en el entrenamiento. El modelo conoce los códigos { $known }.
cell_unknown_label = { $cell } es una categoría desconocida. Escríbala como en los datos de entrenamiento; el archivo de este modelo no permite enumerar sus etiquetas.
cell_not_a_code = { $cell } no es un código de categoría. El archivo de este modelo no tiene etiquetas: escriba el número entero que representaba la categoría en el entrenamiento.
