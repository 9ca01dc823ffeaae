## The open files

files_no_model = Choose a model first.
files_only_record = This page has its own model, and takes only a patient record.
# The name of the cohort that a hand-over page carries.
files_invented_group = Invented group
files_features = { $count } { $count ->
    [one] feature
   *[other] features
}
files_no_features = No names or units yet
files_all_invented = { patients }, all invented
files_left_out = The reference cohort leaves out { $count } { $count ->
    [one] row
   *[other] rows
} that cannot be used.
# In place of a unit, for a category that is given as a number.
files_code = code
files_exact_trees = Exact TreeSHAP
files_exact_odds = Exact, as odds
files_exact_hazards = Exact, as hazards
files_exact_own_scale = Exact, on the model's scale

files_second_trees = Its training stopped early. Which trees does its author use?
files_second_trees_best = Those up to the best round
files_second_trees_all = All of them

## The CSV of every patient

# What the contributions are compared with, when there is no cohort.
export_training_data = the training data, as the model's trees count it
