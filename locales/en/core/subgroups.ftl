groups_title = Groups
groups_column = Group
groups_too_many = That column gives { $count } groups to check, and the most is { $most }. Choose a coarser one.
groups_need_outcomes = No group is checked: that needs the patients' outcomes.
groups_withheld = Groups of under ten patients are left out.
groups_listed = Of { cohort_groups }, the tables list { $most }: any that fail, and then the largest.

## The verdict

groups_passing = { $has_level ->
    [yes] Every group passes
   *[no] Its ranking holds in every group
}
groups_failing = It fails in { $failing } of { cohort_groups }
groups_verdict_detail = Each group is judged on its own, allowing for chance and for the number of groups. A small fault could still be missed.
groups_unchecked = { $has_alarm ->
    [yes] { "" }
   *[no] No group has an alarm, but{ " " }
}{ $unchecked } of { cohort_groups } could not be checked{ $has_names ->
    [yes] : { $names }
   *[no] { "" }
}. There is too little evidence to tell whether the model works there.
groups_more = and { $count } more
groups_common_level = The model gives a score and not a risk, so each group's level is compared with the level that most groups share.
groups_ranking_only = { $is_hazard_ratio ->
    [yes] Only the ranking within each group is checked. To check its level of risk too, add a baseline curve to the card.
   *[no] Only the ranking within each group is checked, since the model gives no risk.
}

## What is wrong in one group

groups_failure = { $group }: { $faults }.
groups_faults = { $first }; and { $second }
groups_fault_with_numbers = { $fault } ({ $numbers })
groups_wrong_level = { $is_high ->
    [yes] the { noun } is too high
   *[no] the { noun } is too low
}
groups_level_numbers = { $is_score ->
    [yes] { $predicted } expected, { $observed } observed
   *[no] { $predicted } predicted, { $observed } observed
}
groups_wrong_slope = { $is_timid ->
    [yes] its predictions differ far less than its outcomes do
   *[no] its predictions are far too extreme
}
groups_poor_ranking = it ranks patients poorly
groups_ranking_numbers = { $figure } { $value }, where { $expected } is expected

## Tables and charts

groups_standing = Check
groups_standing_failing = Fails
groups_standing_unchecked = Not checked
groups_standing_passed = Passes
groups_figure_title = { $figure } in each group
groups_chart_title = { $title }, by { $column }
groups_figure_axis = { $figure }, with 95% intervals
groups_gap_title = { $figure ->
    [sensitivity] Gap in sensitivity
   *[specificity] Gap in specificity
}
groups_gap_axis = { groups_gap_title } from everyone else, with 95% intervals
groups_gap_note = Error rates are at a threshold of { $threshold }. They differ between groups whose risks differ, even for a right model, so they raise no alarm.
groups_attributions_heading = What drives each group's predictions
groups_attributions_table = Attributions by group
groups_attributions_note = Mean SHAP values of the five strongest features, in { $margin }, over { $sample }.

## If everyone had one group's value

switched_heading = If only { $column } were switched
switched_table = Switched
switched_value = Everyone set to
switched_crossed = Cross { $threshold }
switched_note = Over { $sample }.
