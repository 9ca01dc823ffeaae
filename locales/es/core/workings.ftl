## The table of methods and settings

workings_question = A qué responde
workings_method = Método
workings_accuracy = Exacto o estimación
workings_settings = Parámetros
workings_listed = { $settings }.

## How exact a method is

accuracy_exact = Exacto.
accuracy_estimate = Estimación.
accuracy_standard_error = El mayor error estándar de una barra es { $error }.
accuracy_intervals = Sus intervalos del 95% figuran junto a sus cifras.
accuracy_fit = Su ajuste es R²{ "\u00A0" }{ $r2 }, donde 1 es perfecto.
