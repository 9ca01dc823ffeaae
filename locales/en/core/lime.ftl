lime_title = What does a second method find?
lime_needs_cohort = LIME needs a reference cohort too.
lime_needs_patients = LIME needs a reference cohort of several patients to draw its samples from.
lime_guide = Each bar estimates the effect of having a value in the same range as this patient's.
lime_poor_fit = Poor fit (R² { $r2 }): this method misses most of what the model does for patients like this one. Rely on the bars under Why.
lime_sampled = An estimate by LIME, from { $count } simulated { $count ->
    [one] patient
   *[other] patients
}, with seed { $seed }.
lime_clustered = An estimate by DLIME, from the { patients } in the cohort's cluster nearest to this patient.
lime_fit = Its fit is R²{ "\u00A0" }{ $r2 }, where 1 is perfect. The bars do not add up to the result.
lime_unmatched = Left out, because no one in the cohort has a value like this patient's: { $features }.
