rule_list_title = Rule list
rule_list_heading = As a list of rules
rule_list_needs_trees = A rule list needs a model of trees, each of whose splits reads one feature.
rule_list_guide = Read down the list: the first rule that holds decides. It agrees with the model for { $fidelity } of patients kept aside to test it. Always giving the more common answer would agree for { $baseline }.
rule_list_if = If all of these hold
rule_list_then = The { noun } is
rule_list_coverage = Patients it decides
rule_list_precision = Agrees with the model
rule_list_otherwise = Otherwise
rule_list_side = { $above ->
    [yes] at{ "\u00A0" }least{ "\u00A0" }{ $threshold }
   *[no] below{ "\u00A0" }{ $threshold }
}
rule_list_method = By inTrees.
rule_list_error = The list agrees with the model for { $fidelity } of patients kept aside to test it.
