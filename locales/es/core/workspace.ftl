## The reference group. Its name has an article, so no "de" or "a" can stand before it

group_patients = { patients }{ $invented ->
    [yes] { $count ->
        [one] { " " }ficticio
       *[other] { " " }ficticios
    }
   *[no] { "" }
}
group_counted = { $count ->
    [one] { group_patients }
   *[other] los { group_patients }
}
group_whole = { group_counted } de la cohorte de referencia
group_narrowed = { group_counted } con «{ $conditions }»
group_plain = el grupo de referencia
group_plain_narrowed = los pacientes con «{ $conditions }»
group_represented = { $group } (con una muestra de { $count })
group_too_small = Eso dejaría { group_patients }. Un grupo de referencia necesita { $fewest }.
group_impossible_value = { $value } no es un valor posible de { $feature }.

## What a method lacks

needs_cohort = Esto requiere una cohorte de referencia de la que tomar muestras.
needs_cohort_first = Elija primero una cohorte de referencia.
needs_record_first = Elija primero un archivo de pacientes.
report_too_few_patients = Con menos de { $fewest } pacientes, cualquier informe describe a pacientes individuales. Para guardarlo de todos modos, elija mostrarlos en él.
report_unanswered = Esto no se pudo calcular para esta cohorte. La página explica por qué.
