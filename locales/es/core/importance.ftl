importance_title = ¿Coinciden otros métodos?
importance_hint = Permutación, ablación, divisiones
importance_guide = Cuánto empeoran las predicciones al permutar los valores de una variable entre los pacientes. Es el aumento del error cuadrático frente a { $supervised ->
    [yes] los desenlaces
   *[no] las predicciones del propio modelo
}, con intervalos del 95%.
importance_chart = Importancia por permutación
importance_axis = Aumento del error cuadrático, en { $sample }
importance_table = Medidas de importancia, con su puesto
importance_permutation_column = Permutada
importance_ablation_column = Fija en la mediana
importance_splits_column = Varianza dividida
importance_ranked = { $value } (n.º { $rank })
importance_splits_note = «{ importance_splits_column }» es la parte que corresponde a cada variable de la varianza explicada por las divisiones de los árboles.
importance_agreement = Concordancia del orden (Spearman, donde 1 es el mismo orden): { $pairs }.
importance_pair = { $first } y { $second } { $rho }
importance_shap = SHAP
importance_permutation = permutación
importance_ablation = ablación
importance_splits = divisiones
