## The clinician's view

view_about_model = What is this model for?
view_methods = How was this worked out?
view_methods_hint = Methods and settings
view_methods_guide = These are the methods behind what is open on this page. A saved report lists them all.

## Why

why_steps = Steps
why_force = Force
why_break_down = Break-down
why_by_group = By group
why_no_cohort = A reference cohort would add a comparison with its average, suggestions, rules and checks.
why_compared_with = Compared with
why_whole_cohort = The whole cohort

## An additive model's reference patient

reference_hint = Choose a reference patient
reference_guide = The bars start from a patient with these values. Changing them never changes the prediction.
reference_average = Average
reference_field = Reference patient's { $label }
reference_apply = Compare
reference_undo = Use the model's own

## A form that reads as a sentence: Only patients whose [Age] [is over] [70]

narrow_whose = Only patients whose
narrow_measure = Measure to narrow by
narrow_category = Category to keep
narrow_side = Side to keep
narrow_is = is
narrow_over = is over
narrow_up_to = is up to
narrow_bound = Bound
narrow_apply = Narrow
narrow_undo = Use the whole cohort

## What if

what_if_keep = Keep scenario
what_if_reset = Reset
what_if_forget = Forget them
what_if_control = What if: { $label }
what_if_another = Vary another measure
what_if_another_prompt = Vary another measure…
what_if_bars = Bars with the changes
what_if_bars_title = The reasons, if these values changed

## LIME

lime_name = LIME
lime_deterministic = Use the cohort's patients, not simulated ones (DLIME)
lime_sample_again = Sample again
