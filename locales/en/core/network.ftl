## The card

card_input_no_kind = its "input" must have a "kind": "signal", "image", "visits", "text" or "sequence".
card_input_other_kind = "input.{ $key }" is not for { $kind }.
card_input_not_positive = "input.{ $key }" must be above 0.
card_input_repeated = "{ $key }" has { $name } twice.
card_input_unknown_channel = "input.{ $key }" names { $name }, which is not in "input.channels".
card_input_wrong_shape = the model's input has the shape { $shape }, which is not that of { $is_image ->
    [yes] an image
   *[no] a signal
}.
card_input_needs_layout = the shape { $shape } does not show where the channels are. Set "input.layout" to "channelsFirst" or "channelsLast".
card_input_needs_length = the model's input has the shape { $shape }. Give the { $is_image ->
    [yes] height and width
   *[no] length
} that it was trained on as "{ $key }".
card_input_other_length = "input.{ $key }" does not fit the model's input, whose shape is { $shape }.
card_input_channel_count = "input.{ $key }" has { $given }, and the model takes { network_channels }.
card_input_impossible = { $cause }.
card_input_value_count = "input.others" lists { $given } for { $name }, which takes { $count }.
card_input_lacks_others = "input.others" must describe each of { $names }.
card_input_all_others = "input.others" leaves no main input.
card_input_needless_features = it has "features", "rules" or a "scaler", but "input.others" names no further input for them.
card_input_scaler_unknown = the scaler has { $name }, which is not in "input.others".
card_unknown_end = { $name } does not fit here. The model has { $names }.
card_outputs_other_link = "outputs.link" contradicts the model, which ends in a { $is_softmax ->
    [yes] softmax
   *[no] sigmoid
}.
card_outputs_lone_softmax = a softmax of one score is always 1. Did you mean "sigmoid" for "outputs.link"?
card_outputs_label_count = "outputs.labels" has { $given }, and the model gives { $count }.
card_not_for_network = "{ $key }" is not for a network that takes a signal, an image, visits, text or DNA.
card_only_for_network = "input" and "outputs" are for a network on a signal, an image, visits, text or DNA, and this model takes a table.

## The model

network_summary = { $library } network, { $count ->
    [one] { $count } weight
   *[other] { $count } weights
}
network_lacks_data = The model keeps its weights in { $name }. Open that file too.
network_only_data = These are a model's weights. Open its .onnx file too.
network_needs_card = This network needs a model card: { $reason }
network_one_output = Of the model's outputs, { $names }, only { $name } is used. To use another, set "outputs.name" in the card.
network_rival_differs = A model to compare must be a network with the same input, preparation and outputs as the first.
network_only_tabular = This kind of file is for a model that takes a table, and the open one does not.
files_one_table = This model takes one table, and not several files.
network_channels = { $count ->
    [one] { $count } channel
   *[other] { $count } channels
}
network_takes_signal = { network_channels }, { $seconds } s at { $hz } Hz
network_takes_slow_signal = { network_channels }, every { $minutes } min for { $hours } h
network_takes_samples = { network_channels } of { $samples } samples
network_takes_image = { $size } pixels, { network_channels }
network_input_heading = What the model was given
network_takes = It takes { $takes }.
network_value = { $label }: { $value }
limit_cases = There are more than { $most } cases. Open fewer at a time.
limit_prepared_values = The cases have more than { $most } values once they are prepared. Open fewer, or shorter ones.

## How a recording is prepared

