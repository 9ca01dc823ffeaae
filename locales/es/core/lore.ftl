lore_title = En pacientes parecidos a este
lore_fidelity = Procede de un modelo simplificado, que coincidió con el real el { $fidelity } de las veces.
lore_counter_rule = En cambio, estaría { rule_side } el { $precision } de las veces { $count ->
    [one] si se cumpliera esto:
   *[other] si se cumpliera todo esto:
}
lore_no_counter_rule = Con los valores modificables, no se encontró ninguna regla que cruce el umbral de forma fiable.
lore_error = Su modelo simplificado coincidió con el real en el { $fidelity } de los nuevos pacientes simulados ({ $interval }).
