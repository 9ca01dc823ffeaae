## How a result was made

provenance_model = Made with Bedside { $version }. The model file's fingerprint (XXH3-128) is { $digest }.{ $trees ->
    [all] { " " }The result uses all its trees.
    [best] { " " }The result uses its best trees.
   *[unambiguous] { "" }
}
provenance_method = { $method } ({ $details }).
provenance_exactness = { $is_exact ->
    [yes] exact
   *[no] an estimate
}
provenance_scale = { $scale ->
    [margin] on the model's raw score
   *[response] on the prediction's own scale
}
provenance_background_rows = { $count } comparison { $count ->
    [one] patient
   *[other] patients
}
provenance_samples = samples { $value }
provenance_seed = seed { $value }
provenance_setting = { $setting ->
    [alpha] alpha
    [baseSamples] base samples
    [beam] beam
    [bins] bins
    [count] count
    [crossover] crossover
    [decay] decay
    [delta] delta
    [depth] depth
    [epsilon] epsilon
    [featuresShown] features shown
    [fewestInLeaf] fewest in leaf
    [folds] folds
    [generations] generations
    [gridPoints] grid points
    [heldOut] held out
    [horizon] horizon
    [leastCoverage] least coverage
    [leastShift] least shift
    [levels] levels
    [longestRule] longest rule
    [maxFeatures] max features
    [mostSwitched] most switched
    [mutation] mutation
    [paths] paths
    [permutations] permutations
    [population] population
    [precision] precision
    [recalibrationIntercept] recalibration's intercept
    [recalibrationSlope] recalibration's slope
    [repeats] repeats
    [resamples] resamples
    [rows] rows
    [threshold] threshold
    [trees] trees
   *[usualError] usual error
} { $value }

## The methods

method_path_dependent = path-dependent TreeSHAP
method_tree_interactions = TreeSHAP interactions
method_mixed_splits = { $method }, following a split on several features only when all are known
method_linear_shap = linear SHAP
method_contrasts = contrasts of the model's terms
method_shapes = shape functions
method_interventional = interventional TreeSHAP
method_rescaled_shap = rescaled SHAP, corrected by sampling
method_enumeration = enumeration
method_sampled_orders = permutation sampling
method_members = SHAP of each member model
method_break_down = break-down
method_second_differences = second differences among the eight strongest features
method_lime = LIME
method_dlime = DLIME
method_anchors = Anchors
method_lore = LORE
method_counterfactuals = counterfactual search, with each plan checked by the model
method_firmness = firmness checks
method_importance = permutation and ablation, by squared error
method_mmd = MMD, with a Gaussian kernel of median width
method_shifts = shifts, with Bonferroni's correction
method_submodular_pick = submodular pick
method_protodash = ProtoDash, with a Gaussian kernel
method_friedmans_h = Friedman's H
method_partial_dependence = partial dependence
method_local_effects = accumulated local effects
method_directions = expected directions, by partial dependence
method_performance = performance, with percentile bootstrap intervals
method_recalibration = recalibration by maximum likelihood, judged on held-out folds, with percentile bootstrap intervals
method_performance_at_horizon = performance at a horizon, with inverse-probability-of-censoring weights and percentile bootstrap intervals
method_at_threshold = figures at the threshold, with Wilson's intervals
method_groups = each group's own calibration and discrimination, with Bonferroni's correction
method_surrogate = surrogate tree
method_in_trees = inTrees
method_morris = Morris screening
method_sobol = Sobol indices
