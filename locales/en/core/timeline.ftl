## A history's timeline

timeline_heading = Visit by visit
timeline_chart = Timeline
timeline_title = What each visit adds to the { $predicted }
timeline_guide = Each figure is against { $baseline }. A visit's figure is the sum of those under it.
timeline_summary = { $count } { $count ->
    [one] visit
   *[other] visits
}. Largest: { $largest }.
timeline_totals = { $measure }, by visit
timeline_axis = { $in_days ->
    [yes] Day
   *[no] Visit
}
timeline_course = { $label }: { $low } to { $high }
# In place of a figure, for a code that the model has no room for, or counts only at its last visit.
timeline_unread = no share
timeline_other_items = { $count } smaller
timeline_other_visits = { $count } other { $count ->
    [one] visit
   *[other] visits
}
timeline_page_largest = What counts most
timeline_span = { $from } to { $to }
timeline_visit = Visit
timeline_item = Recorded
timeline_whole_visit = The whole visit

## After each visit

after_visits_chart = After each visit
after_visits_method = the network, run on the history up to each visit
after_visits_summary = The largest change came with { $visit }: from { $from } to { $to }.
after_visits_guide = Each result uses only what had been recorded by that visit. The model may not have been trained on such short histories.
after_visits_others = Values that belong to no visit are as they are now.
after_visits_latest = Only the latest { $count } visits are shown.
after_visits_change = Change

## What if

edited_method = the network, run on the changed history
edited_table = The changes, each with those above it
edited_change = Change
edited_caution = Taking a code out of the record is not treating the illness. The model may never have seen a history like the changed one.
edited_removed = Without { $code }, { $visit }
edited_everywhere = Without { $code }, at { $count } visits
edited_added = With { $code }, { $visit }
edited_moved = { $code } moved from { $from } to { $to }
edited_measure = { $label }: { $value }, { $visit }
edited_unmeasured = not measured
edited_impossible = { $label } can only be from { $low } to { $high }.

## Beside the cohort

section_peers = Who else has these codes?
section_peers_hint = This patient beside the reference cohort
peers_need_cohort = This needs a reference cohort.
peers_code = Code
peers_shares_chart = What each code adds
peers_shares_guide = What each code adds for this patient, over all their visits, and on average for others who have it.
peers_shares_summary = { $code }: { $own } for this patient, and { $usual } for others.
peers_usual = Others with the code
peers_estimate = { $figure } (standard error { $error })
peers_risks_chart = Others with each code
peers_risks_guide = { $are_drawn ->
    [yes] The model's results for those who have each code. Choose a grey dot to see that patient.
   *[no] The model's average results with and without each code. Those that rest on few patients are withheld.
}
peers_risks_summary = { $code }. Patients: { $count }; average with it: { $with }; without: { $without }.
peers_count = Patients with it
peers_each = One patient with it
peers_with = Average with it
peers_without = Average without it
peers_dot = Reference case { $number }: { $figure }
peers_nobody = nobody
peers_caution = These are predictions, not outcomes, and those who have a code differ in other ways too. What a code adds for others is the mean of up to { $count } of them.
