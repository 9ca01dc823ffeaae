unmeasured_unused = The model does not use the values that are missing.
unmeasured_widest = { $feature } is the missing value that leaves the { noun } most in doubt.
unmeasured_if = If it were
unmeasured_then = The { noun } would be
unmeasured_any_category = any category
unmeasured_unknown = Its likely values are not known
unmeasured_apart = A range need not include the present { noun }, { $now }. The model deals with a missing value in its own way, which need not match any measured one.
unmeasured_source = { $has_cohort ->
    [yes] Each is tried by itself, over the values that 9 in 10 of the comparison patients have.
   *[no] Each is tried by itself, over its possible values.
}
unmeasured_more = { $count } more would move it less.
