## What it takes

preparation_about = { $hasCohort ->
    [yes] Say what your code did to a case before the network saw it. What has a dashed edge is proposed, and changes no result until you confirm it.
   *[no] Say what your code did to a case before the network saw it. Open some of your cases as the reference cohort, and more of this will be proposed.
}
preparation_whether = { $isSo ->
    [yes] Yes
   *[no] No
}
preparation_ask = Ask each time
preparation_withhold = Withhold the result
preparation_kind = Kind of input
preparation_kind_choice = { $kind ->
   *[signal] A signal
    [image] An image
    [visits] A history of visits
    [text] A text
    [sequence] A DNA sequence
}
preparation_layout = Place of the channels
preparation_layout_shown = As its shape shows
preparation_layout_choice = { $layout ->
   *[channelsFirst] First, as in PyTorch
    [channelsLast] Last, as in Keras
}
preparation_name = The input that takes the case
preparation_others = The values of “{ $name }”, in order
preparation_others_example = age, sex
preparation_further = Further inputs
preparation_in_use = Now in use
preparation_in_use_hint = What is done to each case, in order.

## A signal

preparation_leads = Leads
preparation_channels = Their names, in the network's order
preparation_channels_example = I, II, III, aVR
preparation_unit = Unit
preparation_unit_example = mV
preparation_units = Leads in another unit
preparation_units_example = ABP = mmHg
preparation_aliases = Other names that stand for them
preparation_aliases_example = MLII = II
preparation_rate = Sampling rate
preparation_hz = Rate that it takes, Hz
preparation_resampling = A recording at another rate
preparation_resampling_choice = { $how ->
   *[polyphase] Polyphase (resample_poly)
    [fourier] Fourier (resample)
    [linear] Linear, by time (interp)
    [linspace] Linear, end to end (linspace)
}
preparation_filters = Filters
preparation_filters_hint = Butterworth and notch filters, as in SciPy.
preparation_filter = Filter { $number }
preparation_filter_part = { $key ->
   *[low] Passes above, Hz
    [high] Passes below, Hz
    [order] Order
    [notch] Notch, Hz
    [quality] Quality factor
    [causal] Forward only
}
preparation_filter_add = { $kind ->
   *[band] Add a filter
    [notch] Add a notch
}
preparation_filter_remove = Remove filter { $number }
preparation_filter_first = Filter before resampling
preparation_length = Length
preparation_samples = Samples, if the network leaves them free
preparation_pad = A shorter recording
preparation_pad_choice = { $where ->
   *[end] Add zeros at the end
    [start] Add zeros at the start
    [both] Add zeros on both sides
}
preparation_crop = A longer recording
preparation_crop_choice = { $where ->
   *[windows] Score each part
    [start] Take its start
    [centre] Take its middle
}
preparation_context = Seconds filtered on each side of a part

## An image

preparation_values = Greys and colours
preparation_levels = What runs from 0 to 1
preparation_levels_choice = { $how ->
   *[shown] The file's window, or its range
    [range] All that its bits can hold
    [minMax] Its lowest to its highest
    [shownMinMax] Lowest to highest, in its window
    [windows] A window that you give
}
preparation_eight_bit = Rounded to 8 bits
preparation_colours = Channels, if not grey or RGB
preparation_size = Size
preparation_resize = An image of another size
preparation_resize_choice = { $how ->
   *[stretch] Stretch it
    [shorter] Resize its shorter side, then crop
    [square] Resize both sides, then crop
    [centre] Crop its centre, then resize
    [pad] Fit it inside, on black
    [crop] Only crop its centre
}
preparation_side = To this many pixels
preparation_interpolation = Interpolation
preparation_interpolation_choice = { $how ->
   *[bilinear] Bilinear
    [nearest] Nearest
    [bicubic] Bicubic
    [lanczos] Lanczos
    [area] Area
}
preparation_library = Resized with
preparation_library_choice = { $library ->
   *[pillow] Pillow
    [opencv] OpenCV
    [pytorch] PyTorch, on a tensor
    [tensorflow] TensorFlow
}
preparation_antialias = Antialiasing
preparation_antialias_usual = That library's default
preparation_free_size = Height and width, if free

## Scaling

preparation_scaling = Scaling
preparation_scaling_hint = { $isImage ->
    [yes] Last of all, on values from 0 to 1. One number, or one for each channel.
   *[no] Last of all. One number, or one for each lead.
}
preparation_normalise = By the recording's own values
preparation_normalise_choice = { $how ->
   *[zScore] Z-score of each channel
    [zScoreTogether] Z-score of all together
    [minMax] 0 to 1 in each channel
    [minMaxTogether] 0 to 1 in all together
    [peakToPeak] Centred, over peak to peak
    [centre] Only centred
}
preparation_mean = Then subtract
preparation_std = And divide by
