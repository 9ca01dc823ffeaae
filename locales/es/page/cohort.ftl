## The cohort view

cohort_absent = Elija arriba una cohorte de referencia para auditar el modelo con ella. Si tiene una columna de desenlaces, verá también su rendimiento.
cohort_invented = Estos pacientes son ficticios. Muestran cómo se comporta el modelo, pero no si funciona bien.
cohort_output = Salida
cohort_outcome_column = Columna de desenlace
cohort_time_column = Columna de tiempo
cohort_horizon = Horizonte
cohort_horizon_hint = En la unidad de la columna de tiempo
cohort_horizon_not_positive = Escriba un tiempo mayor que 0.
cohort_baseline_lacking = Este modelo no tiene riesgo basal, así que ordena a los pacientes pero no da un riesgo. Se puede estimar con los desenlaces y tiempos de la cohorte.
cohort_baseline_estimate = Estimar el riesgo basal
cohort_baseline_estimated = Los riesgos dependen de un riesgo basal estimado con una cohorte. Guarde la ficha del modelo para conservarlo.
cohort_baseline_remove = Quitar el riesgo basal
cohort_no_column = Ninguna
cohort_choose_column = Elija una columna

## Its methods' controls

cohort_draw_all = Dibujar todas las variables y pacientes
cohort_second_horizon = Segundo horizonte
cohort_third_horizon = Tercer horizonte
cohort_feature = Variable
cohort_strongest_feature = La más influyente
cohort_move_threshold = Mover el umbral
cohort_groups_by = Dividir a los pacientes según
cohort_numbers = Sus números son
cohort_numbers_amounts = Cantidades, divididas en cuartiles
cohort_numbers_codes = Códigos, un grupo por cada uno
cohort_periods_by = Comparar antes y después, según
cohort_second_cohort = Segunda cohorte
cohort_second_cohort_hint = Otros pacientes, con el mismo modelo
cohort_rival = { $rival ->
   *[second] Segundo modelo
    [third] Tercer modelo
    [fourth] Cuarto modelo
    [fifth] Quinto modelo
    [sixth] Sexto modelo
}
cohort_rival_hint = Un modelo o una ecuación, con los mismos pacientes
cohort_rival_add = Añadir su ficha o sus pasos
cohort_rival_card = Con la ficha { $name }.
cohort_rival_card_needs_model = Elija primero su modelo, o ambos a la vez.
cohort_rivals_one_at_a_time = No está claro qué archivos van juntos. Elija los modelos de uno en uno, con su ficha y sus pasos.
cohort_rivals_full = Se pueden comparar como máximo { $count } modelos. Quite uno antes.
cohort_rival_paste = O pegar una ecuación o una escala de puntos
cohort_rival_equation = Ecuación para comparar
cohort_rival_name = Su nombre en las figuras
cohort_rival_use = Comparar esta ecuación

## Its report

cohort_save_report = Guardar un informe de auditoría
cohort_show_patients = Mostrar en él pacientes individuales
