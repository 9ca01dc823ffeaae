## A file of records that is refused

table_unread_kind = { $kind ->
    [old_workbook] This file is an old or encrypted Excel workbook.
    [gzip] This file is compressed with gzip.
    [pdf] This file is a PDF.
    [parquet] This file is a Parquet table.
    [markup] This file is XML or HTML.
    [hl7] This file is an HL7 version 2 message.
   *[binary] This file is not text, or has a NUL character in it.
} Save the patient's values as CSV, xlsx or JSON.
table_no_columns = The model's columns are all absent from this file. Its header row must name { $names }, and be among the first { $count } rows.
table_several_sheets = Several sheets have the model's columns: { $names }. Save the one to read as a file of its own.
table_not_a_workbook = This zip archive is not an xlsx workbook. Save the patient's values as xlsx or CSV.
table_matched_twice = Column { $column } is matched to two features.
table_open_quote = Line { $line } opens a quotation mark that is never closed, which hides the rows after it. Close or remove it.
table_second_header = Line { $line } is a second header, with other columns. Give each table a file of its own.
table_several_patients = This file has several patients, each under a line such as { $text }. Put the patient in a column, or give each a file of their own.
table_stray_cell = There are more cells than expected { table_place }. Look for a stray separator, or give one value a line, under a header: measure, value, unit, time.
table_unreadable_time = The time { $text } { table_place } { table_date_fault }
table_unreadable_date = In this column of dates, { $text } { table_date_fault }
table_place = { $has_line ->
    [yes] on line { $line }
   *[no] in the file
}
table_date_fault = { $fault ->
    [ambiguous] is ambiguous: the day or the month could come first. Write dates as 2024-03-31.
   *[not_a_date] is not a date. Write dates as 2024-03-31, or 2024-03-31 14:05.
}

## $cause is one of the two phrases that follow, or a parser's own words, which are in English.

table_unreadable_text = The table cannot be read ({ $cause }). Save it again as CSV.
table_unreadable_json = The JSON cannot be read: { $cause }. Correct it, or save it again.
table_unreadable_workbook = The workbook cannot be read ({ $cause }). Save it again as xlsx or CSV.
table_damaged_part = a damaged part
table_cells_out_of_order = cells out of order

## Questions about a table, each followed by any choices of its own

table_ask_use = Should such values be used?
table_choice_use = Use the value
table_choice_skip = Leave it out

table_ask_struck = This value is struck through. { table_ask_use }
table_ask_status = The status { $status } is not known. { table_ask_use }
table_ask_specimen = The specimen is { $specimen }, which may not be the kind that the model needs. { table_ask_use }
table_ask_heading = This value stands under { $heading }, so it may not be the one that the model needs. { table_ask_use }
table_ask_code = A line has this measure's name, but the code { $code }, which is not among the card's. { table_ask_use }
table_ask_withdrawn = This result is listed twice, and is withdrawn on one of its lines. { table_ask_use }
table_ask_marked = The column { $column } marks this value, with a cell such as { $cell }. Should values so marked be used as they stand?

table_ask_column = The column { $column } has cells such as { $cell }, which could change what this value means. Is that column about this value?
table_choice_withdraws = Yes, leave out what it withdraws
table_choice_gives_unit = Yes, it gives the unit
table_choice_heed_column = Yes, take it into account
table_choice_ignore_column = No, ignore that column

table_ask_same_measure = This column is absent, unless { $name } is the same measure. Is it?
table_choice_same_measure = Yes, it is the same measure
table_choice_other_measure = No, it is another

table_ask_patient_column = The column { $column } divides the lines into groups. Does it identify the patient?
table_choice_patient_column = Yes, each group is a patient

table_ask_one_patient = These lines differ in age or sex, and no column identifies the patient. If there are several, add such a column. Are they all one patient's?
table_choice_one_patient = Yes, they are one patient's

table_ask_nameless = This value's line names no patient. Do such lines belong to the patient above them?
table_choice_use_lines = Yes, use them
table_choice_skip_lines = No, leave them out

table_ask_rows = This patient is repeated on several rows, and this one lacks values that another has. Are a patient's rows one record?
table_choice_last_row = Yes: take each measure from the last row that has it
table_choice_first_row = Yes: take each measure from the first row that has it
table_choice_separate_rows = No: each row is a record of its own

## A finding

table_struck_left_out = The value is struck through, and was left out.

## Where a value came from, shown beside it

source_file = the file
source_line = line { $line }
source_above_table = above the table
source_loinc = { $is_preliminary ->
    [yes] LOINC { $code }, preliminary
   *[no] LOINC { $code }
}
source_condition = condition { $code }
source_condition_since = condition { $code }, since { $onset }
source_no_condition = no open condition
