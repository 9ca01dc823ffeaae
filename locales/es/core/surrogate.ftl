surrogate_title = Árbol sustituto
surrogate_verdict = { $poor ->
    [yes] Un árbol pequeño lo imita mal
   *[no] Un árbol pequeño lo imita bien
}
surrogate_r2 = R²{ "\u00A0" }{ $r2 } en pacientes reservados para validación
surrogate_fit = { surrogate_r2 }, donde 1 es perfecto.
surrogate_warning = No confunda este árbol con el modelo.
surrogate_chart_title = Árbol sustituto { of_the_noun }, con { $sample } ({ surrogate_r2 })
surrogate_summary = Un árbol que divide a los pacientes en { cohort_groups }.
surrogate_branch = Rama
surrogate_everyone = Todos
surrogate_nested = › { $label }
