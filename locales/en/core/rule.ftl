## Shared by the methods that explain one side of a threshold

rule_needs_cohort = Rules need a reference cohort, to test them on patients like this one.
# Another class than the card's outcome is named in full, or "the probability" would be taken for the outcome's.
rule_subject = { $is_outcome ->
    [yes] { noun }
   *[no] { $predicted }
}
rule_side = { $above ->
    [yes] at or above { $threshold }
   *[no] below { $threshold }
}
# A list of $count conditions follows.
rule_lead = The { rule_subject } is { rule_side } { $count ->
    [one] when this holds:
   *[other] when all of these hold:
}
rule_held = This is an estimate: the rule was right for { $precision } of simulated patients who meet it.
rule_for_everyone = Nearly everyone's { rule_subject } is { rule_side }.
rule_interval = 95% interval { $low } to { $high }
rule_all_but_certain = 95% interval entirely above 99%
