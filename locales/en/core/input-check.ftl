# "best", "all", "trees" and "--trees" are what a program writes, and are not translated.
check_model_unchosen = There is no result until one of the file's models is chosen.
check_trees_unchosen = Training stopped early, so choose which trees to use: best or all. A program chooses with trees or --trees.

## Gaps

check_blank = The record is blank: every column that the model uses is empty. Fill in its values.
check_too_many_gaps = { $missing } of the { $count } values are missing. Fill in more of them.
check_more_gaps_than_usual = { $missing } of the { $count } values are missing, where the cohort's patients rarely lack { $usual ->
    [0] any
   *[other] more than { $usual }
}. Fill in more of them.
check_gap_by_model_file = The value is missing, and the model's file shows no sign that any patient lacked it in training, so the model has not learned what a gap means. Fill it in.
check_gap_by_card = The value is missing, and the model card says that hardly any patient lacked it in training, so the model has not learned what a gap means. Fill it in.
check_gap_by_one_hot = The value is missing, and its one-hot columns have none for a missing value, so the model has not learned what a gap means. Fill it in.
check_gap_by_cohort = The value is missing, and hardly any patient of the cohort lacks it, so the model has not learned what a gap means. Fill it in.
check_gap_read_as_zero = The value is missing, and this model reads that as 0.

## A value that was typed

check_typed_ambiguous = This is ambiguous: its separator could mark decimals or thousands. Write { $whole } or { $decimal }.
check_typed_unit = The model does not say which unit it uses, so { $unit } cannot be converted. Type the number alone, in the unit that the model was made with.

## Markers, such as -999

check_marker = { $marker } is often written for a value that was not measured. Is it one here?
check_marker_is_gap = Yes, { $marker } means not measured
check_marker_is_number = No, give the model { $marker } as a number

## Unlikely values. $amount is a number with its unit

check_absurd = { $amount } is far beyond the values that this model was made for.
check_absurd_beside_span = { $amount } is far beyond the values that this model was made for, which mostly run from { $low } to { $high }.
check_absurd_advice = Correct it, or confirm that it is right.
check_absurd_scaler_advice = If it is an ordinary value, the model's scaler is missing. If not, correct it or confirm it.
check_absurd_confirm = { $value } is right
check_wrong_unit = { $amount } is far from any usual value, and probably in the wrong unit.
check_right_unit = If it is right, write { $unit } after it.
check_swapped = The systolic pressure, { $systolic }, is below the diastolic, { $diastolic }. The two are probably swapped. Correct them.
check_outside_cohort = { $is_invented ->
    [yes] { $amount } is outside the usual range, { $low } to { $high }.
   *[no] { $amount } is outside the cohort's range, { $low } to { $high }.
}
check_outside_study = { $amount } is outside the range that the model's study covered, { $low } to { $high }.
check_tied = The model uses the training patients who are most like this one, and some are equally alike. Which of them count changes the result, so the author's own program may give another.
check_unlike_cohort = Taken together, these values are unlike those of the cohort's patients, so the result is less sure.

## Another scale. $name is a feature that shows it well

check_unscaled = A scaler is probably missing: this model seems to have been trained on scaled values, near 0, and these are on another scale ({ $name } is { $value }). Add the scaler's file, or give its means and deviations in the model card.
check_scaled_already = These values seem to have been through a scaler ({ $name } is { $value }), but this model takes them on their own scale. Give the values as they were measured.
check_column_off_scale = A scaler is probably missing, or a unit differs: { $name } is about { $value } in these patients, and this model was made for values from about { $low } to { $high }. Check its unit. If that is right, add the scaler's file, or give its means and deviations in the model card.
check_scale_confirm = I know that it was trained on values like these

## Categories that the model's file leaves in doubt

check_unnamed_code = The model file shows no category with the code { $cell }, only codes from 0 to { $highest }. Correct it, or confirm that it occurred in training.
check_unnamed_label = The model file does not name the label { $cell }, and would score it like any that it never saw.
check_known_labels = It seems to know { $labels }.
check_unnamed_label_advice = Correct it, or confirm that the training data spelled it so.
check_category_confirm = { $cell } was a category in training
check_likely_category = { $cell } is not among the labels that the model file names, so it counts as "any other". Check its spelling.
check_codes = The codes of { $features } seem to count from 1, as in R, but the model counts its categories from 0. Where do this file's codes start?
check_places = The model's file has lost the labels of { $feature }, and knows only their places: 1 for the first, even if that was called 0. Does this file give places?
check_places_confirm = Yes, they are places, counting from 1
check_codes_from_one = At 1: take 1 from each
check_codes_from_zero = Where they did in training
check_label_owner = The model file has the category labels { $labels } without their column. They seem to be those of { $owner }, but they fit { $rival } too. If they are that column's, train the model again with every category column as an unordered pandas category.
check_label_owner_confirm = They are the labels of { $owner }
