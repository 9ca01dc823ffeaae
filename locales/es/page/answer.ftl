## Work in hand

answer_progress = Progreso: { $name }
answer_rough = Primera estimación. Puede cambiar.
answer_unprinted = Esta parte no estaba lista cuando se imprimió la página.
answer_cancel = Cancelar
answer_cancelled = Cancelado.
answer_left_rough = Cancelado: esto es solo una primera estimación.
answer_retry = Volver a calcular
answer_stop = Detener

## A scenario or a plan

answer_no_change = Sin cambios
answer_try = Probar
answer_try_which = : { $changes }
