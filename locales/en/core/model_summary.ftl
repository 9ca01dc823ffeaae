## A model in a few words

model_equation = Equation
model_summary = { $library }, { $estimator }
model_trees = { $count } { $count ->
    [one] tree
   *[other] trees
}
model_linear_trees = { $count } linear { $count ->
    [one] tree
   *[other] trees
}
model_binned = explainable boosting
model_linear = linear
model_network = neural network
model_support_vectors = { $count } support { $count ->
    [one] vector
   *[other] vectors
}
model_neighbours = { $count } nearest { $count ->
    [one] neighbour
   *[other] neighbours
}
model_calibrated = { $estimator }, calibrated
model_combined = { $count } { $count ->
    [one] model
   *[other] models
} combined

## Why a model cannot be explained on its own

model_needs_background = { $reason ->
    [no_covers] This model's file does not record enough about its training patients
    [mixed_splits] This model's splits read several columns at once
   *[no_trees] This kind of model keeps no record of its training patients
}, so an explanation needs patients to compare with. Add a reference cohort.
