## The cohort view

cohort_absent = Choose a reference cohort above to audit the model on it. With a column of outcomes, this also shows how well it works.
cohort_invented = These patients are invented. They show how the model behaves, but not how well it works.
cohort_output = Output
cohort_outcome_column = Outcome column
cohort_time_column = Time column
cohort_baseline_lacking = This model has no baseline, so it ranks patients but gives no risk. The cohort's outcomes and times can supply one.
cohort_baseline_estimate = Estimate a baseline
cohort_baseline_estimated = Risks rest on a baseline estimated from a cohort. Save the model card to keep it.
cohort_baseline_remove = Remove the baseline
cohort_no_column = None
cohort_choose_column = Choose a column

## Its methods' controls

cohort_draw_all = Draw every feature and patient
cohort_second_horizon = Also by time
cohort_third_horizon = And by time
cohort_feature = Feature
cohort_strongest_feature = The strongest
cohort_move_threshold = Move the threshold
cohort_groups_by = Divide the patients by
cohort_numbers = Its numbers are
cohort_numbers_amounts = Amounts, cut into quarters
cohort_numbers_codes = Codes, each a group
cohort_periods_by = Compare earlier with later, by
cohort_second_cohort = Second cohort
cohort_second_cohort_hint = Other patients, under the same model
cohort_second_model = Second model
cohort_second_model_hint = Another model, on the same patients

## Its report

cohort_save_report = Save an audit report
cohort_show_patients = Show single patients in it
