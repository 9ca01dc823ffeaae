effects_title = Effect
effects_note = Rare extremes are not drawn. Partial dependence also tries combinations of values that no patient has. Accumulated local effects (ALE) keep close to real patients.
effects_note_named = The number of patients is in brackets.

## Partial dependence

dependence_chart = Partial dependence
dependence_title = Partial dependence on { $feature }
dependence_summary = The average { noun } is { $extremes }.
dependence_axis = { noun } if everyone had that value, over { $sample }
dependence_average = Average
dependence_ice = { $count } single patients (ICE)
dependence_error = The largest standard error of partial dependence is { $error }.
dependence_withheld = Its values are withheld, since they could identify patients.

## Accumulated local effects

ale_chart = ALE
ale_title = Accumulated local effect of { $feature }
ale_summary = The local effect is { $extremes }.
ale_axis = Accumulated local effect on the { noun }{ $in_points ->
    [yes] , in percentage points
   *[no] { "" }
}, over { patients } who have the value
ale_effect = Effect
ale_error = The largest standard error of a change along an ALE curve is { $error }.
ale_needs_number = ALE needs a number that varies between patients.

## SHAP dependence

shap_dependence_chart = SHAP dependence
shap_dependence_title = SHAP dependence on { $feature }
shap_dependence_summary = Each patient's SHAP value for { $feature } against the value itself.
shap_dependence_summary_shaded = Each patient's SHAP value for { $feature } against the value itself, coloured by { $partner }, with which it interacts most.
shap_dependence_axis = SHAP value, in { $margin }, for { $sample }
shap_dependence_error = A patient's SHAP value typically has a standard error of up to { $error }.
shap_dependence_mean = Mean SHAP value
