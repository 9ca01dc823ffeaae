### Bundle, birthDate, resourceType and the like are FHIR's own names, and stay as they are.

## A FHIR file that is refused

fhir_in_xml = This is FHIR in XML. Export the record as JSON.
fhir_needs_codes = A FHIR bundle is read by its codes. Add a model card that gives each feature's LOINC code.
fhir_no_patient = This FHIR bundle has no patient in it.
fhir_one_resource = This is one FHIR resource. Export the patient's record as a Bundle.
fhir_not_a_resource = Part of this file is not a FHIR resource. Export the patient's record as a Bundle.
fhir_too_deep = This file has bundles within bundles, more than { $depth } deep. Export the record as one.
fhir_one_page = This bundle is one page of several, so the latest values may not be in it. Export the whole record, or put all its pages in one file.
fhir_unknown_type = An entry has the resourceType { $kind }, which is not one of FHIR's. Correct it, or export the record again.
fhir_shared_id = Two different patients in this bundle have the same id. Export one patient at a time.
fhir_no_subject = An entry in this bundle does not say which patient it is about. Export one patient at a time.
# $kind is a resourceType, such as Observation.
fhir_in_resource = { $has_id ->
    [yes] In the { $kind } { $id }: { $reason }
   *[no] In the { $kind } with no id: { $reason }
}

## Findings

fhir_no_date_for_age = The patient's age cannot be worked out: their record has no dated entry. Choose the date to read up to.
fhir_before_birth = The patient's age cannot be worked out: the date is before the birth. Choose the date to read up to.
fhir_unreadable_birth_date = The patient's age cannot be worked out: the birthDate { $text } is not a date. Enter the age by hand.
fhir_coarse_birth_date = The patient's age cannot be worked out in the model's unit from the birthDate { $text }. Enter it by hand.
fhir_partial_birth_date = The birthDate is only { $text }, so the patient may be a year younger.
fhir_uncoded_conditions = This was read as no, but some of the patient's conditions are coded in a way that the model's card does not cover: { $names }. Check that it is not among them.
fhir_declined = The result is withheld, as you chose.

## What is in doubt. One of the questions below follows it.

fhir_modifier_extension = An entry has an extra marking that may change its meaning (modifierExtension { $name }).
fhir_implicit_rules = An entry was written under special rules that may change its meaning (implicitRules { $url }).
fhir_subsetted = Parts of an entry are missing: it is marked as subsetted or redacted.
fhir_unordered_versions = An entry has versions with different statuses, and nothing says which is the newest.
fhir_withdrawn_report = An entry belongs to a report or panel that was cancelled or entered in error.
fhir_no_system = An entry has the code { $code }, but does not say of which code system.
fhir_unknown_system = An entry has the code { $code } in a system that is not known, { $system }.
fhir_unreadable_time = An entry's time, { $text }, is not a date.
fhir_status = The latest result has the status { $status }.
fhir_specimen = The latest result for LOINC { $loinc } is from the specimen { $specimen }, which may not be the model's.
fhir_specimen_status = The latest result is from a specimen whose status is { $status }.
fhir_note = The latest result has the note { $text }.
fhir_absent_with_value = The latest result has a value, but also a reason for having none (dataAbsentReason).
fhir_no_unit = The latest result has no unit, and its code, LOINC { $loinc }, is usually in another unit than the model's.
fhir_value_type = The latest result is not one number or category (it is a { $element }). Enter the value by hand, or leave the entry out.
fhir_undated = A result for LOINC { $loinc } has no date, and differs from those that have one.
fhir_condition_status = The condition { $code } has the status { $status }.
fhir_active_after_abatement = The condition { $code } is marked as active, but has a date on which it ended.
fhir_icd_edition = The condition { $code } matches a code in the model's card that means different things in ICD-9 and ICD-10.
fhir_died = The patient is deceased: they died on { $date }.
fhir_deceased = The patient is recorded as deceased.
fhir_inactive = The patient's record is marked as not active, so it may be out of date or made in error.
fhir_replaced = The patient's record has been replaced by another, which is not in this file.
fhir_two_sexes = The patient's gender is recorded as { $gender } and their sex as { $sex }.
fhir_subject = Some entries are about { $subject }, which cannot be matched to the file's one patient.
fhir_failed_request = The record may be incomplete: a request failed with { $status }.
fhir_server_error = The record may be incomplete: the server reported an error, { $text } (OperationOutcome).
fhir_fewer_than_total = The record may be incomplete: a search found { $total } { $total ->
    [one] result
   *[other] results
}, and this page of it has { $entries }.

## Questions and their choices

# About an entry.
fhir_ask_as_it_is = Can it be used as it is?
fhir_ask_without_time = Use the entry without its time?
fhir_choice_use = Use it
fhir_choice_do_not_use = Do not use it
fhir_choice_skip = Leave it out

# About a result.
fhir_ask_latest = Is it the latest?
fhir_ask_unit = Is it in the model's unit?
fhir_choice_yes_use = Yes, use it
fhir_choice_no_skip = No, leave it out

# About a condition.
fhir_ask_present = Does it count as present?

fhir_ask_look_back = Give a result all the same, to review a past case?
fhir_choice_give = Give the result
fhir_choice_withhold = Withhold it

fhir_ask_sex = Which does the model mean?
fhir_choice_sex = Sex
fhir_choice_gender = Gender

fhir_ask_subject = Are they about that patient?
fhir_choice_someone_else = No, someone else

# About a record.
fhir_ask_all_the_same = Use it all the same?
fhir_choice_use_record = Use it
fhir_choice_withhold_result = Withhold the result

## The $specimen of fhir_specimen

fhir_urine = urine
fhir_cerebrospinal_fluid = cerebrospinal fluid
fhir_pleural_fluid = pleural fluid
fhir_peritoneal_fluid = peritoneal fluid
fhir_dialysis_fluid = dialysis fluid
fhir_stool = stool
fhir_saliva = saliva
fhir_body_fluid = body fluid
fhir_venous_blood = venous blood
