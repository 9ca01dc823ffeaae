## One patient through the dates of their record

course_needs_dates = This needs a record with at least two dates for the patient.
course_chart = Result by date
course_title = { $predicted }, by date
course_summary = The { noun } was { $first } on { $from } and { $last } on { $to }. Its lowest was { $lowest }, and its highest { $highest }.
course_date = Date
course_remarks = Notes
course_no_result = No result
course_point = { $date }: { $figure }.
course_dates_column = The rows are dated by the column { $column }.
course_stale = { $count ->
    [one] The value for { $values } was old by then.
   *[other] The values for { $values } were old by then.
}

## The plot's key

course_threshold = Threshold of { $level }
course_labelled_threshold = Threshold of { $level } ({ $label })
course_compared = Dates compared below
course_stale_key = Rests on an old value
course_shown_key = The row on screen

## Under the plot. $reason is one or more sentences

course_gap = There is no result for { $date }. { $reason }
course_gaps = There is no result from { $from } to { $to }. { $is_same ->
    [yes] { $reason }
   *[no] The table gives each reason, and this is the latest. { $reason }
}
course_earlier_gaps = { $count ->
    [one] The table gives the reason for one earlier gap.
   *[other] The table gives the reasons for { $count } earlier gaps.
}
course_basis_measures = Each point uses the latest values on or before its date.
course_basis_visits = Each point is one of this patient's rows, dated by the column { $column }.
course_rows_left_out = { $count ->
    [one] One row is left out, because it has no date that can be read or shares its day with another.
   *[other] { $count } rows are left out, because they have no date that can be read or share their day with another.
}
course_thinned = Only { $shown } of the record's { $count } dates are shown, so a brief rise, fall or gap may be missed. Any two dates can be compared.
course_undated = Values with no date count on every date: { $values }.
course_edits = { $is_of_visits ->
    [yes] Typed values count only for the row on screen: { $values }.
   *[no] Typed values count from the date of the entry that they replace, or else only on the last date: { $values }.
}

## The change between two dates

course_change_heading = What changed between two dates
course_one_result = Fewer than two dates have a result, so there is nothing to compare.
course_same_date = Choose two different dates.
course_not_compared = There is no result for { $date }, so choose another date.
course_arrow = { $from } → { $to }
course_changed = { $has_risen ->
    [yes] The { noun } rose from { $before } on { $from } to { $after } on { $to }.
   *[no] The { noun } fell from { $before } on { $from } to { $after } on { $to }.
}
# $values is "1.1 → 2.4 mg/dL".
course_only_change = The only change was in { $feature } ({ $values }).
course_main_change = { $has_risen ->
    [yes] The change in { $feature } ({ $values }) raised it most.
   *[no] The change in { $feature } ({ $values }) lowered it most.
}
course_main_estimate = { $has_risen ->
    [yes] The change in { $feature } ({ $values }) is estimated to have raised it most.
   *[no] The change in { $feature } ({ $values }) is estimated to have lowered it most.
}
course_hardly_changed = The { noun } hardly changed: it was { $after } on both { $from } and { $to }.
course_offset = The change in { $feature } ({ $values }) was offset by other changes.
course_unchanged = { $is_same ->
    [yes] The { noun } was { $after } on both { $from } and { $to }, because none of the values that the model uses changed.
   *[no] The { noun } was { $after } on both { $from } and { $to }, although some values changed.
}
course_stale_compared = { $is_named ->
    [yes] One or both of these results rest on old values for { $values }.
   *[no] One or both of these results rest on old values for { $count } measures. The table of dates names them.
}
course_one_sided = { $count ->
    [one] { $values } is recorded for only one of the two dates. Its bar shows the effect of knowing it, which may be no change in the patient.
   *[other] { $values } are recorded for only one of the two dates. Their bars show the effect of knowing them, which may be no change in the patient.
}
course_change_chart = Change between two dates
course_change_title = { $is_exact ->
    [yes] Change in the { $predicted } from { $from } to { $to }
   *[no] Change in the { $predicted } from { $from } to { $to } (estimates)
}
course_change_guide = The bars add up to the change. They show how the model responds, not why the patient changed.
course_change_method = { $is_exact ->
    [yes] They are exact Shapley values.
   *[no] Many values changed, so they are estimates of Shapley values. The table gives their errors.
}
course_smaller_changes = { $count ->
    [one] { $count } smaller change
   *[other] { $count } smaller changes
}
course_in_all = In all
course_change_column = Change
course_effect_column = { $is_exact ->
    [yes] Effect
   *[no] Estimated effect ± standard error
}
