## How a result was made

provenance_model = Creado con Bedside { $version }. La huella del archivo del modelo (XXH3-128) es { $digest }.{ $trees ->
    [all] { " " }El resultado usa todos sus árboles.
    [best] { " " }El resultado usa sus mejores árboles.
   *[unambiguous] { "" }
}
provenance_method = { $method } ({ $details }).
provenance_exactness = { $is_exact ->
    [yes] cálculo exacto
   *[no] estimación
}
provenance_scale = { $scale ->
    [margin] en la puntuación bruta del modelo
   *[response] en la escala de la predicción
}
provenance_background_rows = { $count } { $count ->
    [one] paciente
   *[other] pacientes
} de comparación
provenance_samples = muestras { $value }
provenance_seed = semilla { $value }
provenance_setting = { $setting ->
    [alpha] alfa
    [baseSamples] muestras base
    [beam] haz
    [bins] tramos
    [count] número
    [crossover] cruce
    [decay] decaimiento
    [delta] delta
    [depth] profundidad
    [epsilon] épsilon
    [featuresShown] variables mostradas
    [fewestInLeaf] mínimo por hoja
    [folds] particiones
    [generations] generaciones
    [gridPoints] puntos de la malla
    [heldOut] reserva para validación
    [horizon] horizonte
    [leastCoverage] cobertura mínima
    [leastShift] cambio mínimo
    [levels] niveles
    [longestRule] regla más larga
    [maxFeatures] máximo de variables
    [mostSwitched] máximo de cambios
    [mutation] mutación
    [paths] trayectorias
    [permutations] permutaciones
    [population] población
    [precision] precisión
    [recalibrationIntercept] intercepto de recalibración
    [recalibrationSlope] pendiente de recalibración
    [repeats] repeticiones
    [resamples] remuestreos
    [rows] filas
    [threshold] umbral
    [trees] árboles
   *[usualError] error habitual
} { $value }

## The methods

method_path_dependent = TreeSHAP dependiente de la ruta
method_tree_interactions = interacciones de TreeSHAP
method_mixed_splits = { $method }, siguiendo una división sobre varias variables solo si se conocen todas
method_linear_shap = SHAP lineal
method_contrasts = contrastes de los términos del modelo
method_shapes = funciones de forma
method_interventional = TreeSHAP intervencional
method_rescaled_shap = SHAP reescalado, corregido por muestreo
method_enumeration = enumeración
method_sampled_orders = muestreo de permutaciones
method_members = SHAP de cada modelo del conjunto
method_break_down = descomposición secuencial (break-down)
method_second_differences = segundas diferencias entre las ocho variables más influyentes
method_lime = LIME
method_dlime = DLIME
method_anchors = Anchors
method_lore = LORE
method_counterfactuals = búsqueda contrafactual, con cada plan comprobado en el modelo
method_firmness = comprobaciones de solidez
method_importance = permutación y ablación, según el error cuadrático
method_mmd = MMD, con núcleo gaussiano de ancho igual a la mediana
method_shifts = cambios de distribución, con corrección de Bonferroni
method_submodular_pick = selección submodular
method_protodash = ProtoDash, con núcleo gaussiano
method_friedmans_h = H de Friedman
method_partial_dependence = dependencia parcial
method_local_effects = efectos locales acumulados
method_directions = sentido esperado, por dependencia parcial
method_performance = rendimiento, con intervalos bootstrap de percentiles
method_recalibration = recalibración por máxima verosimilitud, evaluada en particiones de validación, con intervalos bootstrap de percentiles
method_performance_at_horizon = rendimiento en un horizonte, con ponderación por el inverso de la probabilidad de censura e intervalos bootstrap de percentiles
method_at_threshold = métricas en el umbral, con intervalos de Wilson
method_groups = calibración y discriminación de cada grupo, con corrección de Bonferroni
method_surrogate = árbol sustituto
method_in_trees = inTrees
method_morris = cribado de Morris
method_sobol = índices de Sobol
