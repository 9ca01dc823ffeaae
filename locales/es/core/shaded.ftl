## Una señal

trace_usual_layout = Formato de doce derivaciones
trace_every_lead = Cada derivación completa, de { $from } a { $to } s
trace_unit = { $unit ->
    [days] días
    [hours] h
    [minutes] min
   *[seconds] s
}
trace_period = { $unit ->
    [samples] muestras { $from } a { $to }
   *[other] de { $from } a { $to } { trace_unit }
}
trace_axis = { $unit ->
    [days] Días
    [hours] Horas
    [minutes] Minutos
    [seconds] Segundos
   *[samples] Muestras
}
trace_range = de { $low } a { $high } { $unit }
trace_squares = Cuadros como a 25 mm/s y 10 mm/mV: uno grande es { $width } s por { $height } mV.
trace_grid_note = Se ven { $seconds } s de los { $whole } s de cada derivación.
trace_continued = { $name }, desde { $from } s
trace_unseen = El sombreado más intenso no aparece en este formato: está en la derivación { $lead }, a los { $time } s.
trace_page_note = De { $from } a { $to } s.

## Una imagen

picture_resolution = El mapa tiene { $across } × { $down } celdas.
picture_gathered = Aquí se agrupan en { $across } × { $down } bloques.
picture_in_full = Mapa con todo detalle
picture_in_blocks = Mapa en bloques
picture_crop = El modelo solo vio lo que queda dentro de la línea discontinua.
