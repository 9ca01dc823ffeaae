evaluate_title = Rendimiento
evaluate_choose_outcomes = { $with_times ->
    [yes] Elija arriba la columna de desenlace de la cohorte y su columna de tiempo.
   *[no] Elija arriba la columna de desenlace de la cohorte.
}
evaluate_outcomes_unusable = Esto requiere los desenlaces. La nota de arriba explica por qué no los hay.
evaluate_direction_unknown = Aquí las predicciones más altas van con eventos más tardíos. Si el modelo predice un tiempo, ponga outcome.adverse en false en su ficha; si predice una tasa de riesgo, en true.
evaluate_may_flatter = Si el modelo se entrenó con estos pacientes, estas cifras son optimistas.
evaluate_estimated_baseline = Si el riesgo basal se estimó con estos pacientes, los riesgos concuerdan con ellos por fuerza. Entonces solo se evalúa la discriminación.
evaluate_too_small = Hay muy pocos pacientes, o muy pocos con cada desenlace, para evaluarlo.
evaluate_figure = Métrica
evaluate_value = Valor (intervalo del 95%)
evaluate_meaning = Significado
evaluate_patients = En { patients } con desenlace conocido.
evaluate_patients_and_events = En { patients } con desenlace conocido; ocurrió en { $events }.
evaluate_patients_at_horizon = En { patients }: { $events } con el evento en un plazo de { $time } y { $censored } con censura antes de ese momento.
evaluate_intervals = Los intervalos del 95% de las métricas proceden de { $resamples } muestras bootstrap.

## At a horizon

figure_at_horizon = { $figure } a { $time }
evaluate_certainties = El modelo da a algunos pacientes un riesgo de exactamente 0 o 1. Cada uno se toma a una millonésima de ese valor, y puede reducir mucho la pendiente de calibración.
evaluate_horizon_assumed = Se supone que el riesgo del modelo es el riesgo a { $time }. Compruebe que sus autores se referían a ese plazo.
horizon_not_positive = El horizonte debe ser un tiempo mayor que 0.
horizon_not_chosen = { $gives_risks ->
    [yes] Elija un horizonte para el AUROC dependiente del tiempo, la calibración y la curva de decisión.
   *[no] Elija un horizonte para el AUROC dependiente del tiempo y su curva.
}
horizon_past_cohort = El horizonte supera el seguimiento de esta cohorte, que llega hasta { $last }. Compruebe que los tiempos están en la unidad del modelo.
horizon_one_outcome = { $has_events ->
    [yes] Ningún paciente llegó al horizonte sin el evento.
   *[no] Ningún paciente presentó el evento hasta el horizonte.
}
horizon_too_few = Menos de { $fewest } pacientes presentaron el evento hasta el horizonte, o menos de { $fewest } tuvieron ese seguimiento sin presentarlo.
horizon_not_judged = Por eso no hay AUROC, calibración ni curva de decisión a ese plazo. Elija otro horizonte.

## What the plots share

curve_local_fit = Si se ajustó una recalibración o un riesgo basal con estos mismos pacientes, este gráfico es optimista para ese modelo.
curve_patients = { patients }
curve_patients_and_events = { patients }, { $events } eventos
curve_horizon = A { $time }
curve_figure = { $figure } { $value }
curve_interval = IC 95%: { $low } a { $high }
curve_difference = Δ{ "\u00A0" }{ $value }
curve_of_model = { $name }: { $figures }
curve_model = Modelo
curve_time_dependent = { $curve } dependiente del tiempo
curve_censoring = Se compara a quienes ya habían presentado el evento con quienes seguían libres de él, ponderando por el inverso de la probabilidad de censura según la estimación de Kaplan-Meier.
curve_coarse = Por privacidad, cada escalón o grupo tiene al menos { $fewest } pacientes con cada desenlace.
curve_bootstrap = Entre paréntesis, intervalos del 95% de { $resamples } muestras bootstrap.
curve_differences = { $is_delong ->
    [yes] Δ es la diferencia respecto a { $name }, en los mismos pacientes, con el intervalo de DeLong.
   *[no] Δ es la diferencia respecto a { $name }, en los mismos pacientes, con un intervalo bootstrap pareado.
}

## The ROC and precision-recall curves

