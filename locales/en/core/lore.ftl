lore_title = Among patients close to this one
lore_fidelity = It comes from a simplified model, which agreed with the real one { $fidelity } of the time.
# "It" is the risk. A list of $count conditions follows.
lore_counter_rule = It would be { rule_side } instead, { $precision } of the time, { $count ->
    [one] if this held:
   *[other] if all of these held:
}
lore_no_counter_rule = Among the values that can be changed, no rule was found that reliably crosses the threshold.
lore_error = Its simplified model agreed with the real one for { $fidelity } of new simulated patients ({ $interval }).
