## The table of methods and settings

workings_question = What it answers
workings_method = Method
workings_accuracy = Exact or estimate
workings_settings = Settings
# $settings is a list.
workings_listed = { $settings }.

## How exact a method is. A sentence on its error may follow "Estimate."

accuracy_exact = Exact.
accuracy_estimate = Estimate.
accuracy_standard_error = The largest standard error of a bar is { $error }.
accuracy_intervals = Its 95% intervals are beside its figures.
accuracy_fit = Its fit is R²{ "\u00A0" }{ $r2 }, where 1 is perfect.