step_none = The input came already prepared
step_channels = Channels: { $names }
step_unit = In { $unit }
step_resampling = Resampled { $how ->
    [polyphase] with a polyphase filter (resample_poly)
    [fourier] by Fourier's method (resample)
   *[other] by linear interpolation
}
step_band = Band-pass filter, { $low } to { $high } Hz
step_high_pass = High-pass filter at { $hz } Hz
step_low_pass = Low-pass filter at { $hz } Hz
step_notch = Notch filter at { $hz } Hz
step_pad = Padded with zeros, if it is short
step_resize = { $how ->
    [stretch] Stretched to the model's size
    [centre] Cropped to the model's shape, then resized
    [pad] Resized to fit, with black borders
   *[crop] Cropped to its centre
}
step_resize_shorter = Shorter side resized to { $side } pixels, then cropped to its centre
step_resize_square = Both sides resized to { $side } pixels, then cropped to its centre
step_normalise = { $how ->
    [zScore] Each channel standardised by its own mean and deviation
    [zScoreTogether] Standardised by its own mean and deviation
    [minMax] Each channel scaled from 0 to 1
    [minMaxTogether] Scaled from 0 to 1
    [peakToPeak] Each channel centred, and scaled to 1 from peak to peak
   *[centre] Each channel centred on its own mean
}
step_mean = Mean subtracted: { $mean }
step_std = Divided by the standard deviation: { $std }

## Files

recording_unrecognised = This is not a signal or an image that Bedside reads. It opens WFDB, EDF, HL7 aECG, DICOM, CSV, PNG, JPEG and .npy files.
recording_empty = The file has no samples or pixels.
recording_lacks_file = This recording is in several files. Open its .{ $extension } file too.
recording_not_a_number = Row { $row }, column { $column } of the signal is not a number.
recording_ambiguous_comma = The comma in { $cell } may mark decimals or thousands. Save the file with no mark for thousands.
recording_uneven_times = The signal's times are not evenly spaced at row { $row }.
recording_unusable = This recording cannot be used: { $cause }.
cases_count = { $count ->
    [one] { $count } case
   *[other] { $count } cases
}
cases_left_out = { $count ->
    [one] One case does not pass the input check, and is left out.
   *[other] { $count } cases do not pass the input check, and are left out.
}
cases_not_a_table = This is neither a recording nor a table. A table is a CSV file, or a workbook with one sheet.
cases_only_table = This table describes recordings. Open them too.
cases_await_card = This seems to be { $kind }. To read it, open the model's card, or write one under "Edit the card".
cases_several_tables = There are several tables beside the recordings. Open one, with a row for each recording.
cases_table_ragged = Row { $number } of the table does not have a cell for each column.
cases_table_unnamed = No column of the table names the recordings. Add one with each file's name.
cases_table_count = The table does not have one row for each case: it has { $rows }, for { cases_count }.
cases_table_repeated = More than one row or recording is called { $name }.
cases_wrong_shape = The array has the shape { $found }, and the model takes { $expected }.
cases_unequal_arrays = The arrays have different numbers of cases.
cases_need_each_input = The model has several inputs: { $names }. Open a .npy file named after each, or describe the further ones in the card's "input.others".
cases_stack = The model takes one image for each of { $names }. Open one case's, each with its channel in its file's name.
marks_unfit = Marks are a WFDB annotation file for a signal, a mask for an image, or a .npy mask of the model's input.
marks_other_size = The mask has { $found } pixels, and the image has { $expected }.
marks_one_case = Marks are of one recording, and several are open.

## The input check

