## The editor

card_save = Save the card
card_edits_apply = What you type or confirm takes effect at once.
card_checking = Checking the edit…
card_unsaved = The card is in use, and not yet saved.
card_saved = The card is in use, and saved.
card_saved_without = { $count ->
    [one] The card is saved, without a proposal that you have not confirmed.
   *[other] The card is saved, without { $count } proposals that you have not confirmed.
}
card_undo = Take that back
card_is_proposed = Proposed, and not yet confirmed.
card_use_suggestion = Use { $suggestion }
card_in_language = { $label } ({ $language })
card_stale_translation = The original has changed, so “{ $text }” is no longer in the card.
card_still_right = It is still right
card_drop_translation = Leave it out
card_misfit = An edit does not fit, so the card cannot be saved or handed over. { $message }
card_misfit_elsewhere = An edit to the card does not fit, so results are from before it. { $message }
card_undo_misfit = Undo the edit
card_mend = Mend the card
card_unsaved_edits = Your edits to the model card
card_unsaved_class = The class that you chose as the outcome
card_unsaved_words = Your answers about what the outcomes' words mean, which the model card keeps
card_example = e.g. { $example }
card_one_a_line = one a line
card_not_stated = Not stated
card_no = No

## Columns that are the categories of one variable

card_group_as = Group as { $name }

## What the model predicts

card_language = Language that you write in
card_title = Title
card_title_example = Death after surgery
card_outcome = Outcome
card_outcome_example = Death
card_class = The model's class for it
card_horizon = Within
card_horizon_example = 6 months
card_adverse = { $isAmount ->
    [yes] For the patient, a higher value is
   *[no] For the patient, it is
}
card_bad = Bad
card_good = Good
card_outcome_column = Its column in a cohort
card_outcome_plain = A patient will…
card_outcome_plain_example = have heart disease
card_patient_view = A view for patients
card_offered = Offered
card_turned_off = Turned off
card_outcome_unit = Its unit
card_outcome_possible = Its possible values
card_threshold = { $inPercent ->
    [yes] Threshold { $number }, %
   *[no] Threshold { $number }
}
card_threshold_example = Discuss a statin
card_threshold_label = What it means
card_threshold_remove = Remove threshold { $number }
card_threshold_add = Add a decision threshold
card_baseline = Baseline curve, at a hazard ratio of 1
card_baseline_unit = Unit of time
card_baseline_horizon = Time to show first
card_time_column = Time's column in a cohort
card_baseline_times = Times
card_baseline_survival = Survival

## The facts label

card_facts = Facts for the label
card_facts_hint = Purpose, population, owner, warnings
card_purpose = Purpose
card_population = Trained on
card_validation = Validation
card_owner = Owner
card_version = Version
card_warnings = Warnings
card_no_warnings = None stated
card_this_page = This page
card_made_with = Made with
card_library = { $library }

## Each feature

card_find_feature = Find among { $count } inputs
card_plain = In everyday words
card_help = Help for a patient
card_group = Heading in the form
card_group_example = Kidney
card_keep_unit = Keep it as written
card_unkept_unit = A unit that you typed is not one that Bedside knows. Correct it, or keep it as written.
card_renamed_outcome = The title or the patient's words were written for “{ $name }”.
card_renamed_input = Its everyday words and the codes that find it in a record are those of “{ $name }”.
card_dropped = Category that has no column
card_none_dropped = None was dropped
card_kind = Kind
card_amount = An amount
card_yes_or_no = Yes (1) or no (0)
card_codes = Codes, each with a name
card_possible = Possible
card_normal = Normal
card_studied = In the study
card_lowest = lowest
card_highest = highest
card_range_end = { $label }, { $end }
card_error = Measurement error (SD)
card_analyte = Analyte, for converting
card_reference = Reference patient's value
card_missing = In training, it was
card_sometimes_missing = Sometimes missing
card_never_missing = Never missing
card_change = Can change
card_down = Down
card_up = Up
card_either = Either way
card_effect = As it rises, the prediction should
card_rise = Rise
card_fall = Fall
card_fhir_patient = From a FHIR Patient
card_age = Age
card_gender = Gender
card_stale = Stale after, in days
card_missing_codes = Codes that mean missing
card_synonyms = Other headers
card_loinc = LOINC codes
card_conditions = SNOMED or ICD
card_category = Category
card_category_label = Shown as
card_category_synonyms = Also written
card_category_codes = SNOMED CT or LOINC codes
