yes = Yes
no = No

## A row of a file. $id is the patient's identifier

record_row = Row { $number }
record_row_and_line = Row { $number } (line { $line })
record_named = { $id } (row { $number })

record_no_rows = The cohort has no rows.
record_only_header = The file has a header but no patients. Add a row of values.
record_no_column = The file has no single column { $name }. Besides the model's, it has: { $others }.
record_not_a_number = { $row }, column { $column }: { $cell } is not a number that can be read in only one way.

question_wrong_answer = { $answer } is not an answer to { $id }. The choices are { $choices }.
question_unlisted = For { $feature }, the model's file names only { $labels }, and treats anything else as one other category. Is { $label } really another category, and not one of these spelled another way?
question_unlisted_confirm = Yes, { $label } is the other category
question_dash = A dash for { $feature } could be a gap or a negative result. Which is it?
question_dash_is_gap = It was not recorded
question_dash_is_no = It means no

## Where a finding is. $sentence is one of the messages below, or of the input check's

finding_in_cell = { $row }, column { $column }: { $sentence }
finding_in_row = { $row }: { $sentence }
finding_in_column = Every row, column { $column }: { $sentence }
finding_in_field = { $label }: { $sentence }
finding_labelled_column = { $name } ({ $label })

## Findings that are only counted

finding_others = { $count ->
    [one] There is { $count } more problem.
   *[other] There are { $count } more problems.
}
finding_more = { $is_blocking ->
    [yes] { $count ->
        [one] { $count } more problem
       *[other] { $count } more problems
    }
   *[no] { $count ->
        [one] { $count } more notice
       *[other] { $count } more notices
    }
}
finding_more_not_kept = And { finding_more }, not shown because the file has so many. To see them all, open this row in a smaller file.
finding_more_not_listed = And { finding_more }, not listed. Each row still shows its own.

## Findings on a file, a row or a column

finding_absent = This column is absent from the file. Add it, with empty cells if it was not measured.
finding_absent_dummy = This column is absent from the file. If { $column } is the same measure, match it or rename it. If this is 1 for one category of { $column }, say so under oneHot in the model card, which the card's editor proposes from a cohort.
finding_absent_with_lookalike = This column is absent from the file. If { $column } is the same measure, match it or rename it.
finding_unread = These are not the names of the model's measures, and were not read: { $names }.
finding_repeated = This column appears more than once in the file. Keep only one.
finding_conflicting = This measure is repeated with different values, and no time says which is the latest. Keep only one.
finding_two_categories = Two categories are set at once: { $categories }. A patient can be in only one.
finding_order_unconfirmed = The model file has no feature names, so it knows its { $count } columns only by position. Confirm the order of the columns.
finding_ragged = This row has { $cells ->
    [one] { $cells } cell
   *[other] { $cells } cells
} and the header has { $header }, so values may be under the wrong columns. Look for a stray or missing separator.
finding_skipped_empty_rows = { $count ->
    [one] { $count } empty row was skipped.
   *[other] { $count } empty rows were skipped.
}
finding_skipped_summary = Line { $line } is a summary, such as a total or an average, and was skipped.
finding_skipped_summaries = Line { $line } and { $later ->
    [one] { $later } later line
   *[other] { $later } later lines
} are summaries, such as totals or averages, and were skipped.
finding_left_out = The value is marked { $mark }, and was left out.
finding_stale = The latest value is { $days ->
    [one] { $days } day
   *[other] { $days } days
} old, and may be stale.
finding_undated = This record has no dates that could be read, so the date to read up to had no effect.
finding_not_today = This result is for { $date }, when the record ends, and not for today. For another day, choose the date to read up to.

## Findings on one cell. $cell is its text, in quotation marks

cell_required = The value is missing, and this model has no answer without it. Fill it in.
cell_not_yes_or_no = { $cell } is not yes or no.
cell_not_a_number = { $cell } is not a number. Give a plain number, or leave it empty if it was not measured.
cell_only_a_bound = { $cell } is not a number but a bound. Give the number that such results were given in training.
cell_ambiguous = { $cell } is ambiguous: its separator could mark decimals or thousands. Write { $whole } or { $decimal }.
cell_read_as_thousands = { $cell } was read as { $whole }, going by the file's other numbers.
cell_read_as_gap = { $cell } is the card's code for a missing value, and was read as one.
cell_read_as_truth = { $cell } was read as { $value }.
cell_converted = { $cell } was converted to { $amount }.
cell_may_be_mujer = { $cell } may mean a woman (mujer), since other rows have "H", but it would be read as male. Write F for a woman and M for a man, in every row.
cell_too_large = { $cell } is too large to be a measurement. Correct it.
cell_below_domain = { $cell } is too low for this model, which has no answer for it.
cell_above_domain = { $cell } is too high for this model, which has no answer for it.
cell_impossible = { $cell } is outside the possible range, { $low } to { $high }.
cell_check_unit = Check the value and its unit.
cell_would_fit = It would fit if it is in { $unit }, which makes it { $amount }. If so, write { $unit } after it.
cell_inconvertible = { $cell } has the unit { $unit }, which cannot be converted to the model's, { $own }. Give it in that unit.
cell_model_unit_unknown = { $cell } is in { $unit }, but the model's unit is not known. Add a model card with its unit, or remove the unit if it is the model's.
cell_not_zero_or_one = { $cell } is in one of this feature's one-hot columns, which take only 0 or 1.
cell_unknown_category = { $cell } is an unknown category. The model knows { $known }.
cell_neither_yes_nor_no = { $cell } is an unknown category. The model knows "{ no }", "{ yes }".
cell_unknown_code = { $cell } is an unknown category, or was too rare in training. The model knows the codes { $known }.
cell_unknown_label = { $cell } is an unknown category. Spell it as in the training data; this model's file cannot list its labels.
cell_not_a_code = { $cell } is not a category code. This model's file has no labels, so give the whole number that stood for the category in training.
