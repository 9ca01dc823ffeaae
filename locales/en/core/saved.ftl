## Opening a saved result

saved_newer = This result was saved by a later Bedside, in format { $format }. This one reads up to format { $known }.
saved_damaged = This saved result is damaged, or was changed after it was saved. Save it again.
saved_typed_values = Typed values

## Beside the result that is computed now. $saved and $now are figures, such as 27%.

saved_same = This is the same result as was saved: { $saved }.
saved_same_figure = The figure is the one that was saved, { $saved }, but not everything behind it is the same.
saved_differs = This is not the result that was saved: saved { $saved }, now { $now }.
saved_now_withheld = The saved result was { $saved }. It cannot be worked out again until the problem below is put right.

## What differs

saved_other_model = It was saved with another model, { $name }.
saved_other_page = It was saved on a page with another model.
saved_file_kind = { $is_card ->
    [yes] model card
   *[no] reference cohort
}
saved_without_file = It was saved with no { saved_file_kind }, and one is open now.
saved_file_not_open = It was saved with the { saved_file_kind } { $name }, and none is in use now.
saved_other_file = It was saved with another { saved_file_kind }, or another version of { $name }.
saved_other_order = It was saved with the columns in another order: { $columns }.
saved_order_unknown = The file does not record the order of the columns, which may have been another.
saved_units_unknown = The file does not record units, so check that each value is in this model's unit.
saved_other_trees = { $used_all ->
    [yes] It was saved using all the trees.
   *[no] It was saved using the trees up to the best round.
}
saved_other_recalibration = { $has_another ->
    [yes] It was saved with another recalibration.
   *[no] It was saved with the model recalibrated, which it is not now. Open the card that has the recalibration.
}
saved_without_recalibration = It was saved before the model was recalibrated.
saved_other_outcome = It was saved for another outcome or time: { $predicted }.
saved_other_horizon = It was saved for the risk by another time: { $time }, in the card's unit.
saved_other_values = Changed since it was saved: { $labels }.
saved_other_group = It was compared with another group: { $group }.
saved_group_unknown = It was compared with { $group }. The file does not record how to narrow the group, so do that under “Compared with”.
saved_other_threshold = The threshold has been changed since it was saved.
saved_other_reference = It was saved with another reference patient, which changes only the reasons.
saved_other_seed = It was saved with another seed, { $seed }, so estimates differ a little.
saved_unexplained = The card may be another, or the file may have been changed since Bedside { $version } saved it.
saved_other_parts = That model had these files before it: { $files }.
saved_other_steps = The open model is in several parts, which were not all used in the same way then.
