## The reference group. `$invented` says whether its patients are synthetic.

group_patients = { $count } { $invented ->
    [yes] invented{ " " }
   *[no] { "" }
}{ $count ->
    [one] patient
   *[other] patients
}
group_whole = the { group_patients } of the reference cohort
group_narrowed = the { group_patients } for whom { $conditions }
# In a comparison with an invented group. The small print says that it is invented.
group_plain = the reference group
group_plain_narrowed = patients for whom { $conditions }
group_represented = { $group } (using a sample of { $count })
group_too_small = That would leave { group_patients }. A reference group needs { $fewest }.
group_impossible_value = { $value } is not a possible value of { $feature }.

## What a method lacks

needs_cohort = This needs a reference cohort to draw samples from.
needs_cohort_first = Choose a reference cohort first.
needs_record_first = Choose a file of patients first.
report_too_few_patients = With under { $fewest } patients, any report describes single patients. To save one all the same, choose to show them in it.
report_unanswered = This could not be worked out for this cohort. The page says why.
