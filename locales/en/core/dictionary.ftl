## A data dictionary

dictionary_variables = { $count ->
        [one] { $count } variable
       *[other] { $count } variables
    }
dictionary_no_variables = It describes no variables. A data dictionary has a line for each variable: its name, and then its label, unit or codes.
dictionary_unread_kind = This kind of file cannot be read as a data dictionary. Save it as CSV or xlsx, or paste its cells.

## What was not used

dictionary_other_sheets = These sheets of the dictionary were not used: { $names }.
dictionary_unread_columns = These columns of the dictionary were not used: { $names }.
dictionary_unread_line = Line { $line } of the dictionary was not used: { $text }.
dictionary_more_unread_lines = { $count ->
        [one] One more line of the dictionary was not used.
       *[other] { $count } more lines of the dictionary were not used.
    }
dictionary_no_features = { $count ->
        [one] One variable of the dictionary is not an input of this model: { $names }.
       *[other] { $count } variables of the dictionary are not inputs of this model: { $names }.
    }
dictionary_lacks = The dictionary has no line for { $names }.
dictionary_near_name = If the dictionary's { $near } is the model's { $name }, give it that name in the dictionary.
dictionary_several_dropped = The columns of { $name } were not made one field, since more than one of its codes has no column: { $codes }.
dictionary_stray_columns = The columns of { $name } were not made one field, since the dictionary has no code for { $columns }.

## About one variable

dictionary_evidence = From line { $line } of the dictionary.
dictionary_notes = It notes: { $notes }.
dictionary_not_understood = This in the dictionary was not understood, and is not used: { $text }.
dictionary_two_units = The dictionary gives it two units, { $units }, so neither is used.
dictionary_two_ranges = The dictionary gives it two ranges. The first is used.
dictionary_two_labels = The dictionary gives the code { $code } two meanings, so no code is used.
dictionary_range_backwards = Its range in the dictionary runs backwards, and is not used.
dictionary_one_end = A range with only one end is not used.
dictionary_unnamed_range = The dictionary does not say which range it gives for { $names }. It is taken as the possible range: check that it is not the normal one.
dictionary_identifier = The dictionary marks it as an identifier. Check that the model should use it.
dictionary_outcome_as_input = The dictionary calls it the outcome, but the model takes it as an input.
dictionary_missing = The dictionary has a code for a missing value: { $codes }. It is read as a gap only if you say that it was one in training.
dictionary_missing_learned = The dictionary has a code for a missing value, which the model learned as a category of its own: { $codes }.
dictionary_unknown_codes = The model has no category for these codes of the dictionary: { $codes }.
dictionary_unnamed_categories = The dictionary has no code for these categories of the model: { $names }.
dictionary_unconfirmed_codes = The model's file does not show whether these are its categories, so they are not used: { $codes }.
dictionary_unnumbered_codes = The model takes a number here, and the dictionary does not say which number stands for each of { $codes }.
dictionary_not_yes_or_no = The dictionary calls it a yes or no, but the model tells more than two values apart.
dictionary_scale = The dictionary names only some of its values, so it stays a number: { $codes }.
dictionary_codes_from_one = The dictionary's codes count from 1, but the model's count from 0, so they are not used.
