## Whom an additive model compares a patient with, when there is no cohort

reference_patient = a reference patient ({ $values }{ $has_means ->
    [yes] ; otherwise as the model's training patients were on average
   *[no] { "" }
})
reference_value = { $feature } { $value }
reference_more = and { $count } more
reference_compared = The comparison is with { $name }.
reference_arbitrary = The model's file has no usual value for { $count } { $count ->
    [one] measure
   *[other] measures
}, so the starting point may be no real patient. This does not change the prediction. Give a reference patient, or add a cohort.
reference_unanswered = The model has no answer for this reference patient. Give other values, or add a reference cohort.
reference_unreadable = In the reference patient: { $reason }
reference_empty = The reference patient needs a value for { $feature }.

## Ratios

ratios_title = How much does each value count?
ratios_hint = Such as odds or hazard ratios
ratios_need_additive = Ratios need a model that is a sum of terms, such as a logistic or Cox regression, with at most { $most } features.
ratios_measure = { $measure ->
    [odds] Odds ratio
    [hazard] Hazard ratio
    [ratio] Multiple of the { noun }
   *[difference] Change in { noun }
}
ratios_column = { $name }{ $has_intervals ->
    [yes] { " " }(95% confidence interval)
   *[no] { "" }
}
ratios_comparison = Comparison
ratios_guide = Each row compares two patients who differ in only that value. { $is_ratio ->
    [yes] Above 1 means a higher result, and below 1 a lower one.
   *[no] Above 0 means a higher result, and below 0 a lower one.
}
ratios_against = The odds are of { $own } against { $other }.
ratios_per_unit = each increase of 1
ratios_per_amount = each increase of { $amount }
ratios_between = { $to } against { $from }
ratios_given = { $step }, with { $conditions }
ratios_not_causes = These are the model's associations, not the effects of a treatment.
ratios_local = Where an effect is curved, or depends on another value, the figure holds only for the values shown.
ratios_no_intervals = There are no confidence intervals, because the model's file lacks what they need.

## Shape functions

shapes_title = How does each measure act across its range?
shapes_hint = Shape functions
shapes_need_additive = These charts need a model that adds up a part for each measure. For this model, use What if.
shapes_guide = This model adds up a part for each measure. Each chart shows that part at every value, with this patient marked.
shapes_alone = On its own
shapes_together = With this patient's { $partners }
shapes_chart = What { $feature } adds to the { $predicted }
shapes_summary = Its part is { $extremes }. For this patient it is { $own }.
shapes_others = { $count } more { $count ->
    [one] measure matters
   *[other] measures matter
} less to this patient, and { $count ->
    [one] is
   *[other] are
} not drawn.

## A prediction's confidence interval

interval_prediction = 95% confidence interval: { $range }.
interval_hazard_ratio = Hazard ratio against the model's baseline: { $value } (95% confidence interval { $range }). The risk itself has no interval.
