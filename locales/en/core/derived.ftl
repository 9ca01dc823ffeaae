## Why a card's formula, rule or transform is refused. Keys such as transform and column are not translated

card_wrong_formula = the formula for { $name } has a fault. { $reason }
card_wrong_rule = the rule { $rule } has a fault. { $reason }
card_statement_empty = It is empty.
card_statement_unknown = It names { $name }, which is not a field{ $hint }. An input that the model does not take needs an entry of its own.
card_statement_constant = It does not depend on any field.
card_formula_circle = { $is_direct ->
    [yes] It is worked out from itself.
   *[no] It is worked out from itself, by way of { $through }.
}
card_rule_no_condition = It must be true or false, as in sbp > dbp.
card_translates_unknown_rule = the card translates the rule { $rule }, which is not among its rules{ $hint }.
card_sources_need_names = the model's columns must be named before it can have a transform, or an input that the model does not take.
card_column_alone = feature { $name } has a column, but no transform to say what the model takes of it.
card_transformed_category = feature { $name } has a transform, but is not an amount.
card_transformed_name = feature { $name } is named after its transform, but describes the value as it is measured. Name the entry after that value, and give { $name } as its column.

## Values that cannot go together. $fields and $sources are lists of conflict_field

conflict_field = { $label } ({ $value })
conflict_check = Check { $fields }.
conflict_ordering = { $may_equal ->
    [yes] { $higher } cannot be below { $lower }.
   *[no] { $higher } must be above { $lower }.
} Correct whichever is wrong.
conflict_rule = The model card's rule { $rule } does not allow { $fields }. Correct whichever is wrong.
conflict_disagreement = { $label } is given as { $given }, but comes to { $expected } from { $sources }. Correct whichever is wrong, or empty { $label } to have it worked out.
conflict_impossible = { $label } comes to { $value } from { $sources }, which is not possible. Check the values and their units.
conflict_undefined = { $label } cannot be worked out from { $sources }. Check the values.
derived_alternative = It can also be worked out from { $sources }.

## A derived value and its sources, from different days

derived_outdated = It is worked out as { $expected } from { $sources }. The record's { $given }, of { $date }, is older and is not used.
derived_overtaken = This value, of { $date }, is older than { $later }. To have it worked out again, give { $lacking }.
derived_sources_outdated = The record's { $given }, of { $date }, is used. It would come to { $expected } with what was measured earlier, which is left out: { $sources }.

## A model's own column of logarithms or roots. $function is log, log10, log2, log1p or sqrt

transformed_ask = The model takes the { $function } of { $label }. Does { $column } hold the values as they were measured, or their { $function }?
transformed_choice_measured = As they were measured
transformed_choice_transformed = Their { $function }, as in training
transformed_impossible = The file gives { $transformed } as its { $function }, which makes { $amount }. That is not possible. If the column holds values as they were measured, call it { $name }.
transformed_unlike = The file gives both { $cell } and a { $function } of { $transformed }, which makes { $amount }. Correct whichever is wrong.

## Changes that are only supposed

derived_follows = In step with this: { $changes }.
derived_out_of_step = These changes cannot be tried, since a value that is worked out from others would no longer fit them. Give the values that it is worked out from, and change those.
