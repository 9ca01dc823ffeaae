firmness_title = Checks
firmness_needs_cohort = These checks need a reference cohort to draw samples from.
firmness_error = The checks that draw samples are each run only { $repeats } times, so their figures are rough.

## The verdicts. "They" are the top reasons.

firmness_background = { $passed ->
    [yes] The top reasons do not depend on who is in the comparison
   *[no] The top reasons depend on who is in the comparison
}
firmness_background_detail = Against { $repeats } other samples of patients, the top { $top } reasons stayed near the top { $kept } of the time.
firmness_noise = { $passed ->
    [yes] The top reasons survive measurement error
   *[no] Measurement error could change the top reasons
}
firmness_noise_detail = In { $repeats } tries with random errors added to the values, they stayed near the top { $kept } of the time. The { noun } { $is_steady ->
    [yes] stayed at { $low }
   *[no] ran from { $low } to { $high }
}.
firmness_agrees = { $fits ->
    [yes] A second method agrees
   *[no] A second method agrees, but fits poorly
}
firmness_disagrees = A second method disagrees
firmness_agreement_detail = It ranks { $shared } of the top reasons near its own top. When it is run again, its own top { $top } stay there { $kept } of the time. (LIME, with a fit of R²{ "\u00A0" }{ $r2 }, where 1 is perfect.)
firmness_faithfulness = { $passed ->
    [yes] The reasons are what moves the model
   *[no] The reasons do not match what moves the model
}
firmness_faithfulness_detail = Swapping the most important values for other patients' values moves the result by { $top }, against { $bottom } for the least important. Swapped one at a time, their effects follow the bars with a correlation of { $correlation }, where 1 is perfect.
firmness_typicality = { $passed ->
    [yes] The cohort has patients like this one
   *[no] This patient is unlike the cohort
}
firmness_typicality_detail = This patient is more unusual than an estimated { $share } of the cohort, going by how close their nearest matches are.
firmness_track_fits = The track record fits this score
firmness_track_too_broad = The track record is too broad to judge this score
firmness_track_misfits = The track record does not fit this score

## The most similar patients

firmness_similar = The most similar patients
firmness_similar_table = Similar patients
firmness_patient = Patient
firmness_outcome = Outcome
firmness_outcome_unknown = Not known
