## The scale under the figure

gauge_average = { $is_narrowed ->
    [yes] Media del grupo { $figure }
   *[no] Media { $figure }
}
gauge_threshold = { $is_chosen ->
    [yes] Su umbral { $figure }
   *[no] Umbral { $figure }
}
gauge_description = En una escala de { $low } a { $high }, este paciente está en { $own }.
gauge_average_is = La media es { $average }.

## The thresholds

glance_label = { $has_label ->
    [yes] { " " }({ $label })
   *[no] { "" }
}
glance_side = { $side ->
    [above] Alcanza o supera el umbral de { $level }
    [across] Podría alcanzar o no el umbral de { $level }
   *[below] No alcanza el umbral de { $level }
}{ glance_label }
glance_level = { $level }{ glance_label }
glance_levels = { $count ->
    [one] El umbral es { $levels }.
   *[other] Los umbrales son { $levels }.
}
