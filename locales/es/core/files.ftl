files_no_model = Elija primero un modelo.
files_only_record = Esta página tiene su propio modelo y solo admite la historia del paciente.
files_invented_group = Grupo ficticio
files_features = { $count } { $count ->
    [one] variable
   *[other] variables
}
files_no_features = Aún sin nombres ni unidades
files_all_invented = { patients }, todos ficticios
files_left_out = La cohorte de referencia excluye { $count } { $count ->
    [one] fila que no se puede usar.
   *[other] filas que no se pueden usar.
}
files_code = código
files_exact_trees = TreeSHAP exacto
files_exact_odds = Exacto, en odds
files_exact_hazards = Exacto, en tasas de riesgo
files_exact_own_scale = Exacto, en la escala del modelo

files_second_trees = Su entrenamiento tuvo una parada temprana. ¿Qué árboles usa su autor?
files_second_trees_best = Hasta la mejor ronda
files_second_trees_all = Todos

export_training_data = los datos de entrenamiento, según los recuentos de los árboles del modelo
