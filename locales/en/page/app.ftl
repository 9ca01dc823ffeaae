app_name = Bedside
app_promise = Computed on this device
app_clear = Clear
app_dismiss = Dismiss
app_introduction_title = See why a model predicts what it does for one patient
app_introduction = Choose a trained model and a patient record, or drop them here. Nothing leaves this device.
app_examples = Or try an example
# Only a screen reader says it, between an example's name and its description.
app_example = example:
app_caution = Bedside shows a model's associations, not what causes illness. It has no clinical validation or regulatory clearance.
app_more_messages = { $count } more
app_threshold = { $isPercent ->
    [yes] Decision threshold, %
   *[no] Decision threshold
}

## The views

view_all = Views
view_patient = Patient
view_clinician = For the clinician
view_handout = For the patient
view_cohort = Cohort
view_card = Edit the card
view_hand_over = Hand over
# Before the three views that are for the model's author, in small capitals.
view_authors = Author
# On a phone, it unfolds the files and the author's views.
view_more = More

## Under a plot

plot_values = { $name } values
plot_show_plot = Show plot
plot_show_table = Show table
plot_save = Save figure…
plot_save_svg = Save SVG
plot_save_png = Save PNG
plot_not_drawn = The plot could not be drawn, so here is its table. { $message }
