## One patient of the ward list

# Under the patient's figure. $level is the threshold, such as "20%".
ward_threshold = { $is_reached ->
    [yes] At or above { $level }
   *[no] Below { $level }
}
ward_range = This is a range, because { $count ->
    [one] a value is
   *[other] { $count } values are
} missing: { $measures }.
ward_other_problems = { $count ->
    [one] There is one more problem.
   *[other] There are { $count } more problems.
}

## A table with a row for each visit

ward_visits = { $count } visits
# What a row is called.
ward_visit = { $is_earlier ->
    [yes] { $id }, { $date } (earlier visit, row { $number })
   *[no] { $id }, { $date } (row { $number })
}
ward_earlier_visit = { $is_same_day ->
    [yes] This is not the patient's latest visit. There is a later one on the same day, { $date }.
   *[no] This visit was on { $date }. The patient's latest was on { $latest }.
}
ward_rival_visit = Another row has the same identifier, and the file does not show which is the latest.
