## What a hand-over page would hold of single patients. Each is a noun phrase: an item of a list,
## and the $holding of label_consented. $names are features, and $count is a number of patients.

disclosure_stored_rows = real patients' rows: the model's support vectors or nearest neighbours
disclosure_donor_rows = real patients' rows, from which the model fills in missing values: their { $names }
disclosure_quantiles = real patients' values of { $names }, each column sorted on its own, in a quantile transform
disclosure_mean_outcomes = the mean outcome in each category of { $names }, however few patients it had
disclosure_identifiers = what look like patients' identifiers: the categories of { $names }
disclosure_record_numbers = what look like patients' identifiers: the name or values of { $names }
disclosure_identifying_text = what looks like a record number or a file's path, in the card's text or the model's notes
disclosure_small_leaves = tree leaves that rest on as few as { patients }, which can show a patient's outcome and roughly their values
disclosure_light_leaves = tree leaves that may rest on under ten patients: the model's file gives their weights, and some are that small
disclosure_uncounted_leaves = tree leaves that may rest on under ten patients: the model's file does not count the patients in each
disclosure_small_counts = statistics of the outcome or of frequency that rest on as few as { patients }, for values of { $names }
disclosure_small_bins = bins of { $names } that may rest on under ten patients, which can show a patient's outcome and roughly their values
disclosure_calibration_steps = an isotonic calibration curve, whose corners are single patients' scores and whose steps may rest on under ten patients
disclosure_baseline_steps = a baseline curve so detailed that its steps may be single patients' events
disclosure_rare_categories = categories of { $names } that under ten of the cohort have, with what the model learned of them
disclosure_rare_flags = what the model learned of { $names }, where under ten of the cohort differ from the rest
disclosure_infrequent_categories = the names of categories of { $names } that under ten patients may have had
disclosure_extremes = the most extreme training values of { $names }, in a scaler or a spline
disclosure_unexplained_scale = a scale for { $names } that may show the most extreme training values
disclosure_cohort_range = the cohort's lowest and highest values of { $names }, as a range in the card
disclosure_needs_consent = This page would hold something of single patients. It is made only if you allow all that is listed.

## How a cohort shows that a model is unfit

misfit_subject = { $has_output ->
    [yes] For { $output }, the model
   *[no] The model
}
misfit_level = { misfit_subject } is grossly miscalibrated in this cohort: its mean risk is { $predicted }, but { $observed } had the outcome.
misfit_amount = { misfit_subject } is grossly miscalibrated in this cohort: its mean prediction is { $predicted }, but the mean outcome is { $observed }.
misfit_spread = { misfit_subject } is grossly miscalibrated in this cohort: its high predictions are far too high, and its low ones far too low.
misfit_times = { misfit_subject } is grossly miscalibrated in this cohort: its times are over three times too long or too short.
misfit_reversed = { misfit_subject } ranks this cohort backwards, so it is grossly miscalibrated: its concordance is { $concordance }, where chance gives { $chance }.
misfit_no_ranking = { misfit_subject } gives a score that ranks this cohort no better than chance: its concordance is { $concordance }.
misfit_advice = Check that no scaler is missing, and that the units, the outcome's column and its class are those of training.
misfit_recalibrate = If they are, recalibrate the model on this cohort: in the Cohort view, under “Does it work here?”, or with bedside card --recalibrate.

## What stops a hand-over

# "It" is the model.
obstacle_not_handed_over = It is not handed over.
obstacle_trees_unchosen = Training stopped early, and the file does not show whether to use the best { $best } trees or all { $all }. Choose which before handing it over: on the page, with the option trees, or with --trees.
synthetic_too_few = A synthetic group needs a cohort of at least { patients }, or it would be too like them.
synthetic_too_rare = Every value of { $feature } is too rare in this cohort to hand over. Use a larger cohort, or none.
synthetic_no_result = Patients like this cohort's would get no result. { $reason }
synthetic_no_match = No group could be invented that both matches this cohort and copies none of its patients. Use a larger cohort, or none.

## A hand-over page's facts label

label_consented = With its author's consent, this page holds { $holding }.
label_scale_confirmed = This model looked as if it had been trained on values of another scale. Its author confirmed that it was not.
label_no_outcomes = No outcomes came with the author's cohort, so it did not check the model's calibration.
label_validation = On the author's cohort of { patients }, with 95% intervals: { $figures }.
label_figure = { $name } { $value } ({ $low } to { $high })
label_no_ranking = It ranked them no better than chance.
label_may_flatter = If the model was trained on them, these flatter it.
label_invented_group = The reference group is invented. Against the author's cohort, the bars of { $count } trial patients differed by { $usual } on average, and { $most } at most. This is not a formal privacy guarantee.
label_self_test_passed = On opening, this page passed a self-test of { $count } { $count ->
    [one] case
   *[other] cases
}.
label_self_test_failed = This page failed its self-test: it does not give the answers that it gave its author. Every result is withheld. Get a new copy.
