## What a cohort or a model shows of a feature

draft_range_seen = { $low } to { $high } in the cohort
draft_splits_seen = The model splits it from { $low } to { $high }
# These three start the sentences that have a $middle.
draft_median = Median { $value }
draft_median_above_zero = Median { $value } without the zeros
draft_middle_of_model = About { $value } in the model

## Why an entry is proposed

draft_by_name = From its name.
draft_ambiguous = Its name can mean more than one thing.
draft_ambiguous_fits = Its name can mean more than one thing. Its values fit { $label }.
draft_by_categories = From its name and its categories.
draft_so_unit = { $middle }, so { $unit }.
draft_values_fit = { $middle }, which fits.
draft_unit_in_name = Its name says { $unit }.
draft_unit_open = { $middle }, which does not settle the unit.
draft_unit_open_young = { $middle }, which does not settle the unit, since the patients may be children.
draft_no_values = No values show its unit. A cohort might.
draft_age_at = An adult's age, so years.
draft_zero_and_one = Only 0 and 1, so no and yes.
draft_sex_in_name = Its name says that 1 is { $sex }.
draft_two_codes = It is { $low } or { $high }, and nothing says which is which.
draft_codes_unseen = Nothing shows its codes.
draft_words_for_numbers = The cohort has words, and the model takes numbers.
draft_pure_number = no unit, or a fraction

## What the author should look at

draft_rescaled = Its values look standardised or rescaled, so no unit is proposed.
draft_named_rescaled = Its name says that it is logged or rescaled, so no unit is proposed.
draft_all_rescaled = Nearly all the values look standardised or rescaled. Open the scaler too, so that a clinician can enter them as measured.
draft_only_codes = It has only { $codes }, so it is a code and not the measurement. Say what each means.
draft_no_unit_fits = { $middle }, which fits none of its usual units.
draft_not_an_amount = It has categories, so no unit is proposed.
draft_not_a_category = Its name is a category's, but its values are not codes.
draft_not_a_flag = Its name is of a yes or no, but it has other values.
draft_name_the_codes = Nothing says what its codes mean. Give each a label.
draft_name_dropped = One category has no column. Give it a label.
draft_dropped_guessed = One category has no column. It is labelled { $label }, which is a guess.
draft_other_unit = { $middle }, which looks like { $other } and not { $own }.
draft_unit_misfit = { $middle }, which does not fit { $own }.
draft_unread_words = The cohort has { $words } where the model takes a number.
draft_marker_left_out = { $count ->
        [one] 1 patient has { $value }, which probably stands for a gap. The range leaves that patient out.
       *[other] { $count } patients have { $value }, which probably stands for a gap. The range leaves them out.
    }
draft_marker_kept = { $count ->
        [one] 1 patient has
       *[other] { $count } patients have
    } { $value }, which probably stands for a gap. It is allowed, since the model may have learned it.
draft_outside = { $count ->
        [one] 1 patient is
       *[other] { $count } patients are
    } outside { $low } to { $high }, { $has_range ->
        [yes] and will be left out.
       *[no] so no range is proposed.
    }
draft_dictionary_range = { $count ->
        [one] 1 patient is
       *[other] { $count } patients are
    } outside the dictionary's range of { $low } to { $high }, so it is not used.
draft_dictionary_normal = The dictionary's range of { $low } to { $high } is about the normal one, so it does not limit what is possible.
draft_ask_missing_codes = The dictionary has codes for a missing value: { $codes }. What was the model given for them in training?
draft_choice_gaps = Gaps, so read these codes as gaps
draft_choice_codes = The codes themselves, or I do not know
draft_dictionary_codes = The cohort has values that the dictionary lacks, such as { $codes }, so its codes are not used.
draft_cohort_unread = The cohort could not be read for this model, so the proposals come from the model alone.

## Questions

draft_ask_measure = What is { $name }?
draft_ask_unit = In which unit was { $name } trained?
draft_ask_codes = How is { $name } coded?
draft_choice_none = None of these
draft_choice_within = { $label } ({ $within })
draft_code_means = { $code } is { $word }

## One-hot groups

draft_group_spelled = The cohort's { $column } has these categories.
draft_group_exclusive = No patient has more than one of these.
draft_group_by_name = Their names start alike.
draft_group_mended = The cohort has a category with no column.
draft_ask_group = Are { $names } the categories of one variable?
draft_choice_group = Yes: a patient has only one
draft_choice_apart = No: keep them apart

## Derived inputs and rules

draft_formula_seen = In the cohort it is { $formula }.
draft_log_in_name = Its name says that it is transformed.
draft_log_of_column = In the cohort it follows from { $column }.
draft_log_undone = Undoing the transform gives round numbers.
draft_ask_transform = To enter { $name } as measured: how was { $column } made from it?
draft_transform = { $name ->
        [log10] Logarithm to base 10
        [log2] Logarithm to base 2
        [log1p] Natural logarithm of 1 more
        [sqrt] Square root
       *[log] Natural logarithm
    }
draft_ask_body_mass_index = Should body mass index be worked out from weight and height?
draft_choice_from = Yes, from { $mass } and { $length }
draft_choice_as_it_is = Enter it as it is
draft_rule_by_name = It is true of any patient.
draft_rule_holds = It is true of every patient in the cohort.
draft_rule_broken = { $count ->
        [one] 1 patient in the cohort breaks it,
       *[other] { $count } patients in the cohort break it,
    } and will be left out.

## The outcome

draft_column_in_model = The model's file names { $column }.
draft_column_in_dictionary = The dictionary calls { $column } the outcome.
draft_column_by_name = The name and values of { $column } fit.
draft_ask_outcome_column = Which of the cohort's columns is the outcome?
draft_ask_time_column = Which of the cohort's columns is the time of the outcome or of the last follow-up?
draft_ask_time_unit = In which unit are the model's times?
draft_so_days = Times run to about { $last }, so days.
draft_last_time = Times run to about { $last }.
draft_ask_class_word = Which value of { $column } is the model's class { $class }?
draft_ask_event_word = Which value of { $column } means that the outcome happened?
draft_event_in_model = The model was trained with { $event } as the event.
draft_class_by_name = The class { $class } names an outcome.
draft_ask_class = Which class is the outcome?
draft_ask_class_of = Which class means { $event }?
draft_with_share = { $name } ({ $share }% of the cohort)
draft_listed_outcome = The dictionary calls its column { $label }. Check that the words say the same.
draft_words_from = From the name { $name }.

## Names that a draft proposes. They become the text of the author's card.

# The category of a one-hot group that has no column.
draft_unnamed_category = none of these
# For a one-hot group whose own name is taken.
draft_group_name = { $name } category
draft_title = Predicting { $outcome }{ $has_period ->
        [yes] {" "}within { $period }
       *[no] {""}
    }
