## What a prediction is called

# A sentence that refers to this can also select on $noun, for its gender.
noun = { $noun ->
    [risk] risk
    [probability] probability
    [hazard_ratio] hazard ratio
    [count] count
    [time] time
    [log_time] log time
    [class] class
    [score] score
    [odds] odds
    [weight] weight
    [hazard] hazard
   *[value] value
}
# $horizon is the card's, such as "6 months".
within_horizon = { $has_horizon ->
    [yes] { " " }within { $horizon }
   *[no] { "" }
}
predicted_probability = { noun } of { $outcome }{ within_horizon }
predicted_estimated_baseline = { $predicted } (estimated baseline)
predicted_recalibrated = { $predicted } (recalibrated)
predicted_score = score for { $outcome }{ within_horizon }
predicted_class = prediction of { $outcome }{ within_horizon }
predicted_hazard_ratio = hazard ratio for { $outcome }
predicted_count = expected count of { $outcome }{ within_horizon }
predicted_unnamed_count = predicted count{ within_horizon }
predicted_time = predicted time to { $outcome }
predicted_amount = predicted { $outcome }{ within_horizon }
predicted_unnamed = predicted { noun }
predicted_one_of_several = { $predicted } ({ $output })

## Cautions

caution = This shows a model's associations, not causes. Bedside has no clinical validation or regulatory clearance.
caution_class_unsettled = Until then its outcome, thresholds and track record are not used.
caution_rebalanced = This score, from 0 to 1, does not say how many patients have the outcome: the model was trained { $cause ->
    [class_weights] with class weights
   *[resampling] on resampled patients
}, and no cohort has shown it to be calibrated. Recalibration on a cohort with outcomes would mend that.
caution_estimated_baseline = The model gives only the ranking. The level of risk{ $has_slope ->
    [yes] , and how steeply it rises with the score, were
   *[no] { " " }was
} estimated from a cohort of { patients }, of whom { $events } had the outcome.

## The headline

headline_plain_frequency = { $bound ->
    [fewer] Fewer than
    [more] More than
   *[about] About
} { $count } in { $total } patients like this will { $plain }{ within_horizon }.
headline_frequency = The model expects this in { $bound ->
    [fewer] fewer than
    [more] more than
   *[about] about
} { $count } in { $total } patients like this one.
headline_hazard_ratio = Higher means sooner. It is not a probability: compare it with the starting point of the bars, or with another patient.
headline_count = The number of events that the model expects, on average.
headline_unit = In { $unit }.
headline_value = In the model's own unit.
headline_time = In the unit of time that the model was trained on.
headline_log_time = The logarithm of a time. Higher means later.
headline_class = This model answers 0 or 1, and gives no probability.
headline_score = A score that ranks patients. It is not a probability.
headline_impossible = No patient can have this value, so do not rely on the model here.
headline_average = The average for { $group } is { $average }.
headline_average_frequency = The average for { $group } is { $bound ->
    [fewer] fewer than { $count }
    [more] more than { $count }
   *[about] { $count }
} in { $total }.
headline_chosen_threshold = as you chose
headline_threshold = This patient is { $reaches ->
    [yes] at or above
   *[no] below
} the threshold of { $level }{ $has_label ->
    [yes] { " " }({ $label })
   *[no] { "" }
}.

## Figures

figure_under = <{ $bound }
figure_over = >{ $bound }
figure_range = { $low } to { $high }
figure_undefined = –

## A value's effect on the prediction

effect_multiplier = { noun } × { $factor }
effect_points = { $points } points
effect_guide_weight = The model gives each class a weight, and a class's probability is its share of the total. Each bar multiplies this class's weight; the other classes have bars of their own.
effect_guide_multiplies = Each bar multiplies the { noun }: above 1 raises the result, and below 1 lowers it.
effect_guide_points = Each bar adds percentage points to the result, or takes them away.
effect_guide_adds = Each bar adds to the { noun } or takes from it.

## A patient's values

value_not_recorded = not recorded
value_recorded = recorded
value_code = code { $code }
value_no = 0 (no)
value_yes = 1 (yes)
value_low = { $amount } (low)
value_high = { $amount } (high)
value_over = over { $low }
value_up_to = up to { $high }
value_between = over { $low }, up to { $high }
value_share_of_cohort = { $share } of cohort
value_centile = { NUMBER($centile, type: "ordinal") ->
    [one] { $centile }st
    [two] { $centile }nd
    [few] { $centile }rd
   *[other] { $centile }th
} centile
