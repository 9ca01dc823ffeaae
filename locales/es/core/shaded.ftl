## Una señal

trace_usual_layout = Formato de doce derivaciones
trace_every_lead = Cada derivación completa, de { $from } a { $to } s
trace_period = { $is_timed ->
    [yes] de { $from } a { $to } s
   *[no] muestras { $from } a { $to }
}
trace_axis = { $is_timed ->
    [yes] Segundos
   *[no] Muestras
}
trace_range = de { $low } a { $high } { $unit }
trace_squares = Un cuadro grande mide { $width } s por { $height } mV, como a 25 mm/s y 10 mm/mV. Mida con los cuadros, no con una regla.
trace_grid_note = La cuadrícula muestra { $seconds } s de cada derivación, y el modelo vio { $whole } s.
trace_continued = { $name }, desde { $from } s
trace_page_note = De { $from } a { $to } s.

## Una imagen

picture_resolution = El mapa tiene { $across } × { $down } celdas.
picture_crop = El modelo solo vio lo que queda dentro de la línea discontinua.
