## The codes, words or bases that count most

items_plural = { $kind ->
    [visits] codes
    [text] words
   *[sequence] bases
}
# Baselines, as they would stand in a sentence.
items_retain_start = a record with no { items_plural }
items_shuffles = the same bases, shuffled
# The first bar.
items_start = { $kind ->
    [visits] With no codes
    [text] Words blanked
   *[sequence] Starting point
}
items_chart = Reasons
items_sentence = Compared with { $baseline }, this counts most: { $name }. It { $raises ->
    [yes] raises
   *[no] lowers
} the { noun } by { $effect }.
items_none = Nothing stands out: the model reads this much as it reads { $baseline }.
items_smaller = { $count } smaller
items_visits = at { $count } visits
items_times = { $count } times
items_placed = { $name } ({ $place })
items_positions = { $is_one ->
    [yes] position { $from }
   *[no] positions { $from } to { $to }
}
items_caution = These { items_plural } moved the model. They need not be causes.
items_exact = The bars are RETAIN's own contributions, and add up exactly. A code with a small bar may count for more once a larger one is gone.
items_own_error = Their own error is estimated at { $error } of their size.
items_share = Share of all effects
items_too_many = This method takes at most { $most } { items_plural }.
items_no_result = The model gives no result once too many { items_plural } are taken out, and this method needs one.

## LIME

item_lime_name = LIME
item_lime_question = What would a simple imitation say?
item_lime_guide = The model scored { $samples } copies with some { items_plural } left out. Each one's weight is its part in a plain sum that imitates the answers.
item_lime_fit = { $passed ->
    [yes] The sum follows the model
   *[no] The sum follows the model poorly
}
item_lime_fit_detail = It explains { $share } of how the model's answers vary among those copies.
item_lime_error = The largest standard error is { $error }.

## How firm are the reasons?

item_firmness_few = These checks need at least { $fewest } { items_plural }.
item_firmness_edit = { $passed ->
    [yes] The reasons survive a small edit
   *[no] A small edit changes the reasons
}
item_firmness_edit_detail = Without the tenth of the { items_plural } that count least, the match among the rest is { $likeness }.
item_firmness_shuffles = { $passed ->
    [yes] The reasons hold against other shuffles
   *[no] The reasons depend on the shuffles
}
item_firmness_shuffles_detail = Starting from a fresh set of shuffled copies, the match is { $likeness }.
item_firmness_weights = { $passed ->
    [yes] The reasons depend on what the model learned
   *[no] An untrained model gives similar reasons
}
item_firmness_weights_detail = With the weights of the model's layers made random, the match is { $likeness }. Here it should be low.
item_firmness_guide = A match is the correlation of two sets of contributions over { $count } { items_plural }: 1 is the same pattern, and 0 is none. As a rule of thumb, { $alike } or more counts as alike. Firm reasons do not show that the result is right.

## Attention

section_attention = What does the model attend to?
section_attention_hint = Its attention, beside the reasons
attention_name = Attention
attention_of = Attention in { $name }
attention_method = the model's attention weights
attention_no_sign = Attention has no sign: it shows where the model looks, and not whether what it finds there raises or lowers the { noun }.
attention_verdict = { $passed ->
    [yes] It agrees with the contributions
   *[no] It does not agree with the contributions
}
attention_firsts = { $is_same ->
    [yes] { $most } has the most weight, and also counts most.
   *[no] { $most } has the most weight, but { $counting } counts most.
}
attention_match = The match over all { $count } is { $likeness }.
attention_contribution = contributes { $effect }
attention_table = Most weight first
attention_rest = Another { $share } is on the model's own markers or on padding.
attention_unread = The card names { $name } as attention, but it does not hold a weight of zero or more for each position of this case.
attention_small_print = A match is the correlation of two rankings: 1 is the same order, and 0 is none. As a rule of thumb, { $alike } or more counts as agreeing, unless the most weight is on what counts far less than another. Where they differ, go by the contributions.
relevance_question = Through the layers
relevance_method = relevance through attention layers, and rollout
relevance_name = Relevance
relevance_guide = Attention is followed through every layer, and counted only where more of it would raise the { noun }. It does not show what lowers it.
relevance_rollout = Rollout
relevance_rollout_guide = All attention is followed through every layer.
relevance_last = The last layer's attention
relevance_unread = The model's attention is not between the positions of its input, so it cannot be shown on them.
card_attention_unknown = The model has no output or layer called { $name }.
card_attention_lone_beta = RETAIN's "beta" needs its "alpha" too.

## RETAIN

retain_question = Do the contributions add up?
retain_method = RETAIN's exact contributions
retain_verdict = { $passed ->
    [yes] They add up to the model's score
   *[no] This model has no exact contributions
}
retain_detail = The starting point of { $bias } and the contributions of { $sum } make { $total }. The model's own score is { $score }.
retain_refused = The card names RETAIN's two attentions, but with those held fixed the score is not a sum over the codes. So the reasons are estimates by integrated gradients.
retain_table = Each figure is on the scale of the model's raw score.
retain_term = Term
retain_when = When
retain_contribution = Contribution
retain_bias = Starting point
retain_caution = The starting point has the model's constant, and whatever values such as age add. Contributions hold the attention as it is: taking a code out also moves the attention, so it may change the result by another amount.

## The reference cases

item_importance_name = Average size of effect
item_importance_guide = The { $kind ->
    [visits] codes
    [text] words
   *[sequence] stretches of bases
} that move the result most, averaged over { $patients }. A long bar is common, strong or both. Its colour shows which way it usually acts.
item_importance_detail = { $effect } in { $patients }
item_importance_cases = Patients who have it
item_importance_share = Average effect in those
item_importance_none = Nothing is in enough of the cases to be shown.
item_importance_caution = This shows what the model relies on, not what causes the outcome.
