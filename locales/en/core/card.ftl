## Why a model card is refused. Keys such as outcome.class and trackRecord are not translated

# $reason is one of the clauses below. The editor shows it alone, beside its cell.
card_unusable = The model card cannot be used: { $reason }
# It is the $hint of the messages below, and is empty when no name is near.
card_hint = { " " }(did you mean { $near }?)

card_not_json = { $cause ->
        [end] it is not valid JSON: it stops at line { $line }, with a bracket or a quotation mark still open.
        [comma] it is not valid JSON: remove the comma before line { $line }, column { $column }.
       *[other] it is not valid JSON at line { $line }, column { $column }. Look there for a missing comma, bracket or double quotation mark.
    }
card_wrong_value = { $wanted ->
        [range] { $subject } needs two numbers: the lowest, then the highest.
        [number] { $subject } must be a number.
        [whole] { $subject } must be a whole number, and not negative.
        [text] { $subject } must be text, in double quotation marks.
        [truth] { $subject } must be true or false, with no quotation marks.
        [list] { $subject } must be a list, in square brackets.
        [rules] { $subject } must be a list of rules, each in curly brackets: { "[{\"require\": \"sbp > dbp\"}]" }.
        [category] { $subject } must give its label in curly brackets: { "{\"label\": \"Male\"}" }.
        [keys] { $subject } must have keys and their values, in curly brackets.
       *[other] { $subject } must be text, a number, true or false.
    }
card_unknown_choice = { $subject } is { $word }, but must be { $choices }.
card_missing_key = { $subject } needs a value for { $key }.
card_repeated_key = the key { $key } is given twice in one place.
# These are the $subject. $key is the card's own, and $path is the same in quotation marks.
card_subject = { $key ->
        [outcome_possible] the possible range of the outcome
        [thresholds_value] a threshold
        [baseline_horizon] the baseline's horizon
       *[other] the card's { $path }
    }
card_subject_feature = the entry for { $name }
card_subject_of_feature = { $key ->
        [possible] the possible range of { $name }
        [normal] the normal range of { $name }
        [error] the measurement error of { $name }
        [reference] the reference value of { $name }
        [staleAfterDays] the number of days after which { $name } is stale
       *[other] the { $path } of { $name }
    }
card_newer_format = the card's format, { $format }, needs a newer Bedside.
card_no_format = it must have "format": { $format }.
card_unknown_key = { $is_of_feature ->
        [yes] feature { $name } has an unknown key, { $key }{ $hint }.
       *[no] the card has an unknown key, { $key }{ $hint }.
    }
card_threshold_without_value = a threshold has no value.
card_threshold_not_a_probability = a threshold on a probability runs from 0 to 1: write 0.1 for 10%.
card_outcome_range_backwards = the possible range of the outcome runs backwards: give the lowest value first.
card_unsound_baseline = the baseline needs ascending times, and for each a survival that falls from 1 towards 0.
card_unlisted_horizon = the baseline's horizon is not one of its times.
card_needless_baseline = the card has a baseline curve, but this model does not give a hazard ratio.
card_second_baseline = the card has a baseline curve, but this model has curves of its own. Keep only the baseline's unit and horizon.
card_horizon_not_positive = the baseline's horizon must be above 0.
card_horizon_past_follow_up = the baseline's horizon is past follow-up, which ends at { $last }.
card_unsound_track_record = each band of its trackRecord needs "from" below "to", some patients, and no more events than patients.
card_translates_unknown = the card translates { $name }, which is not among its features{ $hint }.

card_range_backwards = { card_subject_range } runs backwards: give the lowest value first.
card_subject_range = { $key ->
        [normal] the normal range of { $name }
       *[possible] the possible range of { $name }
    }
card_unknown_analyte = feature { $name } has an unknown analyte; the known ones are { $known }.
card_wrong_loinc = feature { $name } has { $code } as a LOINC code; one is written as 2160-0.
card_negative_error = feature { $name } has a negative error.
card_unsound_one_hot = feature { $name } needs two or more oneHot categories, of which at most one has no column.
card_unknown_feature = feature { $name } is not in this model{ $hint }.
card_not_a_one_hot_column = feature { $name } is not a column of 0 and 1.
card_described_twice = feature { $name } is described twice.
card_group_name_taken = feature { $name } is the name of both a group and another input.
card_unknown_category = feature { $name } has no category { $category }{ $hint }.
card_category_not_a_number = feature { $name } has no category { $category }: the model takes numbers here.
card_codes_from_one = feature { $name } has codes that count from 1, but the model's count from 0: take 1 from each, or list 0 too.

## Remarks on a card that can be used

card_unknown_unit = { $is_of_feature ->
        [yes] the unit of { $name }, { $unit }, is not one that Bedside knows{ $hint }.
       *[no] the unit { $unit } is not one that Bedside knows{ $hint }.
    } It is shown as written, and no other unit converts to it.
card_unknown_column = the cohort has no column { $name }{ $hint }.
card_other_columns = Besides the model's inputs, it has { $names }.
card_normal_impossible = the normal range of { $name } is outside its possible range. Check that both are in its unit.

## Which class is the outcome

card_needs_class = No card says which of the model's classes is the outcome: { $classes }. Set outcome.class in the card.
card_needless_class = the card has an outcome.class, but this model does not predict a class.
card_unknown_class = the card's outcome.class, { $class }, is not one of the model's classes: { $classes }.
card_numbered_classes = The file keeps no names: give the number that the class had in training. Libraries number names in alphabetical order, so Died is 0 beside Survived.

## Naming the features of a model whose file has no names

schema_already_named = This model already names its features, so columns are matched by name.
schema_wrong_name_count = The model has { $wanted } features, but { $given } column names were given.
schema_blank_name = Every feature needs a column. Choose one for each.
schema_repeated_name = Column { $name } is given twice. Choose a different one for each feature.
card_impossible_reference = the card's reference for { $name } is { $value }, which it cannot be. Give a number, or one of its categories.
card_unsound_deviation = the card gives { $name } a standard deviation that is not above zero.
