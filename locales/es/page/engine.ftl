## When the computing stops

engine_old_browser = Bedside no funciona en este navegador. Use una versión actual de Chrome, Edge, Firefox o Safari.
engine_cannot_start = Bedside no pudo empezar a calcular: el navegador no inició su proceso en segundo plano. Cierre algunas pestañas y recargue la página, o pruebe con otro navegador.
engine_cause = { $cause ->
    [memory] Bedside se quedó sin memoria.
   *[fault] Bedside tuvo un error interno.
}
engine_crashed = { $cause ->
    [memory] No hubo memoria suficiente para esto. Pruebe con un archivo más pequeño.
   *[fault] Un error interno de Bedside lo interrumpió.
}
engine_reopening = { engine_cause } Está volviendo a abrir sus archivos…
engine_reopened = { engine_cause } Se reinició con sus archivos y opciones, y dejó sin hacer el último paso.
engine_lost = { engine_cause } Se reinició, pero no pudo volver a abrir sus archivos. Elíjalos de nuevo.
engine_fault_place = Si informa del error, cite { $place }.
engine_files_changed = Los archivos abiertos han cambiado. Vuelva a guardar.

## Long work that has left the screen

task_goes_on = «{ $label }» sigue en curso.
task_stop_elsewhere = Detener
task_was_stopped = «{ $label }» se detuvo antes de terminar, porque cambió lo que había en pantalla.
task_failed = «{ $label }» no terminó. { $message }

## Before unsaved work is dropped

unsaved_title = Esto no se ha guardado y se perdería
unsaved_discard = Descartar
unsaved_go_back = Volver
unsaved_not_saved = No se pudo guardar. Vuelva atrás para ver por qué.
