hand_over_about = { $hasPatient ->
    [yes] One file that works with no network. Try it here with an invented patient. The clinic starts from an empty form.
   *[no] One file that works with no network. Try it here: type a patient whose answer you know.
}
hand_over_holds = What the file holds
hand_over_contents = { $cohort ->
    [withOutcomes] The model's internal form with the names of its categories, the card, and a self-test. Also { $count } invented patients who resemble the cohort, and any validation figures.
    [plain] The model's internal form with the names of its categories, the card, and a self-test. Also { $count } invented patients who resemble the cohort.
   *[none] The model's internal form with the names of its categories, the card, and a self-test.
}
hand_over_left_out = It leaves out your model file, the cohort's file, and the patient on screen.
hand_over_no_guarantee = This is not a formal privacy guarantee. Anyone with the file has the model, and any model can give away something of its training data.
hand_over_no_card = With no model card, it will have no labels or units.
hand_over_no_time_unit = Its readers will not know whether its times are days, months or years.
hand_over_no_cohort = With no reference cohort, it will have no comparison group, and rare categories cannot be counted.
hand_over_no_outcomes = With no outcomes from a cohort, nothing has checked the model's calibration.
hand_over_stopped = This model cannot be handed over yet.
hand_over_card_misfit = An edit to the card does not fit. Mend it, or undo it.
hand_over_disclosures = What it shows of single patients
hand_over_no_disclosures = Bedside found no stored rows, small leaves, identifiers or extremes in this model.
hand_over_disclosure = { $message }.
hand_over_consent = Hand it over although the model holds what is listed. The facts label will say so.
hand_over_save = Save the hand-over page
hand_over_saved = The page is saved. Its facts label says…

## Loose ends

hand_over_show = Show me
hand_over_unconfirmed = { $count ->
    [one] One proposal is not confirmed, so the page leaves it out.
   *[other] { $count } proposals are not confirmed, so the page leaves them out.
}
hand_over_confirm = Confirm all
hand_over_unanswered = { $count ->
    [one] One question has no answer yet.
   *[other] { $count } questions have no answers yet.
}
hand_over_no_outcome = The outcome has no name, so the page cannot say what it predicts, and has no view for patients.
hand_over_no_units = The page will ask for these with no unit or range: { $names }.
hand_over_bare_codes = The page will show these as numbers with no names: { $names }.
hand_over_only_score = The page will give a score, and no risk, until the model is recalibrated.
hand_over_stale = { $count ->
    [one] One translation is left out, because its original has changed.
   *[other] { $count } translations are left out, because their originals have changed.
}

## The checks

hand_over_agreement = Does it match your own predictions?
hand_over_agrees = { $count ->
    [one] Yes, for the one patient who was compared.
   *[other] Yes, for all { $count } patients who were compared.
}
hand_over_disagrees = No, so every result is withheld.
hand_over_no_predictions = Not checked. Add what your own code predicts to the cohort, as a column called “prediction”.
hand_over_performance = How well does it work on the cohort?
hand_over_no_figures = There are no figures until the outcomes can be read.
hand_over_patients = Over { $count } patients, with 95% intervals.
hand_over_all_figures = See all the figures
hand_over_figure = { $figure ->
   *[auroc] AUROC
    [cIndex] C-index
    [calibrationSlope] Calibration slope
    [calibrationIntercept] Calibration intercept
    [mae] Mean absolute error
    [r2] R²
}
# $time is a horizon, such as "5 years".
hand_over_figure_at = { hand_over_figure } at { $time }
hand_over_ideal = { $figure ->
   *[auroc] { $chance } is chance
    [cIndex] { $chance } is chance
    [calibrationSlope] 1 is ideal
    [calibrationIntercept] 0 is ideal
    [mae] lower is better
    [r2] 1 is perfect
}
hand_over_interval = { $low } to { $high }
hand_over_disclosed = What does the file disclose?

## The preview

hand_over_preview = The clinic's page
hand_over_making = Making the preview…
hand_over_no_preview = There is no preview until the model can be handed over.
hand_over_invented_patient = Invented patient
