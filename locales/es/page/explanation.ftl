## The clinician's view

view_about_model = ¿Para qué sirve este modelo?
view_methods = ¿Cómo se calculó?
view_methods_hint = Métodos y parámetros
view_methods_guide = Estos son los métodos de lo que está abierto en esta página. Un informe guardado los incluye todos.

## Why

why_steps = Pasos
why_force = Fuerzas
why_break_down = Secuencial
why_by_group = Por grupo
why_no_cohort = Una cohorte de referencia añadiría la comparación con su media, sugerencias, reglas y comprobaciones.
why_compared_with = Comparado con
why_whole_cohort = Toda la cohorte

## An additive model's reference patient

reference_hint = Elija un paciente de referencia
reference_guide = Las barras parten de un paciente con estos valores. Cambiarlos nunca cambia la predicción.
reference_average = Media
reference_field = { $label } del paciente de referencia
reference_apply = Comparar
reference_undo = Usar el del modelo

## A form that reads as a sentence: Solo pacientes con [Edad] [mayor que] [70]

narrow_whose = Solo pacientes con
narrow_measure = Medida por la que filtrar
narrow_category = Categoría que se conserva
narrow_side = Lado que se conserva
narrow_is = igual a
narrow_over = mayor que
narrow_up_to = menor o igual que
narrow_bound = Límite
narrow_apply = Filtrar
narrow_undo = Usar toda la cohorte

## What if

what_if_keep = Conservar escenario
what_if_reset = Restablecer
what_if_forget = Descartarlos
what_if_control = ¿Y si…?: { $label }
what_if_another = Variar otra medida
what_if_another_prompt = Variar otra medida…
what_if_bars = Barras con los cambios
what_if_bars_title = Los motivos, si cambiaran estos valores

## LIME

lime_name = LIME
lime_deterministic = Usar pacientes de la cohorte, no simulados (DLIME)
lime_sample_again = Repetir el muestreo
