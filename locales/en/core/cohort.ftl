## Shared by a cohort's methods. `$sample` is `cohort_sample` or `cohort_all`, and `$margin` one of the margins.

cohort_sample = a sample of { $sample } of the { patients }
cohort_all = all { patients }
cohort_margin_log_odds = log-odds
cohort_margin_log_hazard = log hazard
cohort_margin_log = log scale
cohort_margin_probability = probability
cohort_margin_score = the model's score
cohort_fitted_on = Fitted to the model's predictions on two thirds of { $sample }, and tested on the other { patients }.
cohort_groups = { $count } { $count ->
    [one] group
   *[other] groups
}

## Charts and tables. `$subject` is what is predicted, or `cohort_against`.

cohort_chart_title = { $title }: { $subject }
cohort_chart_subject = This is about the { $subject }.
cohort_against = { $predicted }, against the { $columns }
cohort_dot = { $patient }: { $feature }, { $value }
cohort_named_value = { $name }: { $value }
cohort_feature = Feature
cohort_patients = Patients
cohort_average = Average { noun }
cohort_predicted = Predicted { noun }
estimate_with_interval = { $value } ({ $low } to { $high })
ranking_name = Name
ranking_mention = { $name } { $value }
ranking_summary = { $title }. { $first }.

## Counts, and what stands for those that an audience may not see

count_rows = { $count } { $count ->
    [one] row
   *[other] rows
}
count_under = under { $fewest }
count_few_patients = under { $fewest } patients
count_few_rows = under { $fewest } rows
count_withheld = withheld

## Outcomes

cohort_outcome_column = column { $outcomes }
cohort_outcome_columns = columns { $outcomes } and { $times }
cohort_outcomes_withheld = Under { $fewest } patients had one of the outcomes, so figures that rest on outcomes are withheld.
audit_needs_outcomes = This needs the patients' outcomes.
audit_needs_patients = This needs at least { $fewest } patients.
audit_no_known_outcome = No patient's outcome is known.
audit_needs_times = A survival model needs each patient's time, and an outcome of 0 or 1.
audit_needs_binary_outcomes = Each outcome must be 0 or 1.

## Figures of performance

figure_name = { $figure ->
    [auroc] AUROC
    [cIndex] C-index
    [averagePrecision] Average precision
    [brier] Brier score
    [calibrationSlope] Calibration slope
    [calibrationIntercept] Calibration intercept
    [mae] Mean absolute error
    [rmse] Root mean squared error
    [r2] R²
    [sensitivity] Sensitivity
    [specificity] Specificity
    [ppv] Positive predictive value
    [npv] Negative predictive value
   *[bias] Observed less predicted
}
# Those of the last four go on from a percentage.
figure_meaning = { $figure ->
    [auroc] { 0.5 } is chance, 1 is perfect
    [cIndex] { 0.5 } is chance, 1 is perfect
    [averagePrecision] chance would give the outcome's rate
    [brier] lower is better
    [calibrationSlope] 1 is ideal; under 1, predictions are too extreme
    [calibrationIntercept] 0 is ideal; over 0, predictions are too low
    [mae] lower is better
    [rmse] lower is better
    [r2] 1 is perfect
   *[bias] 0 is ideal
    [sensitivity] of those with the outcome are flagged
    [specificity] of those without the outcome are not flagged
    [ppv] of those flagged have the outcome
    [npv] of those not flagged do not have the outcome
}

## The names of groups and periods

division_over = { $is_date ->
    [yes] after { $edge }
   *[no] over { $edge }
}
division_up_to = up to { $edge }
division_run = { $first } to { $last }
division_numbered = { $is_band ->
    [yes] band { $number }
   *[no] group { $number }
}
division_half = { $is_first ->
    [yes] (first half)
   *[no] (second half)
}
division_one_value = That column has only one value, so it gives no two periods.
division_unordered = That column's labels have no order. Choose one of dates, numbers or two labels.
