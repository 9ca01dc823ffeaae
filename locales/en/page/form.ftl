## The clinician's form

form_title = Values
form_undo = Undo edits
# A floating link to the form, on a phone.
form_way_in = Edit values
form_hint_gaps = Leave a value empty if it was not measured.
form_hint_all_needed = This model needs every value.
form_hint_unit = A unit such as { $unit } may follow a number.
form_search = Find among { $count } measures
form_more = Search to reach the other { $count }.
form_worked_out = Worked out from { $sources }
form_or_sources = Or give { $sources }
form_not_in_file = Not read from the file.
form_not_measured = It was not measured

## Inside an empty field, which has room for about ten letters

form_unknown = Unknown
form_needed = Needed
# The last choice of a list that has 0 and 1.
form_another_number = Another number…

## In place of the result. $labels is a list of fields, which may end with form_others

form_withheld = { $count ->
    [one] Withheld until the value of { $labels } is put right.
   *[other] Withheld until the values of { $labels } are put right.
}
form_no_result_yet = No result yet.
form_still_needed = Still needed: { $labels }.
form_more_needed = { $given } of { $count } values filled in.
form_others = { $count } others
form_go_check = Check { $label }
form_go_enter = Enter { $label }

## The result in brief, above the form

form_live_unfinished = No result yet
form_live_none = No result
form_live_why = See why
form_live_updating = Out of date: updating…

## What if. $now and $figure are results, such as 32%

what_if_unchanged = { $now } now.
what_if_invitation = Change a value to see the effect.
what_if_add = Add
what_if_remove = Stop varying { $label }
what_if_tried = From { $now } to { $figure }
what_if_keep_plan = Keep it
what_if_plan_kept = Kept
what_if_adjust = Adjust the values
threshold_usual = Use the usual threshold
