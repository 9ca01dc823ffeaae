recalibration_fact = Recalibration
recalibration_corrects = What to correct
recalibration_both = { $hasBaseline ->
    [yes] The baseline and the slope
   *[no] The level and the slope
}
recalibration_level = { $hasBaseline ->
    [yes] The baseline alone
   *[no] The level alone (intercept)
}
recalibration_apply = Recalibrate
recalibration_apply_again = Recalibrate again
recalibration_keep = Save the model card to keep it.
recalibration_remove = Remove the recalibration
