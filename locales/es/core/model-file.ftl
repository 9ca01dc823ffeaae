model_file_newer_release = Este modelo se guardó con { $library } { $saved }, y Bedside se comprobó con versiones hasta la { $checked }. Compare algunas de sus predicciones con las de la biblioteca.
model_file_last_penalty = Este archivo contiene una secuencia de { $count } penalizaciones. Bedside usa la última, alpha = { $alpha }, como hace la biblioteca si no se le indica otra.
model_file_threshold = Este archivo también fija un umbral de decisión de { $threshold }, que no cambia ninguna predicción. Bedside toma sus umbrales de la ficha del modelo.
model_file_tied_neighbours = Este modelo compara al paciente con los pacientes de entrenamiento más cercanos. Si varios están igual de cerca, Bedside toma los primeros del archivo, y la elección de scikit-learn puede variar de un equipo a otro.
model_file_unused_lines = La predicción no depende de { $names }. Compruebe que la ecuación está completa.
model_file_transformed = Este archivo calcula { $names } a partir de la predicción de su modelo, y eso es lo que da Bedside.
model_file_no_labels = El archivo no tiene etiquetas para { $columns }, así que indique el código de cada categoría. Si era una categoría de pandas o un factor de R, el código es su posición en la lista de categorías, contando desde 0, aunque la etiqueta sea un número.
model_file_unmatched_labels = El archivo no dice a qué columnas pertenecen sus etiquetas de categoría. Indique cada categoría por su código: su posición en su lista, contando desde 0. Las listas son: { $lists }.
model_file_edited_coefficients = Los coeficientes de este modelo o su covarianza se modificaron después del ajuste, así que su archivo ya no da el riesgo basal. Solo da hazard ratios. Para obtener riesgos, abra una cohorte con tiempos o ajuste el modelo con x = TRUE.
model_file_no_baseline = A este archivo le falta lo que R necesita para el riesgo basal del modelo, así que solo da hazard ratios. Para obtener riesgos, abra una cohorte con tiempos, o ajuste el modelo con { $argument } y vuelva a guardarlo.
model_file_lambda = Este modelo se toma en lambda.1se, como hace R por defecto. Si sus autores usaron lambda.min, elija esa opción.
model_file_transformed_outcome = La predicción es de { $outcome }, como en la fórmula del modelo. No se reconvierte al valor medido.
model_file_no_offset = Este modelo se ajustó con un término { $name } que su archivo no asocia a ninguna columna. Como en el predict de statsmodels, la predicción es para un offset de 0 y una exposición de 1.
model_file_votes = Este bosque solo vota, así que su puntuación es la proporción de sus árboles que votan por la clase. Un bosque ajustado con probability = TRUE da una probabilidad.
model_file_no_levels = Puede que el archivo haya perdido las etiquetas de { $columns }. Si alguna variable era un factor de R, indique la posición del valor en la lista de niveles, contando desde 1, aunque la etiqueta sea un número.
model_file_offset_left_out = Como en R, las predicciones de este modelo omiten { $offset }.
model_file_few_surrogates = Este árbol tiene demasiadas divisiones sustitutas para seguirlas, así que un paciente al que le falte un valor que el árbol pide puede quedarse sin resultado.
model_file_sparse = Este modelo aprendió de una matriz dispersa, así que lee cada cero como un dato ausente, igual que en el entrenamiento.
model_file_unfilled = Bedside no reproduce { $imputer }, así que no hay resultado para un paciente al que le falte un valor que ese paso imputaría.
model_file_softened = Como en R, estas probabilidades se desplazan hacia el centro: parsnip aplica un segundo softmax a lo que da nnet.
model_file_changed_outcome = La receta transforma { $outcome } con { $step }. Como en R, las predicciones están en esa escala transformada.
model_file_steps_beside = El archivo también contiene { $names }, que Bedside no aplica. Si el autor del modelo escalaba o preparaba así los valores antes de predecir, indíquelos ya preparados y compruébelos con las predicciones del propio autor.
