## In place of a prediction, when the model never learned what a gap means

range_sentence = { $count ->
    [one] One value is not known, so this is the range for { $tried }. Fill it in for a single figure and its reasons.
   *[other] { $count } values are not known, so this is the range for { $tried }. Finding out { $most_telling } would help most.
}
range_any_answer = any answer for { $feature }
range_of_values = { $feature } from { $low } to { $high }

## What happened to patients with a similar score

track_band = Of { patients } whom the model put at { $reach ->
    [top] { $from } or more
    [bottom] { $to } or less
   *[between] { $from } to { $to }
}
track_counted = { track_band }, { $events } had this outcome ({ $rate }; 95% interval { $low } to { $high }).
track_estimated = { track_band }, an estimated { $rate } had this outcome in that time (95% interval { $low } to { $high }).
track_unreadable = There is no track record, because the cohort's outcomes cannot be read.
