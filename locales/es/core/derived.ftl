## Why a card's formula, rule or transform is refused

card_wrong_formula = la fórmula de { $name } tiene un error. { $reason }
card_wrong_rule = la regla { $rule } tiene un error. { $reason }
card_statement_empty = Está vacía.
card_statement_unknown = Menciona { $name }, que no es un campo{ $hint }. Una variable que el modelo no recibe necesita su propia entrada.
card_statement_constant = No depende de ningún campo.
card_formula_circle = { $is_direct ->
    [yes] Se calcula a partir de sí misma.
   *[no] Se calcula a partir de sí misma, a través de { $through }.
}
card_rule_no_condition = Debe ser verdadera o falsa, como sbp > dbp.
card_translates_unknown_rule = la ficha traduce la regla { $rule }, que no está entre sus reglas{ $hint }.
card_sources_need_names = las columnas del modelo deben tener nombre para poder añadir una transformación o una variable que el modelo no recibe.
card_column_alone = la variable { $name } tiene "column", pero no un "transform" que diga qué recibe de ella el modelo.
card_transformed_category = la variable { $name } tiene "transform", pero no es una cantidad.
card_transformed_name = la variable { $name } lleva el nombre de su transformación, pero describe el valor tal como se mide. Dé a la entrada el nombre de ese valor e indique { $name } en "column".

## Values that cannot go together

conflict_field = { $label } ({ $value })
conflict_check = Revise { $fields }.
conflict_ordering = { $may_equal ->
    [yes] { $higher } no puede ser menor que { $lower }.
   *[no] { $higher } debe ser mayor que { $lower }.
} Corrija el valor erróneo.
conflict_rule = La regla { $rule } de la ficha del modelo no admite { $fields }. Corrija el valor erróneo.
conflict_disagreement = { $label } figura como { $given }, pero da { $expected } a partir de { $sources }. Corrija el valor erróneo, o deje en blanco { $label } para que se calcule.
conflict_impossible = { $label } da { $value } a partir de { $sources }, lo que no es posible. Revise los valores y sus unidades.
conflict_undefined = { $label } no se puede calcular a partir de { $sources }. Revise los valores.
derived_alternative = También se puede calcular a partir de { $sources }.

## A derived value and its sources, from different days

derived_outdated = Se calcula como { $expected } a partir de { $sources }. El valor del registro, { $given }, del { $date }, es anterior y no se usa.
derived_overtaken = Este valor, del { $date }, es más antiguo que { $later }. Para recalcularlo, indique { $lacking }.
derived_sources_outdated = Se usa el valor del registro, { $given }, del { $date }. Daría { $expected } con lo que se midió antes, que se excluye: { $sources }.

## A model's own column of logarithms or roots

transformed_ask = El modelo recibe { $label } tras aplicar { $function }. ¿Contiene { $column } los valores tal como se midieron o tras aplicar { $function }?
transformed_choice_measured = Tal como se midieron
transformed_choice_transformed = Tras aplicar { $function }, como en el entrenamiento
transformed_impossible = El archivo da { $transformed } como su { $function }, lo que equivale a { $amount }. Eso no es posible. Si la columna contiene los valores tal como se midieron, llámela { $name }.
transformed_unlike = El archivo da { $cell } y también { $transformed } como su { $function }, lo que equivale a { $amount }. Corrija el valor erróneo.

## Changes that are only supposed

derived_follows = Con esto cambia también: { $changes }.
derived_out_of_step = No se pueden probar estos cambios, porque un valor que se calcula a partir de otros dejaría de concordar con ellos. Indique los valores con los que se calcula y cambie esos.
