horizon_needs_baseline = Un horizonte requiere un modelo de supervivencia y, si su archivo no tiene curva basal, una ficha que la incluya. La curva se puede estimar con una cohorte con tiempos.
horizon_not_listed = El horizonte debe ser uno de los tiempos de la curva basal: { $times }.
horizon_outside_follow_up = El horizonte debe ser mayor que 0 y estar dentro del seguimiento, que llega hasta { $last }.
duration_without_unit = { $number } { $is_one ->
    [yes] unidad de tiempo
   *[no] unidades de tiempo
}
follow_up_with_unit = { $unit }, hasta { $last }
follow_up_without_unit = unidades de tiempo, hasta { $last }. Ningún archivo dice si son días, meses o años.
baseline_needs_columns = Para estimar el riesgo basal, indique qué columnas de la cohorte contienen el desenlace y su tiempo.
baseline_not_taken = Solo se puede estimar el riesgo basal de un modelo que dé una única puntuación o hazard ratio, no tenga curvas ni estratos propios y aún no esté fijado en un horizonte.
baseline_few_events = El riesgo basal requiere una cohorte en la que al menos { $fewest } pacientes hayan presentado el desenlace, con sus tiempos.
baseline_no_slope = No se puede ajustar el riesgo basal: el modelo da casi la misma puntuación a toda la cohorte, o las puntuaciones ordenan sus eventos a la perfección.
baseline_reversed = No se estimó el riesgo basal, porque el modelo ordena esta cohorte al revés. Revise sus columnas, unidades y desenlaces.
prediction_not_finite = El modelo no da un número finito con estos valores. Revise los valores y sus unidades.
interactions_need_covers = Los valores de interacción requieren un modelo de árboles cuyo archivo registre la cobertura (cover) de sus nodos.
