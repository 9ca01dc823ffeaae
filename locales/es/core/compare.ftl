compare_too_few = Una comparación requiere al menos { $fewest } pacientes en cada grupo.

## Periods

periods_title = Periodos
periods_period = Periodo
compare_periods_heading = ¿Ha cambiado algo entre periodos?
compare_period_name = { $column } { $period }

## Two cohorts

compare_cohorts_title = Dos cohortes
compare_cohorts_heading = ¿En qué difiere la segunda cohorte?
compare_needs_cohort = Elija primero una segunda cohorte.
compare_first_cohort = Cohorte de referencia
compare_second_cohort = Segunda cohorte
compare_cohort_left_out = La segunda cohorte excluye { $rows }.
compare_outcomes_unread = No se pueden leer los desenlaces de la segunda cohorte.

## Several models

compare_performance_title = Rendimiento de los modelos
compare_needs_model = Elija primero un segundo modelo.
compare_model_number = Modelo { $number }
compare_model_numbered = { $name } ({ $number })
compare_not_compared = { $name } no se compara.
compare_awaits_answer = { $name } no se compara hasta que se responda a esto.
compare_which_class = ¿Cuál de sus clases es la clase { $class } del primer modelo?
compare_order = Su archivo no nombra sus columnas. ¿Son las del primer modelo, en el mismo orden: { $names }?
compare_order_same = Sí, en ese orden
compare_order_other = No
compare_model_nameless = Su archivo no nombra sus columnas. Vuelva a abrirlo junto con una lista de sus nombres, en el orden del entrenamiento.
compare_without_card = { $name } se usa sin la ficha.
compare_model_cannot_read = No puede leer esta cohorte.
compare_unlike_rows = El primer modelo tiene { $count } filas y este, { $theirs }. Deben ser los mismos pacientes, en el mismo orden.
compare_unlike_time_units = Su ficha cuenta el tiempo en «{ $theirs }», y la del primer modelo, en «{ $ours }».
compare_no_shared_rows = No hay ninguna fila que admitan todos los modelos.
compare_cannot_take = { $name } no admite { $rows }
compare_all_leave_out = Aquí todos los modelos excluyen { $rows }: { $causes }.
compare_reversed = { $name } ordena a estos pacientes al revés. Compruebe que predice el mismo desenlace. Si una puntuación mayor significa un riesgo menor, invierta su signo.
compare_horizon_assumed = Se supone que el riesgo que da { $name } es a este horizonte. Compruébelo.
compare_recalibrated = { $name } (recalibrado)
compare_local_fit = El nivel de riesgo que da { $name } se ajustó con una cohorte. Si fue esta, su calibración, su puntuación de Brier y su beneficio neto son optimistas.
compare_only_ranks = { $name } ordena a los pacientes pero no da un riesgo, así que no tiene curva de calibración ni de decisión.
compare_may_flatter = Si un modelo se entrenó con estos pacientes, la comparación lo favorece.
compare_predicted = Qué predice cada uno: { $models }.
compare_chart = { $name }, por modelo
compare_figure = Métrica (intervalo del 95%)
compare_differences = Diferencias respecto a { $name }
compare_differences_table = Diferencias pareadas
compare_difference = Diferencia (intervalo del 95%)
compare_gap = { $value }; { $p }
compare_p = p{ "\u00A0" }{ $is_under ->
    [yes] <
   *[no] =
}{ "\u00A0" }{ $p }
compare_net_benefit = Beneficio neto con umbral de { $threshold }
compare_differences_note = Cada una es la métrica de ese modelo menos la de { $name }, en los mismos pacientes. { $is_delong ->
    [yes] El intervalo y la prueba del AUROC son los de DeLong, y los demás proceden de { $resamples } muestras bootstrap pareadas.
   *[no] Los intervalos y las pruebas proceden de { $resamples } muestras bootstrap pareadas.
} No hay corrección por comparaciones múltiples.
compare_net_benefit_note = El beneficio neto tiene un intervalo pareado por aproximación normal.

## Two models, patient by patient

compare_models_title = ¿En qué difiere el segundo modelo?
compare_models_hint = En sus predicciones y en qué se basa
compare_first_model = Primer modelo
compare_second_model = Segundo modelo
compare_unlike_models = Dos modelos solo se pueden comparar si predicen el mismo tipo de número para los mismos pacientes.
compare_unmatched = El segundo modelo espera una respuesta, más arriba.
compare_classes = Se compara { $first }, del primer modelo, con { $second }, del segundo.
compare_model_left_out = Ambos excluyen { $rows } que el segundo modelo no admite.

## What any comparison finds

drift_verdict = { $has_changed ->
    [yes] Algo ha cambiado
   *[no] Ningún cambio por sí solo supera lo que explicaría el azar
}
drift_side = { $name } ({ patients })
drift_sides = { $first } frente a { $second }.
drift_alarms = { $has_more ->
    [yes] Más allá del azar: { $alarms }; y más.
   *[no] Más allá del azar: { $alarms }.
}
drift_mmd_verdict = { $alarm ->
    [yes] En conjunto, los pacientes difieren
   *[no] En conjunto, los pacientes parecen similares
}
drift_mmd = La MMD² es { $squared }, con p{ "\u00A0" }={ "\u00A0" }{ $p } por permutación, en una muestra de { patients }.
drift_agreement = Sus predicciones tienen una correlación de rangos de { $correlation }, donde 1 es el mismo orden. Pacientes a los que sitúan en lados distintos de { $threshold }: { $share }.
drift_missing = { $feature }, datos ausentes
drift_attribution = { $feature }, proporción de los efectos
drift_shifts = Cambios
drift_chart_title = Los mayores cambios
drift_axis = Tamaño del cambio. El asterisco marca los que superan el azar
drift_starred = { $name } *
drift_summary_column = Mediana, media o proporción
drift_p = p
drift_performance = Comparación del rendimiento
drift_change = Cambio (intervalo del 95%)
drift_too_few_outcomes = No se comparó el rendimiento: un grupo tiene muy pocos pacientes con cada desenlace.
drift_no_second_outcomes = No se comparó el rendimiento: la segunda cohorte no tiene desenlaces en una columna del mismo nombre.
drift_error = Cada cambio tiene su valor p, y cada diferencia de rendimiento, su intervalo del 95%.
drift_note = En una variable numérica, el cambio es la mayor diferencia entre los dos grupos en la proporción de pacientes por debajo de cualquier valor. En una categórica, es la proporción de pacientes que tendrían que cambiar de categoría. Las alarmas se corrigen por comparaciones múltiples.
