method_nomogram = a nomogram of the model's own terms
nomogram_title = Nomogram
nomogram_question = Can it be added up by hand?
nomogram_guide = Find each value on its line, and read its points on the top scale. Add them up, find the total, and read the prediction below it.
nomogram_caption = Each value's points are read on the top scale, and the prediction below their total. Points are the model's own terms, scaled so that the widest effect is 100. It applies to patients who have every value.
nomogram_interactions = Where features interact, only the line that fits the patient is read.
nomogram_summary = A line of points for each feature, and the prediction for each total. { $feature } can give the most points.
nomogram_points = Points
nomogram_value = Value
nomogram_total = Total points
nomogram_total_for = Total for a { $predicted } of
nomogram_is = { $feature } is { $value }
nomogram_if = { $label }, if { $conditions }
nomogram_stretch = { $name }, { $from } to { $to }
nomogram_error = A value halfway between two marks can be up to { $points } points from the middle of them.
nomogram_withholds = Categories that few patients have are left out.

## Refusals

nomogram_needs_additive = A nomogram needs an additive model with one sum of terms, such as a regression or an equation.
nomogram_flat = No feature changes the prediction over these values, so there is nothing to draw.
nomogram_too_many_axes = Its nomogram would need over { $most } lines.
nomogram_entangled = { $feature } interacts with { $partners }, in too many combinations for a nomogram.
nomogram_unmarked = The values of { $feature } cannot be marked on a nomogram. It has none in the cohort, or too many categories, or they could identify patients.
nomogram_too_many_horizons = A nomogram takes at most { $most } horizons.
nomogram_one_horizon = This model's points differ from one horizon to another, so each horizon needs a nomogram of its own.
