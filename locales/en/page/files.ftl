## The file inputs

files_title = Files
files_model = Model
files_record = Patient record
files_record_hint = CSV, xlsx, JSON or a FHIR bundle
files_any_record_hint = CSV, xlsx, JSON or a FHIR bundle; an ECG or an image
files_cohort = Reference cohort
files_cohort_hint = Optional: patients to compare with
files_card = Model card
files_card_hint = Optional: plain names, units, ranges
files_choose = Choose a file
files_remove = Remove { $name }
files_opening = Opening { $name }…
files_waiting = Waiting for a model
files_not_in_use = Not in use
files_unused = { $name } is not in use. { $reason }
files_not_opened = { $name } was not opened. { $reason }
files_none_opened = { $name } were not opened. { $reason }
files_and_more = { $name } and { $count } more
files_still_open = The file before it, { $name }, is still open.
files_was_closed = The file before it, { $name }, has been closed.
files_same_kind = Another of the dropped files is of the same kind. Choose one at a time.
files_page_damaged = This copy of the page is damaged, so every result is withheld. Get a new one.

equation_paste = Or paste a published equation
equation_edit = Edit the equation
equation_label = Equation
equation_hint = One statement a line, as in R. List a category's labels after a colon. The last line is the prediction: call it risk if it is a probability.
equation_sample =
    sex: female, male
    lp = -4.1 + 0.03*age + 0.5*log(crea) + 0.4*(sex == "male")
    risk = plogis(lp)
equation_use = Use this equation
equation_name = Pasted equation

paste_title = Paste from a spreadsheet
paste_hint = Cells with their headers, or one measure a line
paste_use = Use these cells
# In place of a file's name.
paste_name = Pasted cells

## Questions about a file

question_of_file = { $name }: { $question }
question_answered = You answered: { $answers }
question_again = Ask again

## A column that holds a measure under another name

match_title = Is a measure in the file under another name?
match_column_for = Column for { $label }
match_choose = Choose a column
match_submit = Match
match_pair = { $column } is { $feature }
match_made = Matched by hand: { $matches }.
match_made_in = { $name } keeps what was matched for it: { $matches }.
match_undo = Undo matches
match_undo_cohort = Undo for the cohort

## A model that knows its inputs only by position

order_title = Confirm the order of the columns
order_why = This model has no feature names, so it knows its { $features } inputs only by position. A wrong order gives a wrong answer with no sign of it. Check this list against the order used for training.
order_count = The file has { $count } { $count ->
    [one] column
   *[other] columns
}.
order_not_saved = This saved result does not record the order for this model, so choose each column.
order_input = Input { $place }
order_confirm = Confirm this order
order_confirmed = The columns are in the order that you confirmed.
order_change = Change the order

## A model whose training stopped early

pick_model = This file holds several models. The one to use:
# Lambda is the strength of the penalty, and keeps that name.
pick_lambda = This file holds a model for each strength of penalty. The lambda that its authors chose:
pick_none = Choose…
trees_which = Training stopped early. Which trees does the model's author use? R and the scikit-learn wrapper stop at the best round. Python's Booster.predict uses them all.
trees_using_best = Training stopped early. Using the first { $best } of { $all } trees, up to the best round, as R and the scikit-learn wrapper do.
trees_using_all = Training stopped early. Using all { $all } trees, as Python's Booster.predict does.
trees_use_best = { $best ->
    [one] Use the best tree
   *[other] Use the best { $best } trees
}
trees_use_all = Use all { $all } trees

## The examples

example_caution = This example is not a validated clinical tool, and its patient is invented.
example_support2 = Six-month mortality
example_support2_about = Categories and missing tests
example_support2_credit = { example_caution } Data: SUPPORT2 (Knaus et al., Ann Intern Med 1995;122:191-203), from hbiostat.org/data by courtesy of the Vanderbilt University Department of Biostatistics.
example_coronary = Coronary risk
example_coronary_about = Factors that can change
example_coronary_credit = { example_caution } So is its reference group. Data: the Framingham Heart Study, from the SurvSet collection.
example_cardiovascular = Heart attack or stroke
example_cardiovascular_about = A published equation
example_cardiovascular_credit = { example_caution } The Pooled Cohort Equations are from Goff et al., J Am Coll Cardiol 2014;63:2935-59.
example_ecg = Axis on an ECG
example_ecg_about = A network that reads twelve leads
example_ecg_credit = { example_caution } So are its reference cases. Data: the Lobachevsky University Electrocardiography Database (Kalyakulina et al. 2020), from PhysioNet under ODC-By.
example_pneumonia = Pneumonia on a chest film
example_pneumonia_about = A network that reads an image
example_pneumonia_credit = { example_caution } So are its reference cases. Data: PneumoniaMNIST (Yang et al. 2023; Kermany et al. 2018), under CC BY 4.0.
example_relapse = Breast cancer relapse
example_relapse_about = A survival model
example_relapse_credit = { example_caution } So is its reference group. Data: the Rotterdam tumour bank and the German Breast Cancer Study Group (Royston and Altman, BMC Med Res Methodol 2013;13:33).
