## The headline

result_title = Result
result_typed = Typed values
# After the patient's name, when a value was typed over the record's.
result_edited = edited
result_stale = Out of date: updating…
result_no_patient = Choose a patient record, or type the patient's values into the form.
result_withheld = Withheld until the problem below is put right.
# Over the patient's mark on the scale.
result_this_patient = This patient
result_reasons = Main reasons
result_reasons_estimated = Reasons (estimated)
# Over "raises risk" and "lowers risk", on the heading's line.
result_against_average = against average
result_against_reference = against reference
result_reasons_absent = The reasons were not worked out. The next section says why.
result_reasons_need_cohort = This model needs a reference cohort to give its reasons.
# Each unfolds the sentences that the scale stands for. $group is "the 1,000 patients of the reference cohort".
result_compared_with = Compared with { $group }
result_in_words = In words
result_cautions = { $count ->
    [one] Check this
   *[other] Check these { $count } things
}
result_from_cohort = This patient is from the reference cohort.
result_back_to_cohort = Back to the cohort
result_leave_cohort = Close this patient
result_filters_lost = This patient is compared with the whole cohort again, since the narrower group cannot be made. { $reason }
result_edit_unused = “{ $text }” was entered for { $feature }, and is not in use: the form no longer has that measure.
result_outputs = Show the reasons for
result_other_outputs = Other results
result_outputs_count = { $count } in all
# A list of times follows it.
result_horizon = Risk within
result_no_baseline = For a risk, estimate a baseline in the Cohort view, from a cohort with outcomes and times.

class_which = Which of the model's classes is the outcome?
class_which_named = Which of the model's classes is “{ $outcome }”?
class_until = Until you say, results carry only the class's own name, and there is no handout or hand-over.
class_chosen = The outcome is the class “{ $label }”. Save the model card to keep this.
class_change = Change the class

## Who is on screen

patient_new = New patient
patient_none = No patient yet
picker_label = Patient
picker_previous = Previous
picker_next = Next
picker_count = { $patients } in this file
picker_save_all = Save all as CSV
# A date follows it.
date_label = Values up to
date_hint = The latest of each measure, on or before { $date }
date_typed = What you typed stays in place of the record's value, whichever date you choose: { $values }.

## A kept scenario, after one of the values that it started from has changed

scenario_was = { $label } was { $value }
scenario_was_unmeasured = { $label } was not measured
scenario_set_aside = A kept scenario is set aside: it was made when { $values }. It is left out of the note and the handout, and comes back if the value does.
scenario_forget = Forget it

## Keeping a record

keep_title = Keep a record
keep_note = Copy as a note
keep_report = Save a report
keep_json = Save as JSON
keep_handout = Prepare the handout
keep_copied = Copied.
keep_select = Select this to copy it.
keep_unsaved = { $count ->
    [one] What was typed or kept for a patient: values, answers or scenarios
   *[other] What was typed or kept for { $count } patients: values, answers or scenarios
}
keep_unsaved_named = What was typed or kept for { $names }: values, answers or scenarios
keep_save_first = Save the result
saved_title = Compared with what was saved
saved_differences = What differs
saved_findings = What was noted when it was saved

## The clinician's choices for the handout

prepare_title = What it includes
prepare_name = Patient's name, if wanted
prepare_date = Date, if wanted
prepare_group = The comparison group
prepare_reasons = The reasons
prepare_questions = Questions, and room for a plan
prepare_scenarios = Up to two scenarios
prepare_no_scenarios = Keep a scenario under What if, and it can be chosen here.
prepare_scenario = Scenario { $number }
prepare_print = Print
prepare_withheld = There is no handout while this patient's result is withheld.
# It names a progress bar.
prepare_handout = Handout
