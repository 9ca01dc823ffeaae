## The author's three steps

step_all = The author's steps
step_number = { $number }
step_outcome = What does it predict?
step_inputs = Check the inputs
step_hand_over = Check and hand over
step_to_confirm = { $count } to confirm
step_questions = { $questions ->
    [one] { $questions } question
   *[other] { $questions } questions
}
step_drafting = Drafting the card…
step_continue = Continue
step_confirm = Confirm and continue
step_confirm_rest = Confirm the rest and continue
step_invitation = Is this your model?
step_invitation_button = Describe it in three steps

## What it predicts

outcome_about = { $hasCohort ->
    [yes] What has a dashed edge is proposed, from the model and the cohort. Change what is wrong, and then confirm.
   *[no] What has a dashed edge is proposed. Open a reference cohort above, and more of this will be filled in.
}
outcome_which = The outcome
outcome_share = { $share } of the cohort
outcome_meaning = “{ $word }” means “{ $meaning }”.
outcome_other_class = The name and words below were written for “{ $class }”. Check them, and whether it is good or bad.
outcome_no_class = None in particular
outcome_name = Its name
outcome_name_hint = For a clinician, and in a patient's words.
outcome_period = The period
outcome_period_hint = Leave it empty for a diagnosis.
outcome_adverse = Good or bad
outcome_adverse_hint = It sets the colours, and which way suggestions point.
outcome_thresholds = Thresholds
outcome_thresholds_hint = Optional: where a decision changes.
outcome_rarer = Rarer settings
outcome_rarer_hint = The patient's view, your predictions, a scaler

## The table of inputs

inputs_about = { $hasCohort ->
    [yes] What has a dashed edge is proposed, and changes no result until you confirm it. Open a row for more.
   *[no] What has a dashed edge is proposed, and changes no result until you confirm it. A reference cohort would show the units.
}
inputs_column = In the model
inputs_name = Name
inputs_unit = Unit
inputs_values = Possible values
inputs_evidence = Evidence
inputs_state = State
# A cell's name: "Unit: crea".
inputs_of = { $title }: { $name }
inputs_code = { $code } = { $label }
inputs_name_categories = Name its categories
inputs_unsure = Unsure.
inputs_unknown = { $isUnnamed ->
    [yes] Not recognised: type its name.
   *[no] Not recognised.
}
inputs_blank = (blank)
inputs_confirm = Confirm
inputs_confirm_one = Confirm { $name }
inputs_confirmed = In the card
inputs_decline = Decline what is proposed for { $name }
inputs_restore = { $count ->
    [one] Bring back the declined proposal
   *[other] Bring back the { $count } declined proposals
}
inputs_by_formula = Worked out as { $formula }.
inputs_transformed = The model takes its { transform_name }.
inputs_grouped = { $count ->
    [one] One field for a column of 0 and 1.
   *[other] One field for { $count } columns of 0 and 1.
}
inputs_old_unit = Its ranges and codes were given for { $unit }, and have not been converted.
inputs_propose_again = Propose them again
inputs_stale = A translation is out of use, because its original has changed.
inputs_show_stale = Check the translation
inputs_only_doubted = Only those to check ({ $count })
inputs_shown = { $count ->
    [0] No input matches.
   *[other] Rows { $first } to { $last } of { $count }
}
inputs_previous = Previous rows
inputs_next = Next rows
offer_keep_apart = Keep the columns apart
offer_dropped = Category of { $name } that has no column. Renaming it makes the group.
offer_leave = Leave it as it is
transform_name = { $transform ->
   *[log] natural logarithm
    [log10] logarithm to base 10
    [log2] logarithm to base 2
    [log1p] natural logarithm, after adding 1
    [sqrt] square root
}

## An open row

details_values = Its values
details_patient = For a patient
details_results = In a result
details_records = Reading it from a record
details_transform = The model takes
details_as_entered = The value as it is entered
details_transform_choice = Its { transform_name }
details_formula = Worked out from others
details_formula_example = weight / (height / 100)^2
details_add_code = Add a code
details_remove_code = Remove the code { $category }
details_start_again = Start this row again

## Groups of columns

group_columns = Group columns
group_find = Find a column
group_which = Which columns of 0 and 1 are the categories of one variable?
group_show_all = Show the other columns too
group_name = The group's name
group_name_default = What their names share
group_dropped_hint = If one category was dropped in training, name it: a patient who is in it has 0 in every column.
group_make = Make the group
group_undo = Undo the group
group_category_of = Category of { $column }
group_no_column = has no column

## A data dictionary

dictionary_file = Data dictionary
dictionary_paste = Paste a dictionary
dictionary_paste_hint = Cells from a spreadsheet, with their headings: a line for each variable, with its label, unit or codes.
dictionary_use = Use these cells
dictionary_other_names = The dictionary says: { $names }.
dictionary_use_names = Use its words
dictionary_other_unit = The dictionary gives another unit, { $unit }.
dictionary_renames = It has other words than the card for { $count } inputs.
dictionary_use_all_names = Use its words for them all
dictionary_pasted_name = Pasted cells
dictionary_in_use = The table draws on { $name }: { $summary }.

## Rules across fields

rules_title = Rules across fields
rules_about = A patient whose values break one gets no result, and is told why.
rules_add = Add a rule
rules_left = The value of
rules_relation = must be
rules_right = that of
rules_above = above
rules_at_least = at least
rules_below = below
rules_at_most = at most
rules_use = Use this rule
rules_hint = You can then rewrite it as any condition on the inputs.
rules_rule = Rule { $number }
rules_message = What to say if it is broken
rules_remove = Remove rule { $number }
