## Shared by a cohort's methods

cohort_sample = una muestra de { $sample } de los { patients }
cohort_all = los { patients }
cohort_margin_log_odds = log-odds
cohort_margin_log_hazard = logaritmo de la tasa de riesgo
cohort_margin_log = escala logarítmica
cohort_margin_probability = probabilidad
cohort_margin_score = puntuación del modelo
cohort_fitted_on = Se ajustó a las predicciones del modelo en dos tercios de { $sample } y se evaluó en los otros { patients }.
cohort_groups = { $count } { $count ->
    [one] grupo
   *[other] grupos
}

## Charts and tables

cohort_chart_title = { $title }: { $subject }
cohort_chart_subject = Se refiere a: { $subject }.
cohort_against = { $predicted }, frente a { $columns }
cohort_dot = { $patient }: { $feature }, { $value }
cohort_named_value = { $name }: { $value }
cohort_feature = Variable
cohort_patients = Pacientes
cohort_average = Media de { noun }
cohort_predicted = Predicción de { noun }
estimate_with_interval = { $value } ({ $low } a { $high })
ranking_name = Nombre
ranking_mention = { $name } { $value }
ranking_summary = { $title }. { $first }.

## Counts, and what stands for those that an audience may not see

count_rows = { $count } { $count ->
    [one] fila
   *[other] filas
}
count_under = menos de { $fewest }
count_few_patients = menos de { $fewest } pacientes
count_few_rows = menos de { $fewest } filas
count_withheld = no se muestra

## Outcomes

cohort_outcome_column = la columna { $outcomes }
cohort_outcome_columns = las columnas { $outcomes } y { $times }
cohort_outcomes_withheld = Menos de { $fewest } pacientes presentaron uno de los desenlaces, así que no se muestran las cifras basadas en desenlaces.
audit_needs_outcomes = Esto requiere los desenlaces de los pacientes.
audit_needs_patients = Esto requiere al menos { $fewest } pacientes.
audit_no_known_outcome = No se conoce el desenlace de ningún paciente.
audit_needs_times = Un modelo de supervivencia requiere el tiempo de cada paciente y un desenlace de 0 o 1.
audit_needs_binary_outcomes = Cada desenlace debe ser 0 o 1.

## Figures of performance

figure_name = { $figure ->
    [auroc] AUROC
    [cIndex] Índice C
    [averagePrecision] Precisión media
    [brier] Puntuación de Brier
    [calibrationSlope] Pendiente de calibración
    [calibrationIntercept] Intercepto de calibración
    [mae] Error absoluto medio
    [rmse] Raíz del error cuadrático medio
    [r2] R²
    [sensitivity] Sensibilidad
    [specificity] Especificidad
    [ppv] Valor predictivo positivo
    [npv] Valor predictivo negativo
   *[bias] Observado menos predicho
}
figure_meaning = { $figure ->
    [auroc] { 0.5 } es azar; 1 es perfecto
    [cIndex] { 0.5 } es azar; 1 es perfecto
    [averagePrecision] el azar daría la frecuencia del desenlace
    [brier] cuanto menor, mejor
    [calibrationSlope] 1 es lo ideal; por debajo de 1, las predicciones son demasiado extremas
    [calibrationIntercept] 0 es lo ideal; por encima de 0, las predicciones son demasiado bajas
    [mae] cuanto menor, mejor
    [rmse] cuanto menor, mejor
    [r2] 1 es perfecto
   *[bias] 0 es lo ideal
    [sensitivity] de quienes presentan el desenlace son señalados
    [specificity] de quienes no presentan el desenlace no son señalados
    [ppv] de los señalados presentan el desenlace
    [npv] de los no señalados no presentan el desenlace
}

## The names of groups and periods

division_over = { $is_date ->
    [yes] después de { $edge }
   *[no] más de { $edge }
}
division_up_to = hasta { $edge }
division_run = { $first } a { $last }
division_numbered = { $is_band ->
    [yes] tramo { $number }
   *[no] grupo { $number }
}
division_half = { $is_first ->
    [yes] (primera mitad)
   *[no] (segunda mitad)
}
division_one_value = Esa columna tiene un solo valor, así que no da dos periodos.
division_unordered = Las etiquetas de esa columna no tienen orden. Elija una de fechas, de números o con dos etiquetas.