case_name = Case { $number }
case_of_file = { $name } ({ $file })
case_problem = { $name }: { $reason }
case_seconds = { $seconds } s
case_period = { $from } to { $to }
case_needs_card = Open this model's card too. It comes from the model's author, and says how a patient's file is prepared for the model.
case_card_lacks = The model card does not yet say how { $kind } is prepared for the model. Its author must give { $keys }.
case_scaling_unknown = The model card does not say how values were scaled for training. Its author must give "input.normalise", or "input.mean" and "input.std", or set "input.scaling" to "none".
case_other_kind = { $takes_image ->
    [yes] The model takes an image, and this is a signal.
   *[no] The model takes a signal, and this is an image.
}
case_missing_channels = The recording lacks { $count ->
    [one] a lead
   *[other] leads
} that the model needs: { $names }.
case_repeated_channel = More than one of the recording's channels is called { $name }.
case_channel_count = The number of channels is { $found }, and the model takes { $expected }.
case_wrong_unit = The unit of { $channel } is { $found }, and the model takes { $expected }.
case_wrong_rate = The recording is sampled at { $found } Hz, and the model takes { $expected } Hz.
case_too_short = The recording is too short: it has { $found } samples at the model's rate, and the model takes { $expected }.
case_wrong_size = The image has { $found } pixels, and the model takes { $expected }.
case_has_gap = Samples are missing from { $channel }.
case_gap = Samples are missing from { $count ->
    [one] lead
   *[other] leads
} { $names }, from { $period }.
case_flat = { $count ->
    [one] Lead { $names } is
   *[other] Leads { $names } are
} flat from { $period }. Check the electrodes.
case_clipped = { $count ->
    [one] Lead { $names } is
   *[other] Leads { $names } are
} clipped at the recorder's limit, from { $period }.
case_amplitude = The ECG spans { $millivolts } mV from peak to peak, which no heart gives. Its unit is probably wrong.
case_no_levels = The image does not say which of its values are black and white. The model card must give "input.levels".
case_dim = The image's values reach only { $highest } of a possible { $white }, so it would be almost black. The model card must give "input.levels".
case_transparent = The image has transparent parts. Save it without them.
case_blank = The image is blank.
case_not_finite = Some of its values are missing or infinite.
case_raw_pixels = This array holds raw pixels, and the model takes them scaled. Scale it as the model card says, or open the image itself.
case_not_normalised = This array is not scaled as the model card says. It was given to the model as it is.
case_prepared_flat = A channel of this input is flat.
case_padded = The recording lasts { $found } s. It is padded with zeros to { $taken } s, as the model card says.
case_cropped = The recording lasts { $found } s. Only the part from { $period } is scored, as the model card says.
case_free_length = Neither the model nor its card says what size of input it was trained on. It was given { $takes }.
case_other_free_length = The recording lasts { $found } s, and the model is now set up for { $taken } s. Its card must give the length that it was trained on, as "input.samples".
case_resampled_by_answer = The recording was resampled as you chose. The model's author may have done it otherwise.
case_resized_by_answer = The image was resized as you chose. The model's author may have done it otherwise.
case_ask_resampling = How were such recordings resampled for training?
case_ask_resize = How were such images resized for training?
case_ask_channels = { $count ->
    [one] The file does not say which lead it has. Is it this one?
   *[other] The file does not name its channels. In which order are they? If in no order listed, add a header that names them.
}
case_ask_derive = Limb leads follow from I and II. Should Bedside work them out?
case_derive_choice = Work them out from I and II
case_derived_by_answer = The missing limb leads were worked out from I and II, as you chose.
case_ask_rate = The file does not give its sampling rate. What is it? If it is not listed, add a column of times.
case_rate_choice = { $hz } Hz ({ $seconds } s)
case_slow_rate_choice = Every { $minutes } min ({ $hours } h)
case_ask_unit = The file does not give the unit of its samples. What is it?
author_cause_preparation = The card's preparation is probably not the one used in training. Check the order of the channels, the unit, the filters, the resizing and the scaling.

## A long recording

case_window_highest = This result is for { $period } of the recording: the highest of { $count } parts, each scored on its own. It is no result for the whole recording, and the more parts there are, the higher the highest tends to be.
case_window_chosen = This is the part from { $period } alone, one of the recording's { $count }.
case_windows_withheld = { $count ->
    [one] One part does
   *[other] { $count } parts do
} not pass the input check.

## What a map starts from, as it stands in a sentence

baseline_flat = a flat line
baseline_grey = an even grey picture
baseline_black = a black picture
baseline_zeros = an input of zeros
baseline_blurred = { $is_image ->
    [yes] a blurred copy of the picture
   *[no] a smoothed copy of the signal
}
baseline_average = the average of the reference cases

## Handing over

network_hand_over_free = The model leaves the size of its input free. Give the one that it was trained on as the card's { $is_image ->
    [yes] "input.size"
   *[no] "input.samples"
}.
network_label_unverified = The preparation of the input has not been checked against the author's own predictions.
network_label_contents = This page holds the network's weights and no patient's record.{ $has_group ->
    [yes] { " " }Its average comes from invented scores, spread like those of the reference cases.
   *[no] { "" }
}
