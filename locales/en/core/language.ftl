# It goes with a note or a report in any language but English.
translated_by_model = Translated by an AI model, and not checked by a person.

## What Bedside calls an output that the model's file does not name

output_the_outcome = the outcome
output_the_event = the event
output_class = class { $label }
output_target = target { $number }
output_quantile = quantile { $level }
output_only = { $quantity ->
    [probability] probability
    [hazard_ratio] hazard ratio
    [count] count
    [time] time
    [log_time] log time
    [class] class
    [score] score
   *[value] value
}

unit_rate = { $unit ->
    [beats] beats/min
    [breaths] breaths/min
    [cigarettes] cigarettes/d
    [drinks] drinks/wk
   *[millilitres] mL/day
}

## A file that does not open as a model

# $detail is in English. A translation leads up to it with a sentence of its own.
error_unsupported = { $detail }
error_in_file = In { $file }: { $reason }
unknown_file = This is not a model file.
unknown_lfs_pointer = This is Git LFS's pointer to a model, and not the model. Download the file itself, or run git lfs pull.
unknown_archive = This zip archive is not a model that Bedside reads.
unknown_json = This JSON file is not a model that Bedside reads.
unknown_what_opens = Choose a { $libraries } model, saved with { $tools }. An equation in a text file opens too.
unknown_write_equation = Write them as an equation, such as risk = plogis(-4.1 + 0.03*age), and open that in Bedside.
unknown_matlab = This is a MATLAB file. Export a deep network with exportONNXNetwork(net, "model.onnx"). For a regression, print its coefficients with format long and model.Coefficients. { unknown_write_equation }
unknown_stata = This is a Stata data set, and not a model. Save patients with export delimited. For a regression, print its coefficients with matrix list e(b), format(%18.0g). { unknown_write_equation }
unknown_sas = This is a SAS file. Save patients with PROC EXPORT and DBMS=CSV. For a regression, print its coefficients from ODS OUTPUT ParameterEstimates, with FORMAT Estimate BEST16. { unknown_write_equation }
