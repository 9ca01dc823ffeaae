## The scale under the figure. Its labels must be short.

gauge_average = { $is_narrowed ->
    [yes] Group's average { $figure }
   *[no] Average { $figure }
}
gauge_threshold = { $is_chosen ->
    [yes] Your threshold { $figure }
   *[no] Threshold { $figure }
}
# For a screen reader. $own is a figure or a range.
gauge_description = On a scale from { $low } to { $high }, this patient is at { $own }.
gauge_average_is = The average is { $average }.

## The thresholds. $label is the card's own for one, such as "offer a statin".

glance_label = { $has_label ->
    [yes] { " " }({ $label })
   *[no] { "" }
}
glance_side = { $side ->
    [above] At or above the threshold of { $level }
    [across] Could be on either side of the threshold of { $level }
   *[below] Below the threshold of { $level }
}{ glance_label }
glance_level = { $level }{ glance_label }
glance_levels = { $count ->
    [one] The threshold is { $levels }.
   *[other] The thresholds are { $levels }.
}
