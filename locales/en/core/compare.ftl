compare_too_few = A comparison needs at least { $fewest } patients on each side.

## Periods

periods_title = Periods
periods_period = Period
compare_periods_heading = Has anything changed between periods?
# "Age over 70"
compare_period_name = { $column } { $period }

## Two cohorts

compare_cohorts_title = Two cohorts
compare_cohorts_heading = How does the second cohort differ?
compare_needs_cohort = Choose a second cohort first.
compare_first_cohort = Reference cohort
compare_second_cohort = Second cohort
compare_cohort_left_out = The second cohort leaves out { $rows }.
compare_outcomes_unread = The second cohort's outcomes cannot be read.

## Several models

compare_performance_title = The models' performance
compare_needs_model = Choose a second model first.
compare_model_number = Model { $number }
compare_model_numbered = { $name } ({ $number })
compare_not_compared = { $name } is not compared.
compare_awaits_answer = { $name } is not compared until this is answered.
compare_which_class = Which of its classes is the first model's { $class }?
compare_order = Its file does not name its columns. Are they the first model's, in the same order: { $names }?
compare_order_same = Yes, in that order
compare_order_other = No
compare_model_nameless = Its file does not name its columns. Open it again together with a list of their names, in the order of training.
compare_without_card = { $name } is used without the card.
compare_model_cannot_read = It cannot read this cohort.
compare_unlike_rows = The first model has { $count } rows, and this one { $theirs }. They must be the same patients, in the same order.
compare_unlike_time_units = Its card counts time in "{ $theirs }", and the first model's in "{ $ours }".
compare_no_shared_rows = There is no row that every model can take.
compare_cannot_take = { $name } cannot take { $rows }
compare_all_leave_out = Every model here leaves out { $rows }: { $causes }.
compare_reversed = { $name } ranks these patients backwards. Check that it predicts the same outcome. If a higher score means a lower risk, reverse its sign.
compare_horizon_assumed = The risk that { $name } gives is taken to be by this horizon. Check that it is.
compare_recalibrated = { $name } (recalibrated)
compare_local_fit = The level of risk that { $name } gives was fitted to a cohort. If it was this one, that flatters its calibration, Brier score and net benefit.
compare_only_ranks = { $name } ranks patients but gives no risk, so it has no calibration or decision curve.
compare_may_flatter = If a model was trained on these patients, the comparison favours it.
compare_predicted = What each predicts: { $models }.
compare_chart = { $name }, by model
compare_figure = Figure (95% interval)
compare_differences = Differences from { $name }
compare_differences_table = Paired differences
compare_difference = Difference (95% interval)
compare_gap = { $value }, { $p }
compare_p = p{ "\u00A0" }{ $is_under ->
    [yes] <
   *[no] =
}{ "\u00A0" }{ $p }
compare_net_benefit = Net benefit at { $threshold }
compare_differences_note = Each is that model's figure less that of { $name }, on the same patients. { $is_delong ->
    [yes] The AUROC's interval and test are DeLong's, and the others are from { $resamples } paired bootstrap samples.
   *[no] Intervals and tests are from { $resamples } paired bootstrap samples.
} None allows for the number of comparisons.
compare_net_benefit_note = Net benefit has a paired normal interval.

## Two models, patient by patient

compare_models_title = How does the second model differ?
compare_models_hint = In its predictions, and what it relies on
compare_first_model = First model
compare_second_model = Second model
compare_unlike_models = Two models can be compared only if they predict the same kind of number for the same patients.
compare_unmatched = The second model awaits an answer, above.
compare_classes = The first model's { $first } is compared with the second's { $second }.
compare_model_left_out = Both leave out { $rows } that the second model cannot take.

## What any comparison finds

drift_verdict = { $has_changed ->
    [yes] Something has changed
   *[no] No single shift is larger than chance would explain
}
drift_side = { $name } ({ patients })
drift_sides = { $first } against { $second }.
drift_alarms = { $has_more ->
    [yes] Beyond chance: { $alarms }; and more.
   *[no] Beyond chance: { $alarms }.
}
drift_mmd_verdict = { $alarm ->
    [yes] Taken whole, the patients differ
   *[no] Taken whole, the patients look alike
}
drift_mmd = MMD² is { $squared }, with p{ "\u00A0" }={ "\u00A0" }{ $p } by permutation, over a sample of { patients }.
drift_agreement = Their predictions have a rank correlation of { $correlation }, where 1 is the same order. Patients whom they put on different sides of { $threshold }: { $share }.
drift_missing = { $feature }, missing
drift_attribution = { $feature }, share of effects
drift_shifts = Shifts
drift_chart_title = The largest shifts
drift_axis = Size of the shift. A star marks one beyond chance
drift_starred = { $name } *
drift_summary_column = Median, mean or share
drift_p = p
drift_performance = Performance compared
drift_change = Change (95% interval)
drift_too_few_outcomes = Performance was not compared: one side has too few patients with each outcome.
drift_no_second_outcomes = Performance was not compared: the second cohort has no outcomes under the same column's name.
drift_error = Each shift has its p-value, and each change in performance its 95% interval.
drift_note = For a number, the shift is the largest gap between the two sides in the share of patients below any value. For a category, it is the share of patients who would have to change category. Alarms allow for the number of comparisons.
