## A saved report

report_title = Informe de Bedside
report_cohort_title = { $is_invented ->
    [yes] Auditoría con { $count } pacientes ficticios
   *[no] Auditoría con { $count } pacientes
}
report_caution = Bedside muestra las asociaciones de un modelo, no las causas de la enfermedad. No tiene validación clínica ni autorización regulatoria.
report_no_change = Sin cambios
report_about_model = ¿Para qué sirve este modelo?
report_purpose = Finalidad
report_population = Entrenado con
report_validation = Validación
report_owner = Responsable
report_version = Versión
report_not_stated = No consta
report_recalibration = Recalibración
report_warnings = Advertencias
report_no_warnings = No consta ninguna
report_this_page = Esta página
report_made_with = Creado con
report_files = Archivos y desenlace
report_outcome = Desenlace
report_digests = Tras cada nombre figura la huella del archivo (un hash XXH3-128), que cambia si el archivo cambia.
report_methods = Métodos y parámetros

## What a caption or a report rests on

rests_on_model = Modelo
rests_on_step = Guardado con él
rests_on_card = Ficha
rests_on_cohort = Cohorte
rests_on_compared = Comparado con
rests_on_second_cohort = Segunda cohorte
rests_on_file = { $name } ({ $digest })
rests_on_files = { $role }: { $files }.
rests_on_version = Creado con Bedside { $version }.
rests_on_predicted = Resultado del modelo: { $predicted }.
rests_on_class = Resultado del modelo: { $predicted } (su clase { $class }).

## How to read a figure

caption_dependence = La predicción media si todos los pacientes tuvieran cada valor de { $feature }, sin cambiar sus demás valores.
caption_ale = Cómo cambia la predicción con { $feature } en los pacientes con un valor cercano, acumulado a lo largo del eje y centrado en cero.
caption_shap_dependence = Cada punto es el valor de Shapley de { $feature } en un paciente: cuánto aleja su predicción de la media.
caption_beyond_axis = El eje deja fuera los valores más extremos y, con ellos, a { patients }.
caption_reliance = Cada barra es la media del valor absoluto de Shapley de una variable: cuánto mueve una predicción, en promedio, en cualquier sentido.
caption_importance = El aumento del error cuadrático al permutar los valores de una variable entre los pacientes. Las líneas son intervalos del 95%.
caption_sensitivity = La proporción de la varianza de la predicción en la que interviene cada variable, sola o con otras, cuando las variables varían de forma independiente. Las líneas son intervalos del 95%.
caption_pairs = Cada celda es la fuerza de la interacción entre dos variables, en { $margin }. Las columnas se numeran igual que las filas.
caption_surrogate = Un árbol pequeño ajustado a las predicciones del modelo. Es una aproximación, y su R² procede de pacientes reservados para validación.
caption_groups = Cada grupo se evalúa con sus propios pacientes, y se excluyen los demasiado pequeños para evaluarlos. Las líneas son intervalos del 95%, por bootstrap si el grupo tiene suficientes eventos. No se corrigen por el número de grupos.
caption_group_gaps = Cada diferencia es la cifra del grupo menos la de todos los demás, con un umbral de { $threshold }.
caption_reasons = Las barras van del punto de partida al resultado de este paciente. { $is_ordered ->
    [yes] Cada valor se cuenta después de los que tiene encima.
   *[no] Son valores de Shapley.
}
caption_lime = Cada barra es un peso de un modelo sencillo ajustado en torno a este paciente, con un R² de { $r2 }.
caption_shape = El término del modelo para { $feature } en cada valor, frente a la referencia, con este paciente señalado.
caption_what_if = La predicción del modelo para este paciente en cada valor de { $feature }, sin cambiar sus demás valores. Es una asociación, no el efecto de un tratamiento.
caption_survival = El riesgo acumulado hasta cada momento, según la evolución temporal del propio modelo.
caption_shifts = Cuánto difieren dos conjuntos: { $first } y { $second }. En una variable numérica, la magnitud es la mayor distancia entre las distribuciones acumuladas.
