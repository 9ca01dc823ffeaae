## A saved report

report_title = Bedside report
report_cohort_title = { $is_invented ->
    [yes] Audit on { $count } invented patients
   *[no] Audit on { $count } patients
}
report_caution = Bedside shows a model's associations, not what causes illness. It has no clinical validation or regulatory clearance.
report_no_change = No change
report_about_model = What is this model for?
report_purpose = Purpose
report_population = Trained on
report_validation = Validation
report_owner = Owner
report_version = Version
report_not_stated = Not stated
report_recalibration = Recalibration
report_warnings = Warnings
report_no_warnings = None stated
report_this_page = This page
report_made_with = Made with
report_files = Files and outcome
report_outcome = Outcome
report_digests = After each name is the file's fingerprint (an XXH3-128 digest), which changes if the file does.
report_methods = Methods and settings

## What a caption or a report rests on

rests_on_model = Model
rests_on_step = Saved with it
rests_on_card = Card
rests_on_cohort = Cohort
rests_on_compared = Compared with
rests_on_second_cohort = Second cohort
rests_on_file = { $name } ({ $digest })
rests_on_files = { $role }: { $files }.
rests_on_version = Made with Bedside { $version }.
rests_on_predicted = The model gives the { $predicted }.
rests_on_class = The model gives the { $predicted } (its class { $class }).

## How to read a figure. Its method and settings follow.

caption_dependence = The average prediction if every patient had each value of { $feature }, with their other values as they are.
caption_ale = How the prediction changes with { $feature } among patients who have about that value, added up along the axis and centred on zero.
caption_shap_dependence = Each dot is one patient's Shapley value for { $feature }: how far it moves their prediction from the average.
caption_beyond_axis = The axis leaves out the most extreme values, and so { patients }.
caption_reliance = Each bar is a feature's mean absolute Shapley value: how far it moves a prediction, on average, in either direction.
caption_importance = The rise in squared error when one feature's values are shuffled among the patients. Lines are 95% intervals.
caption_sensitivity = The share of the prediction's variance in which each feature takes part, alone or with others, when the features vary independently. Lines are 95% intervals.
caption_pairs = Each cell is the strength of the interaction between two features, in { $margin }. The columns are numbered as the rows are.
caption_surrogate = A small tree that was fitted to the model's predictions. It approximates the model, and its R² is from patients who were held out.
caption_groups = Each group is judged on its own patients, and one that is too small to judge is left out. Lines are 95% intervals, by the bootstrap where a group has enough events. They make no allowance for the number of groups.
caption_group_gaps = A gap is the group's figure less that of everyone else, at a threshold of { $threshold }.
caption_reasons = The bars lead from the starting point to this patient's result. { $is_ordered ->
    [yes] Each value is counted after those above it.
   *[no] They are Shapley values.
}
caption_lime = Each bar is a weight of a simple model that was fitted near this patient, with an R² of { $r2 }.
caption_shape = The model's own part for { $feature } at each value, against the reference, with this patient marked.
caption_what_if = The model's prediction for this patient at each value of { $feature }, with their other values held still. It is an association, and not the effect of a treatment.
caption_survival = The risk by each time, from the model's own course over time.
caption_shifts = How far two sides differ: { $first }, and { $second }. For a number, the size is the greatest gap between the cumulative distributions.
