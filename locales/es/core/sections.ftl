## About one patient

section_why = Por qué
section_over_time = En el tiempo
section_over_time_question = ¿Y a más corto o más largo plazo?
section_over_time_hint = La curva a lo largo del seguimiento
section_course = ¿Cómo ha evolucionado el resultado?
section_course_hint = A lo largo de las fechas del registro
section_not_measured = ¿Podría cambiarlo un dato ausente?
section_what_if = ¿Y si…?
section_what_if_hint = La respuesta del modelo, no el efecto de un tratamiento
section_rules = ¿Hay una regla sencilla?
section_rules_hint = Anchors y LORE
section_firmness = ¿Es sólido este resultado?
section_firmness_hint = Comprobaciones de los motivos

## About a cohort

section_reliance = ¿En qué se basa?
section_effects = ¿Cómo actúa cada variable?
section_simplicity = ¿Se puede simplificar?
section_performance = ¿Funciona aquí?
section_comparison = ¿En qué difieren los modelos?
section_groups = ¿En quiénes falla?
section_change = ¿Ha cambiado algo?
