app_name = Bedside
app_promise = Calculado en este dispositivo
app_clear = Borrar
app_dismiss = Cerrar
app_introduction_title = Vea el porqué de la predicción de un modelo para un paciente
app_introduction = Elija un modelo entrenado y la historia de un paciente, o arrástrelos aquí. Nada sale de este dispositivo.
app_examples = O pruebe un ejemplo
app_example = ejemplo:
app_caution = Bedside muestra las asociaciones de un modelo, no las causas de la enfermedad. No tiene validación clínica ni autorización regulatoria.
app_more_messages = { $count } más
app_threshold = { $isPercent ->
    [yes] Umbral de decisión, %
   *[no] Umbral de decisión
}

## The views

view_all = Vistas
view_patient = Paciente
view_clinician = Para el profesional
view_handout = Para el paciente
view_cohort = Cohorte
view_card = Editar la ficha
view_hand_over = Entregar
view_authors = Autor
view_more = Más

## Under a plot

plot_values = Valores: { $name }
plot_show_plot = Ver gráfico
plot_show_table = Ver tabla
plot_save = Guardar figura…
plot_save_svg = Guardar SVG
plot_save_png = Guardar PNG
plot_not_drawn = No se pudo dibujar el gráfico, así que se muestra su tabla. { $message }
