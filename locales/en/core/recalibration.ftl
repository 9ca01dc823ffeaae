## A card's recalibration, wherever its risks are shown

recalibration_brief = The model's own risk has been recalibrated, as its card says.
recalibration_brief_fitted = The model's own risk has been recalibrated to a cohort of { patients }.
recalibration_fitted = The model's risks are recalibrated to a cohort of { patients }, of whom { $events } had the outcome.
recalibration_by_horizon = Outcomes were counted within { $time }.
recalibration_line_odds = On the log-odds, the intercept is { $intercept } and the slope { $slope }.
recalibration_line_hazard = On the log cumulative hazard, the intercept is { $intercept } and the slope { $slope }.
recalibration_line_baseline = { $is_level ->
    [yes] The baseline is estimated afresh, and the hazard ratios stay as they were.
   *[no] The baseline is estimated afresh, and the log hazard ratios are multiplied by a slope of { $slope }.
}
recalibration_line_level = Every patient's hazard is multiplied by { $factor }.
recalibration_taken_as_exact = Intervals take the recalibration as exact.
recalibration_not_compared = That is before recalibration.
recalibration_bars_before = The score is the model's own. Recalibration then turns it into the risk at each end.
recalibration_ratios_before = They are the model's own, before recalibration.
recalibration_ratios_same = Recalibration has not changed them.
recalibration_ratios_powered = They are recalibrated: each is the model's own, raised to the power { $slope }.
recalibration_may_be_own = If the recalibration was fitted on these patients, its risks are bound to match them.
recalibration_is_own = The recalibration seems to have been fitted on these patients, so its risks are bound to match them.
recalibration_see_held_out = “Can its risks be corrected?”, below, judges it on held-out patients.
recalibration_label_held_out = The recalibration was fitted on them, so these figures are from { $folds } held-out folds.

## Why none is fitted

recalibration_needs_outcomes = To recalibrate, say which of the cohort's columns holds the outcome.
recalibration_needs_probability = Only a probability can be recalibrated, and this model does not give one.
recalibration_needs_baseline = This model gives no risk to recalibrate. Estimate a baseline for it first.
recalibration_many_classes = Recalibration is for one outcome against its absence. This multi-class or multi-label model gives { $count } probabilities, and they cannot be corrected one at a time.
recalibration_times_need_horizon = This model does not say by when its risk is. To recalibrate it on outcomes with times, give that horizon.
recalibration_few_events = { $is_timed ->
    [yes] There are too few events to recalibrate: at least { $fewest } patients must have had the outcome within follow-up.
   *[no] There are too few events to recalibrate: at least { $fewest } patients must have had the outcome, and { $fewest } must not.
}
recalibration_short_follow_up = This cohort's follow-up ends at { $last }, before the horizon, so it cannot give the risk by then.
recalibration_one_risk = No slope can be fitted, because the model gives every patient the same risk. Fit the intercept alone.
recalibration_separated = No slope can be fitted, because the model's risks separate those who had the outcome perfectly from those who did not. It may have been trained on these patients. Use other patients.
recalibration_reversed = The model was not recalibrated, because its slope here is { $slope }, which is not above 0: it ranks these patients backwards, or not at all. Check the outcome's column and class, and the units.
recalibration_no_fit = No recalibration fits these patients: the likelihood has no maximum.
recalibration_unstable = The recalibration cannot be judged on held-out patients, because with some of them left out it no longer fits. Leave the model as it is, or use a larger cohort.

## Why a card's is refused

card_recalibration = the card has a recalibration.
card_recalibration_slope = the recalibration's slope must be above 0.
card_recalibration_baseline = the recalibration's baseline needs the scale "logHazard", ascending times, and for each a cumulative hazard that never falls.
card_recalibration_needless_baseline = the recalibration has a baseline, which is only for a Cox model without strata.
card_recalibration_needs_class = the recalibration is of the outcome's log-odds, so it must say which class is the outcome, in outcome.class: { $classes }.
card_recalibration_other_model = the recalibration was fitted to another model, or to another file of this one. Take it out of the card, and recalibrate again. If the model is the same and was only saved again, delete recalibration.fittedOn.model from the card.
card_recalibration_other_class = the recalibration was fitted for the class { $class }, which this model does not predict.

## Judging it on a cohort

recalibration_title = Can its risks be corrected?
recalibration_hint = Recalibration to these patients
recalibration_needs_horizon = Recalibration is judged on the risk by a horizon. Choose one, and estimate a baseline first if the model has none.
recalibration_helps = Recalibrating helps
recalibration_leave = { $is_in_use ->
    [yes] The original is better left as it is
   *[no] Leave it as it is
}
recalibration_level_off = The model's own risks are too { $is_high ->
    [yes] high
   *[no] low
} for these patients.
recalibration_slope_off = { $is_extreme ->
    [yes] The model's own risks are too far apart: it overstates the differences between patients.
   *[no] The model's own risks are too close together: it understates the differences between patients.
}
recalibration_gains = { $is_sure ->
    [yes] Recalibrated, they are nearer to what happened to held-out patients.
   *[no] Recalibrated, they are nearer to what happened to held-out patients, though the gain in the Brier score could be chance.
}
recalibration_slope_idle = There is no sign that its slope is off, so correcting the level alone may do as well.
recalibration_not_needed = These patients do not show that the model's own risks are off by enough to matter.
recalibration_no_gain = But this recalibration does not mend that for held-out patients.
recalibration_no_before = The model gives no risk of its own by this time, so there is nothing to compare with.
recalibration_fit = The recalibration that is offered is fitted to all these patients.
recalibration_level_only = Its curves are not multiples of one baseline, so only their level is corrected.
recalibration_unsure = Under { $ample } patients had the rarer outcome, so the fit and the verdict are uncertain.
recalibration_certainties = A fitted slope may then bring the other risks too close together, so look at the plot.
recalibration_table = Calibration before and after
recalibration_before = Before
recalibration_after = After, held out
recalibration_before_column = Before (95% interval)
recalibration_after_column = After, held out (95% interval)
recalibration_brier_change = Change in the Brier score
recalibration_brier_change_meaning = below 0 is a gain
recalibration_chart = Recalibration
recalibration_chart_title = Calibration before and after recalibration
recalibration_held_out = The patients were divided into { $folds } folds, with events spread evenly. Each fold's risks after recalibration are from a fit to the others.
recalibration_guide = Recalibration moves the risks and keeps patients in the same order. Do it only on patients whom the model was not trained on, and who are like those that it will be used for.
recalibration_thresholds = The card's thresholds then apply to the recalibrated risk.
