## Parts of any chart

plot_measure = Measure
plot_value = Value
plot_effect = Effect
plot_bar = { $label }, { $detail }: { $effect }
plot_label_and_detail = { $label }, { $detail }
plot_label_and_unit = { $label }, { $unit }
plot_level_and_count = { $level } ({ $count })
plot_total = { $label } { $figure }
plot_numbered = { $number }. { $name }
plot_branch = { $label }: { $figure }
plot_missing = missing
plot_shade_low = { $name }: low
plot_shade_high = high
plot_shade_none = not recorded
plot_density = Where the cohort's patients are
plot_heat_key = More colour is stronger

## A figure that is saved

print_width = A figure's width must be from { $least } to { $most } mm.
print_font_size = A figure's text must be from { $least } to { $most } points.
print_too_narrow = The figure is too narrow for text of that size. Make it wider, or its text smaller.
print_too_many_pixels = The figure is too large for a PNG at that resolution. Choose a lower one, or save it as SVG.

## The steps from a baseline to one patient's prediction

waterfall_title = { $predicted }: { $figure }{ $is_exact ->
    [yes] { "" }
   *[no] { " " }(estimated effects)
}
waterfall_summary = From { $is_average ->
    [yes] an average
   *[no] a starting point
} of { $start } to { $end }. Largest effects: { $largest }.
waterfall_start = { $is_average ->
    [yes] Average
   *[no] Starting point
}
waterfall_start_tooltip = { waterfall_start }: { $start }, before any of this patient's values are counted.
waterfall_end_tooltip = { $predicted }: { $figure }.
waterfall_in_all = { $effect } in all
waterfall_value_and_standing = { $value } · { $standing }
waterfall_measures = { $count } { $count ->
    [one] measure
   *[other] measures
}
waterfall_rest = Everything else
waterfall_no_effects = { $count } with no effect here
waterfall_smaller_effects = { $count } smaller { $count ->
    [one] effect
   *[other] effects
}
waterfall_not_measured = { $has_others ->
    [yes] Others not measured
   *[no] Not measured
}
waterfall_step_tooltip = { $bar }. This { $direction ->
    [up] raises
    [down] lowers
   *[none] does not change
} the { $is_shared ->
    [yes] standing of this class
   *[no] { noun }
}.
waterfall_step_interval = It is an estimate, probably from { $low } to { $high }.
waterfall_estimate = { $estimate } ± { $error }
waterfall_column_step = Step
waterfall_column_exact = Shapley value
waterfall_column_estimate = Estimate ± standard error
waterfall_axis_multiple = { $noun ->
    [weight] Weight
   *[hazard] Hazard
}, as a multiple of the start

## LIME's weights

local_fit_title = { $method }'s estimate of what moves the { $predicted } (R² { $r2 })
local_fit_summary = { $method }'s largest estimates: { $largest }.
local_fit_tooltip = { $bar }, estimated against patients for whom this is not so.
local_fit_column_bin = This patient
local_fit_column_effect = Estimated effect
local_fit_axis_multiple = Multiple of the { noun }
local_fit_axis_points = Change in { noun }, in points
local_fit_axis_change = Change in { noun }
plot_extremes = lowest ({ $low }) where { $feature } is { $at_low }, and highest ({ $high }) where it is { $at_high }