curve_chance = Azar
curve_summary = { $title }. { $figures }.
roc_title = Curva ROC
roc_x = 1 − especificidad
roc_caption = Sensibilidad frente a 1 − especificidad, en cada umbral. El AUROC es el área bajo la curva, y la diagonal es el azar.
precision_recall_title = Curva de precisión-sensibilidad
# It starts curve_time_dependent.
precision_recall_at_horizon = Curva de precisión-sensibilidad
precision_recall_area = AP
precision_recall_x = Sensibilidad
precision_recall_y = Valor predictivo positivo (precisión)
precision_recall_prevalence = Prevalencia, { $share }
precision_recall_caption = Valor predictivo positivo frente a sensibilidad, en cada umbral. La precisión media (AP) pondera cada precisión por el aumento de la sensibilidad, sin interpolación. La línea horizontal es la prevalencia, que es lo que daría el azar.

## The calibration curve

calibration_chart = Calibración
calibration_title = Curva de calibración
calibration_summary = Observado frente a predicho, en { cohort_groups }. En { $missed } de ellos la predicción queda fuera del intervalo.
calibration_ideal = Ideal
calibration_series = Grupos, con IC 95%
calibration_smooth = Curva suavizada, banda del 95%
calibration_point = Predicho: { $predicted }; observado: { $observed }
calibration_predicted = Predicho
calibration_observed = Observado
calibration_observed_share = Proporción observada
calibration_observed_by = Observado a { $time } (Kaplan-Meier)
calibration_observed_column = Observado (intervalo del 95%)
calibration_figure = { $figure ->
    [calibrationIntercept] Intercepto
    [calibrationSlope] Pendiente
    [brier] Brier
    [r2] R²
   *[bias] O − E
}
calibration_caption_amounts = Desenlace medio frente a predicción media, en grupos de tamaño similar según la predicción, con intervalos del 95%. O − E es el desenlace medio menos la predicción media.
calibration_caption_risks = Riesgo observado frente a predicho.{ $has_groups ->
    [yes] { " " }Los puntos son grupos de tamaño similar según el riesgo predicho, con intervalos de Wilson del 95%.
   *[no] { "" }
} La pendiente procede de una regresión logística sobre las log-odds predichas, y el intercepto se estima con la pendiente fijada en 1.
calibration_caption_horizon = Riesgo observado frente a predicho hasta el horizonte.{ $has_groups ->
    [yes] { " " }Los puntos son riesgos de Kaplan-Meier en grupos de tamaño similar según el riesgo predicho, con intervalos log-log del 95%. Se omite todo grupo en el que nadie tuvo ese seguimiento.
   *[no] { "" }
} O − E es el riesgo de Kaplan-Meier menos la predicción media. La pendiente procede de una regresión de Cox sobre log(−log(1 − riesgo)) hasta el horizonte. La puntuación de Brier se pondera por el inverso de la probabilidad de censura.
calibration_caption_smooth = { $is_weighted ->
    [yes] La curva suavizada es una regresión logística, con esa ponderación, sobre un spline cúbico restringido de las log-odds predichas.
   *[no] La curva suavizada es una regresión logística sobre un spline cúbico restringido de las log-odds predichas.
}
calibration_caption_histogram = Las barras muestran la distribución de las predicciones.

## The decision curve

decision_curve_title = Curva de decisión
decision_curve_better = Actuar según el modelo es mejor que actuar en todos o en ninguno para algunos umbrales entre { $from } y { $to }.
decision_curve_no_better = Actuar según el modelo no es mejor que actuar en todos o en ninguno.
decision_curve_x = Umbral de riesgo para tratar
decision_curve_y = Beneficio neto
decision_curve_everyone = Tratar a todos
decision_curve_no_one = No tratar a nadie
decision_curve_model = Modelo, banda del 95%
decision_curve_threshold = Umbral
decision_curve_model_column = Según el modelo
decision_curve_caption = Beneficio neto de tratar a aquellos cuyo riesgo predicho alcanza cada umbral: verdaderos positivos por paciente, menos los falsos positivos ponderados por las odds del umbral.
decision_curve_caption_horizon = El riesgo de los tratados es su estimación de Kaplan-Meier. Cada curva termina donde ninguno de ellos tuvo seguimiento hasta el horizonte.
decision_curve_caption_band = La banda es un intervalo del 95% punto a punto, por aproximación normal.

## At the threshold

at_threshold_title = En el umbral
at_threshold_heading = Si se señala a los pacientes con { $threshold } o más
at_threshold_withheld = Estas cifras no se muestran: una de ellas contaría a menos de diez pacientes.
