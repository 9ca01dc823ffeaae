## Patterns in a trace

section_patterns = Which patterns in the trace go with this result?
section_patterns_hint = Fitted to the model's predictions for the reference cases
patterns_few = This needs at least { $fewest } other reference cases, with { $each } or more predictions on each side of { $threshold }.
patterns_many_channels = Patterns are only sought in signals of up to { $most } channels.
patterns_idle = No such pattern was shown to describe the model
patterns_fidelity = Each of { $count } reference cases was tested on a rule fitted without it. The rule and the model were on the same side of { $threshold } for { $fidelity } ({ $interval }). Always guessing the commoner side would score { $commonest }.
patterns_disagree = For this patient the rule and the model disagree, so these patterns do not explain this result.
patterns_lead = A simple rule that imitates the model puts this patient { rule_side }, because:
patterns_alike = The same holds for { $count } reference cases, and the model puts { $agreeing } of them on that side.
patterns_caution = A pattern goes with the model's predictions. That does not show that the model uses it, or that it is a sign of disease.
patterns_unsteady = With only { $count } cases to choose among { $tried } patterns, other patterns may fit as well, and other cases could give another rule.
patterns_channel = { $is_lead ->
    [yes] Lead { $name }
   *[no] Channel { $name }
}
patterns_shelf = { $channel }: a pattern that goes with { $raises ->
    [yes] higher
   *[no] lower
} predictions
patterns_amount = { $amount }{ "\u00A0" }{ $unit ->
    [days] days
    [hours] h
    [minutes] min
    [seconds] s
   *[samples] samples
}
patterns_period = { $from } to { $to }

## Shapelets

shapelets_question = Does it have a telling shape?
shapelets_name = Shapelets
shapelets_method = Shapelets in a decision tree, fitted to the model's predictions
shapelets_guide = The shaded stretch of another patient's trace is the shape. Beside it is the stretch of this trace that comes closest, on the same scale.
shapelets_private = The shapes are cut from other patients' traces, so they are left out here.
shapelets_shape = The shape, from { $name }
shapelets_match = { $has ->
    [yes] This patient's match
   *[no] This patient's closest, which is no match
}: { $period }
shapelets_told = { $has ->
    [yes] { $channel } has the shape below, which lasts { $length }. It matches best at { $period }.
   *[no] { $channel } lacks the shape below, which lasts { $length }. It comes closest at { $period }.
}
shapelets_wave = The largest movement there: { $region }.

## SAX words

sax_question = Does it have a telling run of highs and lows?
sax_name = SAX words
sax_method = SAX words in a decision tree, fitted to the model's predictions
sax_guide = Low, middle and high are by that channel's values in the reference cases. Up to three places where this trace has the pattern are shaded.
sax_level = { $level ->
    [low] low
    [high] high
   *[middle] middle
}
sax_sketch = Sketch
sax_pattern = The pattern: { $levels }
sax_occurrence = This patient: { $period }
sax_absent = This patient: it does not occur
sax_told = { $channel } { $count ->
    [0] never runs “{ $levels }” over { $length }
    [one] runs “{ $levels }” over { $length } once
   *[other] runs “{ $levels }” over { $length } { $count } times
}. The rule asks whether it does so { $least ->
    [one] at all
   *[other] at least { $least } times
}.

## Similar cases

similar_question = Which cases does the model see as most like this one?
similar_hint = Reference cases, with their predictions and outcomes
similar_name = The most similar cases
similar_method = Nearest cases by Euclidean distance in what the network's last layer is given
similar_guide = These are the nearest of { $searched } reference cases, by what the network makes of each just before it predicts. The nearest is first.
similar_sampled = Only a sample of the { $all } cases was searched.
similar_caution = Cases that are alike to the network may differ in ways that matter to you. Their outcomes are examples, too few to estimate this patient's.
similar_bypassed = Part of the prediction does not pass through the layer that was compared, so similar cases may have unlike predictions.
similar_private = The similar cases are other patients, so they are left out here.
similar_free_size = What this network makes of a case grows with the case's length, so two cases cannot be compared.
similar_none = No other reference case could be compared with this one.
similar_tile = { $name }: predicted { $figure }; outcome: { $outcome }
similar_own_tile = Predicted { $figure }
similar_outcome = { $outcome ->
    [had] yes
    [not] no
   *[unknown] not known
}
similar_table = A distance of 1 is that of a typical reference case from this one, and 0 is no difference.
similar_case = Case
similar_prediction = Prediction
similar_outcome_column = Outcome
similar_distance = Distance (typical: 1)
