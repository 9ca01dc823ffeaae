## A signal

trace_usual_layout = Twelve-lead layout
trace_every_lead = Every lead in full, { $from } to { $to } s
trace_unit = { $unit ->
    [days] days
    [hours] h
    [minutes] min
   *[seconds] s
}
trace_period = { $unit ->
    [samples] samples { $from } to { $to }
   *[other] { $from } to { $to } { trace_unit }
}
trace_axis = { $unit ->
    [days] Days
    [hours] Hours
    [minutes] Minutes
    [seconds] Seconds
   *[samples] Samples
}
trace_range = { $low } to { $high } { $unit }
trace_squares = Squares as at 25 mm/s and 10 mm/mV: a large one is { $width } s by { $height } mV.
trace_grid_note = It shows { $seconds } s of each lead's { $whole } s.
trace_continued = { $name }, from { $from } s
trace_unseen = The strongest shading is not in this layout: it is in lead { $lead }, at { $time } s.
trace_page_note = From { $from } to { $to } s.

## A picture

picture_resolution = The map has { $across } × { $down } cells.
picture_gathered = They are gathered here in { $across } × { $down } blocks.
picture_in_full = Map in full detail
picture_in_blocks = Map in blocks
picture_crop = The model saw only what is inside the dashed line.
