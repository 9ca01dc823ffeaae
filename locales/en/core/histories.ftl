## A file of visits that is refused

history_no_columns = This file has no column of codes. A history is a table with the columns patient, date and code, or a FHIR bundle.
history_no_patient = This table does not say whose each row is. Give it a column of patients, or of visits that another table lists.
history_two_clocks = One table has dates, and another has numbers of days. Give them the same kind of time.
history_struck = Line { $line } has a value that is struck through. Delete it, or remove the line through it.
history_too_many_codes = One visit has more than { $most } codes. Check the columns of patients and dates.

## A history that is withheld

history_line = Line { $line }
history_ragged = The row has more cells than the header. Look for a stray separator.
history_no_number = { $text } is not a visit's number or day.
history_rounded_id = The id { $id } has been rounded by a spreadsheet, so several patients or visits may share it. Export that column as text.
history_placeholder_date = { $text } stands for no date. Give the visit's own, or leave the cell empty.
history_nothing_known = This history has nothing that the model takes.
history_two_values = { $name } has two different values at the same time.

## Questions

history_ask_date_column = Several columns have dates. Which is the date of the visit?
history_ask_day_order = The date { $date } can be read in two ways. Which comes first?
history_day_first = The day
history_month_first = The month
history_ask_patient_column = No column is named for the patient. Which one tells patients apart?
history_one_patient = None: it is one patient
history_ask_blank = Line { $line } has no patient or no visit. What should be done with such lines?
history_as_above = Take them as part of the visit above
history_leave_out = Leave them out
history_ask_status = Some rows have { $status } in the column { $column }. Should they count?
history_use = Count them
history_ask_zeros = { $code } may be { $restored } without its zeros. Has a spreadsheet taken the zeros from these codes?
history_ask_code = { $code } could be several of the model's codes. Which is it?
history_none_of_them = None of these
history_ask_undated = { $count ->
    [one] One entry has no date, or belongs to a visit that is not in the files.
   *[other] { $count } entries have no date, or belong to a visit that is not in the files.
} What should be done with such entries?
history_at_last_visit = Count them at the last visit
history_ask_order = { $has_ids ->
    [yes] The visits have no dates. Open the table of admissions or encounters with this one, or say what order they are in.
   *[no] The rows have no dates or visit numbers. How do they make visits?
}
history_as_listed = As they are listed, the oldest first
history_by_id = By their numbers, the lowest first
history_one_visit = They are all one visit
history_ask_reasons = Some encounters give a coded reason for the visit. Should those count as diagnoses?

## Notices

history_left_out = Entries marked { $status } are left out.
history_undated_left_out = { $count ->
    [one] One entry with no date is left out.
   *[other] { $count } entries with no date are left out.
}
history_restored = Lost zeros were put back: { $codes }.
history_unknown = { $count ->
    [one] The model does not know the code { $codes }, so it plays no part in the result.
   *[other] The model does not know { $count } codes, so they play no part in the result: { $codes }.
}
history_unknown_token = { $count ->
    [one] The model does not know the code { $codes }, and reads it only as an unknown code.
   *[other] The model does not know { $count } codes, and reads them only as unknown codes: { $codes }.
}
history_other_system = { $count ->
    [one] The code { $codes } is in { $system }, and the model takes { $own }, so it plays no part in the result.
   *[other] { $count } codes are in { $system }, and the model takes { $own }, so they play no part in the result: { $codes }.
}
history_unknown_system = { $count ->
    [one] The entry { $codes } is not coded in { $own }, so it plays no part in the result.
   *[other] { $count } entries are not coded in { $own }, so they play no part in the result: { $codes }.
}
history_unread_codes = The column { $column } plays no part in the result, though its values look like the model's codes. If they are, put "code" in its name.
history_last_value = { $name } has several values in one visit. The last is used.
history_varies = The column { $column } differs between visits. The last visit's value is used.
history_cohort_unknown = The model does not know some of the codes of { $patients }.
history_cohort_cut = The model has no room for some of the visits or codes of { $patients }.
history_age = The age is taken as { $age }: that at the last visit.

## A history that does not suit the model

history_not_open = Open a patient's history first.
history_view_needs_visits = This needs a history of visits. Prepared input is one only if the model card can read all of it back as codes.
history_view_one_visit = This history has only one visit.
history_needs_dates = The model takes the time between visits, and this history has no dates.
history_needs_birth = The model takes the age at each visit, and this history has no date of birth.
history_gap = { $name } is missing at a visit, and the model card does not say what stands in for it.
history_impossible = { $value } is outside the possible range.
history_too_long = This history needs { $found } places, and the model has { $most }. The model card does not say which end to cut off.
history_too_large = This history makes an input of more than { $most } values.
history_visits_cut = { $count ->
    [one] The model has no room for one visit ({ $from }), so it plays no part in the result.
   *[other] The model has no room for { $count } visits ({ $from } to { $to }), so they play no part in the result.
}
history_codes_cut = { $count ->
    [one] The model has no room for one code of a visit, so it plays no part in the result
   *[other] The model has no room for { $count } codes, so they play no part in the result
}: { $names }{ $has_more ->
    [yes] ; and others.
   *[no] .
}

## The card

history_card_unfit = In the model card, "{ $key }" does not fit the model: { $why }.
history_listing_unread = This list of codes cannot be read: { $why }.

## What the model takes

history_day_name = day { $day }
history_visit_name = visit { $number }
history_unknown_code = An unknown code
history_measured = { $name } { $amount }
history_takes = a history of visits, with { $what }
history_takes_codes = { $count ->
    [one] one code
   *[other] any of { $count } codes
}
history_takes_measures = { $count ->
    [one] one measure
   *[other] { $count } measures
}
history_step_systems = Codes are in { $systems }.
history_step_characters = Diagnoses are cut to their first { $count } characters.
history_step_order = { $is_oldest_first ->
    [yes] Visits are given in order, the oldest first.
   *[no] Visits are given in order, the newest first.
}
history_step_bag = Codes are given all together, with no order or dates.
history_step_limit = { $keeps_last ->
    [yes] The last
   *[no] The first
} { $most } { $is_list ->
    [yes] codes and separators
   *[no] visits
} are kept.
history_step_slots = The first { $most } codes of each visit are kept.
history_step_fill = Where { $name } is missing, { $how ->
    [forward] its last value stands in, or else its mean.
    [mean] its mean stands in.
   *[zero] zero stands in.
}
