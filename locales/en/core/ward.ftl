## One patient of the ward list

# Under the patient's figure. $level is the threshold, such as "20%".
ward_threshold = { $is_reached ->
    [yes] At or above { $level }
   *[no] Below { $level }
}
# $feature is a measure's name, and $value is such as "78 years" or "not recorded".
ward_reason = { $feature } is { $value }, which { $raises ->
    [yes] raises
   *[no] lowers
} the { $is_shared ->
    [yes] standing of this class
   *[no] { noun }
}.
ward_rough = This is a rough estimate.
ward_no_reason = None of the values moves the result.
ward_range = This is a range, because { $count ->
    [one] a value is
   *[other] { $count } values are
} missing: { $measures }.
ward_other_problems = { $count ->
    [one] There is one more problem.
   *[other] There are { $count } more problems.
}
