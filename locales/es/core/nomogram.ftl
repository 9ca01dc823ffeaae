method_nomogram = un nomograma de los términos del propio modelo
nomogram_title = Nomograma
nomogram_question = ¿Se puede sumar a mano?
nomogram_guide = Busque cada valor en su línea y lea sus puntos en la escala superior. Súmelos, busque el total y lea debajo la predicción.
nomogram_caption = Los puntos de cada valor se leen en la escala superior, y la predicción, debajo de su total. Los puntos son los términos del propio modelo, escalados para que el efecto más amplio valga 100. Se aplica a pacientes con todos los valores.
nomogram_interactions = Cuando hay interacción entre variables, solo se lee la línea que corresponde al paciente.
nomogram_summary = Una línea de puntos por variable y la predicción para cada total. { $feature } es la variable que más puntos puede dar.
nomogram_points = Puntos
nomogram_value = Valor
nomogram_total = Puntos totales
nomogram_total_for = Total para { $predicted } igual a
nomogram_is = { $feature } es { $value }
nomogram_if = { $label }, si { $conditions }
nomogram_stretch = { $name }, de { $from } a { $to }
nomogram_error = Un valor a medio camino entre dos marcas puede quedar hasta a { $points } puntos del centro de ambas.
nomogram_withholds = Se omiten las categorías con pocos pacientes.

## Refusals

nomogram_needs_additive = Un nomograma requiere un modelo aditivo con una sola suma de términos, como una regresión o una ecuación.
nomogram_flat = Ninguna variable cambia la predicción con estos valores, así que no hay nada que dibujar.
nomogram_too_many_axes = Su nomograma necesitaría más de { $most } líneas.
nomogram_entangled = { $feature } interactúa con { $partners }, en demasiadas combinaciones para un nomograma.
nomogram_unmarked = Los valores de { $feature } no se pueden marcar en un nomograma. No hay ninguno en la cohorte, hay demasiadas categorías o podrían identificar a pacientes.
nomogram_too_many_horizons = Un nomograma admite como máximo { $most } horizontes.
nomogram_one_horizon = Los puntos de este modelo varían de un horizonte a otro, así que cada horizonte necesita su propio nomograma.
