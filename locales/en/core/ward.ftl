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
