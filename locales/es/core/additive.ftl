## Whom an additive model compares a patient with

reference_patient = un paciente de referencia ({ $values }{ $has_means ->
    [yes] ; en lo demás, la media de los pacientes de entrenamiento
   *[no] { "" }
})
reference_value = { $feature } { $value }
reference_more = y { $count } más
reference_compared = Se compara con { $name }.
reference_arbitrary = El archivo del modelo no tiene un valor habitual para { $count } { $count ->
    [one] medida
   *[other] medidas
}, así que el punto de partida puede no ser un paciente real. Esto no cambia la predicción. Indique un paciente de referencia o añada una cohorte.
reference_unanswered = El modelo no da respuesta para este paciente de referencia. Indique otros valores o añada una cohorte de referencia.
reference_unreadable = En el paciente de referencia: { $reason }
reference_empty = El paciente de referencia necesita un valor de { $feature }.

## Ratios

ratios_title = ¿Cuánto cuenta cada valor?
ratios_hint = Por ejemplo, odds ratios o hazard ratios
ratios_need_additive = Las razones requieren un modelo que sea una suma de términos, como una regresión logística o de Cox, con { $most } variables como máximo.
ratios_measure = { $measure ->
    [odds] Odds ratio
    [hazard] Hazard ratio
    [ratio] Múltiplo { of_the_noun }
   *[difference] Cambio { of_the_noun }
}
ratios_column = { $name }{ $has_intervals ->
    [yes] { " " }(intervalo de confianza del 95%)
   *[no] { "" }
}
ratios_comparison = Comparación
ratios_guide = Cada fila compara a dos pacientes que solo difieren en ese valor. { $is_ratio ->
    [yes] Por encima de 1, el resultado es mayor; por debajo de 1, menor.
   *[no] Por encima de 0, el resultado es mayor; por debajo de 0, menor.
}
ratios_against = Las odds son de { $own } frente a { $other }.
ratios_per_unit = por cada aumento de 1
ratios_per_amount = por cada aumento de { $amount }
ratios_between = { $to } frente a { $from }
ratios_given = { $step }, con { $conditions }
ratios_not_causes = Son asociaciones del modelo, no efectos de un tratamiento.
ratios_local = Si un efecto no es lineal o depende de otro valor, la cifra solo vale para los valores mostrados.
ratios_no_intervals = No hay intervalos de confianza, porque el archivo del modelo no contiene los datos necesarios.

## Shape functions

shapes_title = ¿Cómo actúa cada medida a lo largo de su rango?
shapes_hint = Funciones de forma
shapes_need_additive = Estos gráficos requieren un modelo que sume un término por medida. Con este modelo, use «¿Y si…?».
shapes_guide = Este modelo suma un término por medida. Cada gráfico muestra ese término en todos sus valores, con este paciente señalado.
shapes_alone = Por sí sola
shapes_together = Con { $partners } de este paciente
shapes_chart = Lo que aporta { $feature }: { $predicted }
shapes_summary = Su término { $extremes }. En este paciente es { $own }.
shapes_others = { $count ->
    [one] No se dibuja { $count } medida más, que influye menos en este paciente.
   *[other] No se dibujan otras { $count } medidas, que influyen menos en este paciente.
}

## A prediction's confidence interval

interval_prediction = Intervalo de confianza del 95%: { $range }.
interval_hazard_ratio = Hazard ratio frente al riesgo basal del modelo: { $value } (intervalo de confianza del 95%: { $range }). El riesgo en sí no tiene intervalo.
