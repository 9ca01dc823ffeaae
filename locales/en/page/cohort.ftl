## The cohort view

cohort_absent = Choose a reference cohort above to audit the model on it. With a column of outcomes, this also shows how well it works.
cohort_invented = These patients are invented. They show how the model behaves, but not how well it works.
cohort_output = Output
cohort_outcome_column = Outcome column
cohort_time_column = Time column
cohort_horizon = Horizon
cohort_horizon_hint = In the time column's unit
cohort_horizon_not_positive = Enter a time over 0.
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
cohort_rival = { $rival ->
   *[second] Second model
    [third] Third model
    [fourth] Fourth model
    [fifth] Fifth model
    [sixth] Sixth model
}
cohort_rival_hint = A model or an equation, on the same patients
cohort_rival_add = Add its card or steps
cohort_rival_card = With the card { $name }.
cohort_rival_card_needs_model = Choose its model first, or the two together.
cohort_rivals_one_at_a_time = It is not clear which files belong together. Choose one model at a time with its card and steps.
cohort_rivals_full = At most { $count } models can be compared. Remove one first.
cohort_rival_paste = Or paste an equation or a points score
cohort_rival_equation = Equation to compare
cohort_rival_name = Its name in the figures
cohort_rival_use = Compare this equation

## Its report

cohort_save_report = Save an audit report
cohort_show_patients = Show single patients in it
