## Shared by ABELE and Doctor XAI

tree_fidelity = A simplified model agreed with the real one for { $fidelity } of { $count } new simulated cases ({ $interval }). Always giving the commonest answer would reach { $commonest }.
tree_fidelity_low = The simplified model behind this { $is_often_wrong ->
    [yes] follows the real one poorly
   *[no] does little better than always giving the commonest answer
} here, so take it as a rough guide.
tree_needs_threshold = This needs a threshold: one in the model card, or reference cases to take it from.

## ABELE

abele_question = What would have to look different?
abele_method = ABELE
abele_needs_pair = This shows generated cases on each side of the threshold. It needs an encoder and a decoder from the model's author.
abele_only_recordings = An encoder and a decoder are only used with signals and images.
abele_no_network = This file is no network. Choose an ONNX file, with its .onnx.data if it has one.
abele_unfit_encoder = This is no encoder for this model. It must have one input, of the model's shape { $shape }.
abele_unfit_decoder = This is no decoder for this model. It must take one code, and first give an output of the model's shape { $shape }.
abele_unfit_code = The encoder and the decoder do not belong together: the decoder takes a code of { $count } numbers, and the encoder gives none of that length.
abele_long_code = This decoder takes a code of { $count } numbers. The most is { $most }.
# What follows "The page holds".
abele_disclosure = the encoder and the decoder, with which anyone can generate cases like those that they were trained on, and perhaps near copies of real patients' images or signals
abele_withheld = No examples are shown for this case
abele_unlike = The encoder and decoder cannot copy it: their copy keeps { $likeness } of its variation. They may be for other input, or expect another scale.
abele_other_side = The model puts the decoder's copy of it on the other side of the threshold, so the copy has lost something that counts.
abele_unknown_spread = Open at least ten reference cases. Without them, Bedside cannot tell how far this encoder's codes vary.
abele_not_finite = The model gave no number for something that the decoder made.
# $region is a part of a picture or a signal, such as "top left of the picture".
abele_sentence = The smallest change found that puts the { noun } { rule_side } { $is_spread ->
    [yes] is spread widely. Its largest part is here
   *[no] lies most in this region
}: { $region } ({ $share } of the change).
abele_no_crossing = Nothing that was generated put the { noun } { rule_side }.
abele_caution = Generated cases are of no real patient, and may show what no body could have.
abele_gallery = Generated examples
abele_copy_shelf = This case, and the decoder's copy of it
abele_own_tile = Real; predicted { $figure }
abele_tile = Generated; predicted { $figure }
abele_shelf = { $is_same ->
    [yes] Generated, and still { rule_side }
   *[no] Generated, and { rule_side } instead
}
abele_map = { $is_contrast ->
    [yes] What changes the result, from generated cases
   *[no] What may differ, from generated cases
}
abele_map_guide = { $is_contrast ->
    [yes] Shaded below is where the nearest generated cases with the other result differ from this one.
   *[no] Shaded below is where generated cases with the same result differ from this one.
}
abele_map_key = Differs in generated cases
abele_map_column = Share of the change
abele_copy = The decoder's copy keeps { $likeness } of this case's variation, and the model puts it on the same side.
abele_rough_copy = The decoder's copy keeps only { $likeness } of this case's variation, so the examples may lack detail that counts.
abele_assumed_spread = With no reference cases, the encoder's codes are taken to follow a standard normal distribution.
