# Translated by a model. No person has reviewed it.
translated_by_model = Traducido por un modelo de inteligencia artificial. Ninguna persona ha revisado la traducción.

output_the_outcome = desenlace
output_the_event = evento
output_class = clase { $label }
output_target = variable { $number }
output_quantile = cuantil { $level }
output_only = { $quantity ->
    [probability] probabilidad
    [hazard_ratio] hazard ratio
    [count] recuento
    [time] tiempo
    [log_time] logaritmo del tiempo
    [class] clase
    [score] puntuación
   *[value] valor
}

unit_rate = { $unit ->
    [beats] lat/min
    [breaths] resp/min
    [cigarettes] cigarrillos/día
    [drinks] bebidas/semana
   *[millilitres] mL/día
}

error_unsupported = Bedside no puede usar este contenido tal como está. El motivo, en inglés: { $detail }
error_in_file = En { $file }: { $reason }
unknown_file = Este archivo no es un modelo.
unknown_archive = Este archivo zip no es un modelo que Bedside pueda leer.
unknown_json = Este archivo JSON no es un modelo que Bedside pueda leer.
unknown_what_opens = Elija un modelo de { $libraries }, guardado con { $tools }. También se abre una ecuación en un archivo de texto.
