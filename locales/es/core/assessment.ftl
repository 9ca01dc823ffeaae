## In place of a prediction

range_sentence = { $count ->
    [one] Se desconoce un valor, así que este es el rango para { $tried }. Complételo para obtener una sola cifra y sus motivos.
   *[other] Se desconocen { $count } valores, así que este es el rango para { $tried }. Lo más útil sería conocer { $most_telling }.
}
range_any_answer = cualquier respuesta en { $feature }
range_of_values = { $feature } de { $low } a { $high }

## What happened to patients with a similar score

track_band = De { patients } a quienes el modelo asignó { $reach ->
    [top] { $from } o más
    [bottom] { $to } o menos
   *[between] entre { $from } y { $to }
}
track_counted = { track_band }, este desenlace ocurrió en { $events } ({ $rate }; intervalo del 95%: { $low } a { $high }).
track_estimated = { track_band }, se estima que el { $rate } tuvo este desenlace en ese plazo (intervalo del 95%: { $low } a { $high }).
track_unreadable = No hay rendimiento observado, porque no se pueden leer los desenlaces de la cohorte.
