groups_title = Grupos
groups_column = Grupo
groups_too_many = Esa columna da { $count } grupos que comprobar, y el máximo es { $most }. Elija una con menos.
groups_need_outcomes = No se comprueba ningún grupo: hacen falta los desenlaces de los pacientes.
groups_withheld = Se omiten los grupos de menos de diez pacientes.
groups_listed = De { cohort_groups }, las tablas muestran { $most }: los que fallan y, después, los más grandes.

## The verdict

groups_passing = { $has_level ->
    [yes] Todos los grupos superan la comprobación
   *[no] Su discriminación se mantiene en todos los grupos
}
groups_failing = Falla en { $failing } de { cohort_groups }
groups_verdict_detail = Cada grupo se evalúa por separado, teniendo en cuenta el azar y el número de grupos. Aun así, un fallo pequeño podría pasar inadvertido.
groups_unchecked = { $has_alarm ->
    [yes] No
   *[no] Ningún grupo da alarma, pero no
} fue posible comprobar { $unchecked } de { cohort_groups }{ $has_names ->
    [yes] : { $names }
   *[no] { "" }
}. No hay datos suficientes para saber si el modelo funciona ahí.
groups_more = y { $count } más
groups_common_level = El modelo da una puntuación y no un riesgo, así que el nivel de cada grupo se compara con el que comparte la mayoría de los grupos.
groups_ranking_only = { $is_hazard_ratio ->
    [yes] Solo se comprueba la discriminación dentro de cada grupo. Para comprobar también su nivel de riesgo, añada una curva basal a la ficha.
   *[no] Solo se comprueba la discriminación dentro de cada grupo, ya que el modelo no da un riesgo.
}

## What is wrong in one group

groups_failure = { $group }: { $faults }.
groups_faults = { $first }; y { $second }
groups_fault_with_numbers = { $fault } ({ $numbers })
groups_wrong_level = { $is_high ->
    [yes] el nivel de { noun } es demasiado alto
   *[no] el nivel de { noun } es demasiado bajo
}
groups_level_numbers = { $is_score ->
    [yes] esperado: { $predicted }; observado: { $observed }
   *[no] predicho: { $predicted }; observado: { $observed }
}
groups_wrong_slope = { $is_timid ->
    [yes] sus predicciones varían mucho menos que sus desenlaces
   *[no] sus predicciones son excesivamente extremas
}
groups_poor_ranking = discrimina mal entre pacientes
groups_ranking_numbers = { $figure } { $value }, cuando se espera { $expected }

## Tables and charts

groups_standing = Comprobación
groups_standing_failing = Falla
groups_standing_unchecked = Sin comprobar
groups_standing_passed = Superada
groups_figure_title = { $figure } en cada grupo
groups_chart_title = { $title }, según { $column }
groups_figure_axis = { $figure }, con intervalos del 95%
groups_gap_title = { $figure ->
    [sensitivity] Diferencia de sensibilidad
   *[specificity] Diferencia de especificidad
}
groups_gap_axis = { groups_gap_title } con el resto, con intervalos del 95%
groups_gap_note = Las tasas de error corresponden a un umbral de { $threshold }. Difieren entre grupos con riesgos distintos, incluso con un modelo correcto, así que no generan alarma.
groups_attributions_heading = Qué determina las predicciones de cada grupo
groups_attributions_table = Atribuciones por grupo
groups_attributions_note = Valores SHAP medios de las cinco variables más influyentes, en { $margin }, para { $sample }.

## If everyone had one group's value

switched_heading = Si solo se cambiara { $column }
switched_table = Con el cambio
switched_value = Valor asignado a todos
switched_crossed = Cruzan { $threshold }
switched_note = En { $sample }.
