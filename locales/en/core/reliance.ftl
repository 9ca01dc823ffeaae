reliance_title = SHAP importance
reliance_chart = Importance
reliance_chart_title = Mean absolute SHAP value
reliance_axis = Mean size of its effect, in { $margin }, over { $sample }
reliance_method = { $is_exact ->
    [yes] Exact values by { $method }.
   *[no] Estimates by { $method }.
}
reliance_compared = Each patient is compared with a sample of { $count }. Another sample could change the bars and their order.
reliance_leak = Possible leak: { $feature } does { $share } of the model's work.
reliance_leak_with_auroc = Possible leak: { $feature } does { $share } of the model's work, and alone it gives an AUROC of { $auroc }.
reliance_leak_advice = Check that it is known before the outcome, and is no consequence of it.

beeswarm_chart = Beeswarm
beeswarm_title = Each feature's effect on each patient
beeswarm_summary = A dot for each patient and feature. The effects run from { $low } to { $high }.
beeswarm_axis = Each patient's SHAP value, in { $margin }
beeswarm_caption = A dot is one patient's SHAP value, for { $sample }. A number's dots are shaded by its rank, and each category has its own row. { $is_all ->
    [yes] Features are in order of mean absolute value.
   *[no] These are the { $drawn } of { $count } features with the largest mean absolute value.
}
beeswarm_row = { $feature }: { $category }
beeswarm_others = others
beeswarm_category = Has the row's category
beeswarm_shade = Value
beeswarm_low = 5th centile
beeswarm_median = Median
beeswarm_high = 95th centile
