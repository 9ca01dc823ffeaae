model_equation = Ecuación
model_summary = { $library }, { $estimator }
model_trees = { $count } { $count ->
    [one] árbol
   *[other] árboles
}
model_linear_trees = { $count } { $count ->
    [one] árbol lineal
   *[other] árboles lineales
}
model_binned = boosting explicable
model_linear = lineal
model_network = red neuronal
model_support_vectors = { $count } { $count ->
    [one] vector
   *[other] vectores
} de soporte
model_neighbours = { $count } { $count ->
    [one] vecino más cercano
   *[other] vecinos más cercanos
}
model_calibrated = { $estimator }, con calibración
model_combined = { $count } { $count ->
    [one] modelo combinado
   *[other] modelos combinados
}

model_needs_background = { $reason ->
    [no_covers] El archivo de este modelo no guarda suficiente información de sus pacientes de entrenamiento
    [mixed_splits] Las divisiones de este modelo leen varias columnas a la vez
   *[no_trees] Este tipo de modelo no guarda información de sus pacientes de entrenamiento
}, así que para explicarlo hacen falta pacientes con los que comparar. Añada una cohorte de referencia.
