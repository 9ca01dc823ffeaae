## Concepts

section_concepts = Which concepts does it use?
concepts_how = To test a concept, such as a pacemaker or a chest drain, give the reference cases' table a column for it, with yes for its examples and no for other cases.
concepts_concept = Concept
concepts_examples_of = Examples: { $name }
concepts_shelf = { $has ->
    [yes] With it
   *[no] Without it
}
concepts_with_interval = { $value } (95% interval { $low } to { $high })
concepts_axis = { $label }{ $is_in_points ->
    [yes] , in points
   *[no] { "" }
}
concepts_last_layer = the last layer's input
concepts_bypassed = Part of the score does not pass through the layer that was read, so the model may use a concept in ways that this misses.
concepts_no_column = The reference cases' table has no column { $name }. It has: { $names }.
concepts_unfit_column = The column { $name } gives no concept. It must have yes and no, 1 and 0, or up to { $most } different words, and mark at least one case.
concepts_too_many = There are { $count } concepts, and up to { $most } can be tested together. Choose some of their columns.
concepts_no_layer = The network has no layer in which to look for concepts.
concepts_unknown_layer = The score comes from no layer called { $name }. The network's last layers are: { $names }.
concepts_large_layer = The layer has { $size } values, and concepts can be looked for in up to { $most }. Choose a smaller layer.
concepts_free_layer = The layer's size changes with a case's length, so cases cannot be compared in it. Choose a layer after the pooling, or give the card a length.

## TCAV

tcav_name = Effect of each concept
tcav_method = TCAV and ConceptSHAP at { $layer }
tcav_guide = Each concept's examples point in some direction inside the network. This asks whether moving that way changes the result by more than it does for random sets of cases. Whatever else the examples share counts as part of the concept.
tcav_hint = The test uses { $sets } random sets, and is corrected for the number of concepts. An effect counts if p is at most { $level }. The TCAV score is the share of cases whose result rises that way.
tcav_linear = This network is linear after that layer, so every TCAV score is 0% or 100%, even for a random set. Go by the effect.
tcav_first_order = The effect is from the network's slopes, so it is approximate.
tcav_omitted = Not tested, for want of { $fewest } examples and { $fewest } other cases: { $names }.
tcav_verdict = { $verdict ->
    [raises] It raises the result.
    [lowers] It lowers the result.
    [doubtful] Its examples move the result, but the network hardly tells them from other cases, so something else may be the cause.
    [unused] The network recognises it, but its effect is within that of random sets.
   *[unseen] The network hardly tells its examples from other cases, and its effect is within that of random sets.
}
tcav_figures = Effect: { $effect } ({ $p }). TCAV score: { $score }. The { $examples } examples are told from { $others } other cases with an AUROC of { $area }.
tcav_axis = { $is_odds ->
    [yes] Odds are multiplied by
   *[no] Change in the score
}
tcav_random_range = Range that random sets reach
tcav_random_sets = Against random sets
tcav_score = TCAV score
tcav_separation = Told apart (AUROC)

## ConceptSHAP

concept_shap_title = How much do they account for?
concept_shap_name = Shares of the concepts
concept_shap_share = Share of the score's variation
concept_shap_whole = { $count ->
    [one] { $names } alone accounts
   *[other] Together, { $names } account
} for { $share } of the variation in the model's score.
concept_shap_hint = ConceptSHAP, over { $count } cases, each held out in turn. Concepts that come together share the credit, even if the model reads only one. With few cases the intervals are rough. A share below zero means that the concept adds only noise.

## CaCE

cace_title = What does adding one do?
cace_method = CaCE
cace_name = Effect in pairs
cace_how = This needs pairs of cases that differ in one concept, such as a film and its retouched copy. Give the reference cases' table a column "pair", with one name for both, and a column of yes and no for the concept.
cace_guide = The mean change in the result between cases that differ in one concept, with its 95% interval. It is the concept's own effect only if nothing else differs within a pair.
cace_axis = Change with the concept
cace_pairs = Pairs
cace_figures = Over { $pairs } pairs, it changes the result by { $change }.
cace_mixed = Pairs left out, since they differ in another concept too: { $count }.
cace_omitted = Left out, since under { $fewest } pairs differ in that concept alone: { $names }.
cace_large_group = Over { $most } cases have one name in the column { $name }, so it does not name pairs.

## ACE

ace_title = Find concepts in the cases
ace_name = ACE
ace_method = ACE and ConceptSHAP at { $layer }, with each part on { $baseline }
ace_needs = Concepts are found in { $fewest } or more signals or images, for those who may see them.
ace_none = No kind of part recurs in enough of the cases.
ace_guide = { $count } cases were cut into parts, and the parts that the network sees alike were grouped. The groups have no names: look at their examples. A group may be no clinical finding at all.
ace_concept = Group { $letter }
ace_shelf = { $name }, in { $count } of { $all } cases
ace_incomplete = These groups account for under half of the variation in the model's score, so they miss most of what it goes by.
ace_largest = { $name } counts most: its parts change the result by { $change }.
ace_axis = Change that its parts make
ace_cases = Cases
ace_hint = Each effect is the result with a group's parts, less that with them blanked out, in the cases that have them. Blanking makes input that is unlike any patient's, and larger parts count for more.
ace_examples = Examples of each group
