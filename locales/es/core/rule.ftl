rule_needs_cohort = Las reglas requieren una cohorte de referencia, para probarlas en pacientes como este.
rule_subject = { $is_outcome ->
    [yes] { noun }
   *[no] { $predicted }
}
# It follows "estar" or "dejar", and agrees with nothing.
rule_side = { $above ->
    [yes] en { $threshold } o más
   *[no] por debajo de { $threshold }
}
rule_lead = { noun_article_first } { rule_subject } está { rule_side } { $count ->
    [one] cuando se cumple esto:
   *[other] cuando se cumple todo esto:
}
rule_held = Es una estimación: la regla acertó en { $precision } de los pacientes simulados que la cumplen.
rule_for_everyone = En casi todos los pacientes, { noun_article } { rule_subject } está { rule_side }.
rule_interval = intervalo del 95%: { $low } a { $high }
rule_all_but_certain = todo el intervalo del 95% supera el 99%
