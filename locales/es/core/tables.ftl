## A file of records that is refused

table_unread_kind = { $kind ->
    [old_workbook] Este archivo es un libro de Excel antiguo o cifrado.
    [gzip] Este archivo está comprimido con gzip.
    [pdf] Este archivo es un PDF.
    [parquet] Este archivo es una tabla Parquet.
    [markup] Este archivo es XML o HTML.
    [hl7] Este archivo es un mensaje HL7 versión 2.
   *[binary] Este archivo no es de texto o contiene un carácter NUL.
} Guarde los valores del paciente como CSV, xlsx o JSON.
table_no_columns = Este archivo no tiene ninguna de las columnas del modelo. Su encabezado debe nombrar { $names } y estar entre las primeras { $count } filas.
table_several_sheets = Varias hojas tienen las columnas del modelo: { $names }. Guarde en un archivo aparte la que deba leerse.
table_not_a_workbook = Este archivo zip no es un libro xlsx. Guarde los valores del paciente como xlsx o CSV.
table_matched_twice = La columna { $column } está asignada a dos variables.
table_open_quote = La línea { $line } abre unas comillas que no se cierran y ocultan las filas siguientes. Ciérrelas o quítelas.
table_second_header = La línea { $line } es un segundo encabezado, con otras columnas. Guarde cada tabla en su propio archivo.
table_several_patients = Este archivo tiene varios pacientes, cada uno bajo una línea como { $text }. Indique el paciente en una columna o guarde cada uno en su propio archivo.
table_stray_cell = Hay más celdas de las esperadas { table_place }. Busque un separador sobrante o ponga un valor por línea, bajo el encabezado: measure, value, unit, time.
table_unreadable_time = El texto { $text } { table_place } { table_date_fault }
table_unreadable_date = En esta columna de fechas, { $text } { table_date_fault }
table_place = { $has_line ->
    [yes] en la línea { $line }
   *[no] en el archivo
}
table_date_fault = { $fault ->
    [ambiguous] es una fecha ambigua: puede ir primero el día o el mes. Escriba las fechas como 2024-03-31.
   *[not_a_date] no es una fecha. Escriba las fechas como 2024-03-31 o 2024-03-31 14:05.
}

table_unreadable_text = No se puede leer la tabla ({ $cause }). Guárdela de nuevo como CSV.
table_unreadable_json = No se puede leer el JSON: { $cause }. Corríjalo o guárdelo de nuevo.
table_unreadable_workbook = No se puede leer el libro ({ $cause }). Guárdelo de nuevo como xlsx o CSV.
table_damaged_part = una parte dañada
table_cells_out_of_order = celdas desordenadas

## Questions about a table

table_ask_use = ¿Deben usarse estos valores?
table_choice_use = Usar el valor
table_choice_skip = Excluirlo

table_ask_struck = Este valor está tachado. { table_ask_use }
table_ask_status = El estado { $status } es desconocido. { table_ask_use }
table_ask_specimen = La muestra es { $specimen }, y puede no ser del tipo que necesita el modelo. { table_ask_use }
table_ask_heading = Este valor figura bajo { $heading }, así que puede no ser el que necesita el modelo. { table_ask_use }
table_ask_code = Una línea tiene el nombre de esta medida, pero con el código { $code }, que no está en la ficha. { table_ask_use }
table_ask_withdrawn = Este resultado aparece dos veces, y en una de sus líneas está anulado. { table_ask_use }
table_ask_marked = La columna { $column } marca este valor, con una celda como { $cell }. ¿Deben usarse tal cual los valores así marcados?

table_ask_column = La columna { $column } tiene celdas como { $cell }, que podrían cambiar el significado de este valor. ¿Se refiere esa columna a este valor?
table_choice_withdraws = Sí, excluir lo que anula
table_choice_gives_unit = Sí, indica la unidad
table_choice_heed_column = Sí, tenerla en cuenta
table_choice_ignore_column = No, ignorar esa columna

table_ask_same_measure = Falta esta columna, salvo que { $name } sea la misma medida. ¿Lo es?
table_choice_same_measure = Sí, es la misma medida
table_choice_other_measure = No, es otra

table_ask_patient_column = La columna { $column } divide las líneas en grupos. ¿Identifica al paciente?
table_choice_patient_column = Sí, cada grupo es un paciente

table_ask_one_patient = Estas líneas difieren en edad o sexo, y ninguna columna identifica al paciente. Si hay varios, añada esa columna. ¿Son todas del mismo paciente?
table_choice_one_patient = Sí, son del mismo paciente

table_ask_nameless = La línea de este valor no nombra a ningún paciente. ¿Esas líneas son del paciente que figura encima?
table_choice_use_lines = Sí, usarlas
table_choice_skip_lines = No, excluirlas

table_ask_rows = Este paciente se repite en varias filas, y a esta le faltan valores que tiene otra. ¿Las filas de un paciente forman un solo registro?
table_choice_last_row = Sí: tomar cada medida de la última fila que la tenga
table_choice_first_row = Sí: tomar cada medida de la primera fila que la tenga
table_choice_separate_rows = No: cada fila es un registro aparte

table_struck_left_out = El valor está tachado y se excluyó.

## Where a value came from

source_file = el archivo
source_line = línea { $line }
source_above_table = encima de la tabla
source_loinc = { $is_preliminary ->
    [yes] LOINC { $code }, preliminar
   *[no] LOINC { $code }
}
source_condition = diagnóstico { $code }
source_condition_since = diagnóstico { $code }, desde { $onset }
source_no_condition = sin diagnóstico activo
