evaluate_title = Performance
evaluate_choose_outcomes = { $with_times ->
    [yes] Choose the cohort's outcome column above, and its time column.
   *[no] Choose the cohort's outcome column above.
}
evaluate_outcomes_unusable = This needs the outcomes. The note at the top says why there are none.
evaluate_direction_unknown = Higher predictions go with later events here. If the model predicts a time, set outcome.adverse to false in its card; if a hazard, to true.
evaluate_may_flatter = If the model was trained on these patients, these figures flatter it.
evaluate_estimated_baseline = If the baseline was estimated from these patients, its risks are bound to match them. Only the ranking is then tested.
evaluate_too_small = There are too few patients, or too few with each outcome, to judge by.
evaluate_figure = Figure
evaluate_value = Value (95% interval)
evaluate_meaning = Meaning
evaluate_patients = Over { patients } whose outcome is known.
evaluate_patients_and_events = Over { patients } whose outcome is known, of whom { $events } had it.
evaluate_patients_at_horizon = Over { patients }, of whom { $events } had the event by { $time } and { $censored } were censored before then.
evaluate_intervals = The figures' 95% intervals are from { $resamples } bootstrap samples.

## At a horizon

figure_at_horizon = { $figure } at { $time }
evaluate_certainties = The model gives some patients a risk of exactly 0 or 1. Each is taken as one in a million away from that, and can pull the calibration slope far down.
evaluate_horizon_assumed = The model's risk is taken to be the risk within { $time }. Check that its authors meant that time.
horizon_not_positive = A horizon must be a time over 0.
horizon_not_chosen = { $gives_risks ->
    [yes] Choose a horizon for the time-dependent AUROC, calibration and decision curve.
   *[no] Choose a horizon for the time-dependent AUROC and its curve.
}
horizon_past_cohort = The horizon is beyond this cohort's follow-up, which ends at { $last }. Check that the times are in the model's unit.
horizon_one_outcome = { $has_events ->
    [yes] No patient reached the horizon without the event.
   *[no] No patient had the event by the horizon.
}
horizon_too_few = Under { $fewest } patients had the event by the horizon, or under { $fewest } were followed that long without it.
horizon_not_judged = So there is no AUROC, calibration or decision curve at that time. Choose another horizon.

## What the plots share

curve_local_fit = If a recalibration or baseline was fitted on these same patients, this plot flatters that model.
curve_patients = { patients }
curve_patients_and_events = { patients }, { $events } events
curve_horizon = At { $time }
curve_figure = { $figure } { $value }
curve_interval = 95% CI { $low } to { $high }
curve_difference = Δ{ "\u00A0" }{ $value }
curve_of_model = { $name }: { $figures }
curve_model = Model
curve_time_dependent = Time-dependent { $curve }
curve_censoring = Those who had the event by then are set against those still free of it, with inverse-probability-of-censoring weights from the Kaplan-Meier estimate.
curve_coarse = For privacy, each step or group has at least { $fewest } patients with each outcome.
curve_bootstrap = Brackets give 95% intervals from { $resamples } bootstrap samples.
curve_differences = { $is_delong ->
    [yes] Δ is the difference from { $name }, on the same patients, with DeLong's interval.
   *[no] Δ is the difference from { $name }, on the same patients, with a paired bootstrap interval.
}

## The ROC and precision-recall curves

curve_chance = Chance
curve_summary = { $title }. { $figures }.
roc_title = ROC curve
roc_x = 1 − specificity
roc_caption = Sensitivity against 1 − specificity, at every threshold. The AUROC is the area under the curve, and the diagonal is chance.
precision_recall_title = Precision-recall curve
precision_recall_at_horizon = precision-recall curve
precision_recall_area = AP
precision_recall_x = Sensitivity (recall)
precision_recall_y = Positive predictive value (precision)
precision_recall_prevalence = Prevalence, { $share }
precision_recall_caption = Positive predictive value against sensitivity, at every threshold. Average precision (AP) weights each precision by the rise in recall, with no interpolation. The level line is the prevalence, which chance would give.

## The calibration curve

calibration_chart = Calibration
calibration_title = Calibration curve
calibration_summary = Observed against predicted, in { cohort_groups }. In { $missed } of them the prediction is outside the interval.
calibration_ideal = Ideal
calibration_series = Groups, with 95% intervals
calibration_smooth = Smooth curve, with 95% band
calibration_point = Predicted { $predicted }, observed { $observed }
calibration_predicted = Predicted
calibration_observed = Observed
calibration_observed_share = Observed proportion
calibration_observed_by = Observed by { $time } (Kaplan-Meier)
calibration_observed_column = Observed (95% interval)
calibration_figure = { $figure ->
    [calibrationIntercept] Intercept
    [calibrationSlope] Slope
    [brier] Brier
    [r2] R²
   *[bias] O − E
}
calibration_caption_amounts = The mean outcome against the mean prediction, in groups of about equal size by prediction, with 95% intervals. O − E is the mean outcome less the mean prediction.
calibration_caption_risks = Observed against predicted risk.{ $has_groups ->
    [yes] { " " }Points are groups of about equal size by predicted risk, with Wilson's 95% intervals.
   *[no] { "" }
} The slope is from logistic regression on the predicted log-odds, and the intercept is with the slope held at 1.
calibration_caption_horizon = Observed against predicted risk by the horizon.{ $has_groups ->
    [yes] { " " }Points are Kaplan-Meier risks in groups of about equal size by predicted risk, with 95% log-log intervals. A group in which no one was followed that long is left out.
   *[no] { "" }
} O − E is the Kaplan-Meier risk less the mean prediction. The slope is from Cox regression on log(−log(1 − risk)) up to the horizon. The Brier score has inverse-probability-of-censoring weights.
calibration_caption_smooth = { $is_weighted ->
    [yes] A smooth curve is a logistic regression, with those weights, on a restricted cubic spline of the predicted log-odds.
   *[no] A smooth curve is a logistic regression on a restricted cubic spline of the predicted log-odds.
}
calibration_caption_histogram = The bars show where the predictions lie.

## The decision curve

decision_curve_title = Decision curve
decision_curve_better = Acting on the model beats acting on everyone or no one at some thresholds from { $from } to { $to }.
decision_curve_no_better = Acting on the model is no better than acting on everyone or no one.
decision_curve_x = Threshold of risk for treating
decision_curve_y = Net benefit
decision_curve_everyone = Treat all
decision_curve_no_one = Treat none
decision_curve_model = Model, with 95% band
decision_curve_threshold = Threshold
decision_curve_model_column = By the model
decision_curve_caption = The net benefit of treating those whose predicted risk reaches each threshold: true positives per patient, less false positives weighted by the threshold's odds.
decision_curve_caption_horizon = The risk of those treated is their Kaplan-Meier estimate. A curve stops where none of them was followed to the horizon.
decision_curve_caption_band = The band is a pointwise 95% interval, by the normal approximation.

## At the threshold

at_threshold_title = At the threshold
at_threshold_heading = Flagging patients at { $threshold } or more
at_threshold_withheld = These figures are withheld: one of them would count under ten patients.
