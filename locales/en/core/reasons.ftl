reasons_chart = Reasons
reasons_this_patient = This patient
reasons_changed = With these changes
reasons_order_matters = Here each is counted after those above it, so another order would give other bars.
reasons_small_group = The reference group has only { patients }, so it may not be typical.
reasons_rough = These estimates are still rough. The table gives their errors.
reasons_exact = Exact values, by { $method }.
reasons_estimates = Estimates by { $method }. The table gives their errors.
reasons_error_in_points = Estimates, each with a standard error of at most { $error } points ({ $method }).
reasons_from_average = They start from the average { noun } among { $group }.
reasons_from_reference = They start from { $group }.
reasons_from_raw_score = They start from the model's average raw score over { $group }, which is not the same as their average { noun }.
reasons_other_sample = Another sample could move a bar by more than its error.
# As $group, where there is no cohort.
reasons_training_patients = the patients that the model was trained on

## The main reasons, under the figure

# Beside a measure and its value, in a narrow column. With several classes, a bar is about one class's weight.
reasons_main_effect = { $is_shared ->
    [yes] { $raises ->
        [yes] favours this class
       *[no] against this class
    }
   *[no] { $raises ->
        [yes] raises { reasons_main_noun }
       *[no] lowers { reasons_main_noun }
    }
}
# Beside a patient's value, "raises value" would seem to be about that.
reasons_main_noun = { $noun ->
    [value] the result
   *[other] { noun }
}
reasons_main_none = No single value stands out for this patient.
reasons_main_rough = The estimates are too rough to name a main reason.
reasons_main_arbitrary = No main reason is named, because the bars start from values that no real patient may have. Set a reference patient under “Compared with”, or add a cohort.
