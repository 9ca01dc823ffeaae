## A model in several parts

parts_title = Confirme cómo se combinan las partes del modelo
parts_why = Los valores del paciente pasan por ellas en este orden. Un orden erróneo da una respuesta errónea sin ningún aviso, así que compárelas con el código del autor.
parts_unused = Sin usar
parts_model = El modelo
parts_other_model = Otro modelo
parts_names = Nombra las columnas
parts_encoder = Convierte etiquetas en números
parts_imputer = Imputa los datos ausentes
parts_scaler = Escala los valores
parts_transformer = Prepara las columnas
parts_classes = Nombra las clases del desenlace
parts_outcome_scaler = Tras el modelo, devuelve su predicción a las unidades del desenlace
parts_unexplained = Sin reconocer
parts_inside = Ya está dentro de otra parte, así que no se aplica dos veces.
parts_more_columns = Y { $count } más
parts_column = Columna { $place } de { $name }
parts_outcome = El desenlace
parts_earlier = Subir
parts_later = Bajar
parts_leave_out = Excluir
parts_use = Usar
parts_remove = Quitar
parts_confirm = Confirmar estos pasos
parts_add = Añadir un archivo
parts_confirmed = En uso: { $names }.
parts_model_alone = solo el modelo
parts_change = Cambiar los pasos
parts_waiting = A la espera de un modelo: { $names }.
parts_remove_waiting = Quitar

## A scaler that the model's file lacks

scaler_add = Añadir el archivo del escalador
scaler_type = Escribir sus medias y desviaciones
scaler_title = Un escalador que no se guardó
scaler_guide = Indique las de los pacientes de entrenamiento, con todos los decimales conocidos. Omita las medidas que no se escalaron. Se guardan en la ficha del modelo.
scaler_measure = Medida
scaler_mean = Media
scaler_deviation = Desviación estándar
scaler_mean_of = Media de { $name }
scaler_deviation_of = Desviación estándar de { $name }
scaler_half = Indique la media y la desviación estándar de { $name }, o ninguna de las dos.
scaler_use = Escalar con estos valores

## The author's own predictions

author_column = Predicciones del autor
author_card_column = Columna de las predicciones del autor
order_settled = Las columnas siguen el orden de la tabla, que las predicciones del autor confirman.
