importance_title = Do other methods agree?
importance_hint = Permutation, ablation, splits
importance_guide = How much worse the predictions get when one feature's values are shuffled among patients. This is the rise in squared error against { $supervised ->
    [yes] the outcomes
   *[no] the model's own predictions
}, with 95% intervals.
importance_chart = Permutation importance
importance_axis = Rise in squared error, over { $sample }
importance_table = Measures of importance, with ranks
importance_permutation_column = Shuffled
importance_ablation_column = Held at median
importance_splits_column = Variance split
importance_ranked = { $value } (#{ $rank })
importance_splits_note = “{ importance_splits_column }” is each feature's share of the variance that the trees' splits explain.
importance_agreement = Rank agreement (Spearman, where 1 is the same order): { $pairs }.
importance_pair = { $first } and { $second } { $rho }
importance_shap = SHAP
importance_permutation = permutation
importance_ablation = ablation
importance_splits = splits
