## La cronología de una historia

timeline_heading = Visita a visita
timeline_chart = Cronología
timeline_title = Lo que aporta cada visita: { $predicted }
timeline_guide = Cada cifra se compara con { $baseline }. La de una visita es la suma de las que tiene debajo.
timeline_summary = { $count } { $count ->
    [one] visita
   *[other] visitas
}. Lo que más cuenta: { $largest }.
timeline_totals = { $measure }, por visita
timeline_axis = { $in_days ->
    [yes] Día
   *[no] Visita
}
timeline_course = { $label }: de { $low } a { $high }
timeline_unread = sin aporte
timeline_other_items = { $count } de menor peso
timeline_other_visits = { $count } { $count ->
    [one] visita más
   *[other] visitas más
}
timeline_page_largest = Lo que más cuenta
timeline_span = { $from } a { $to }
timeline_visit = Visita
timeline_item = Registrado
timeline_whole_visit = Toda la visita

## Tras cada visita

after_visits_chart = Tras cada visita
after_visits_method = la red, aplicada a la historia hasta cada visita
after_visits_summary = El mayor cambio fue de { $from } a { $to } ({ $visit }).
after_visits_guide = Cada resultado usa solo lo registrado hasta esa visita. Puede que el modelo no se entrenara con historias tan cortas.
after_visits_others = Los valores que no son de ninguna visita son los actuales.
after_visits_latest = Solo se muestran las últimas { $count } visitas.
after_visits_change = Cambio

## ¿Y si…?

edited_method = la red, aplicada a la historia modificada
edited_table = Los cambios, cada uno con los anteriores
edited_change = Cambio
edited_caution = Quitar un código de la historia no es tratar la enfermedad. Puede que el modelo nunca haya visto una historia como la modificada.
edited_removed = Sin { $code }, { $visit }
edited_everywhere = Sin { $code }, en { $count } visitas
edited_added = Con { $code }, { $visit }
edited_moved = { $code } pasa de { $from } a { $to }
edited_measure = { $label }: { $value }, { $visit }
edited_unmeasured = sin medir
edited_impossible = { $label } solo puede estar entre { $low } y { $high }.

## Junto a la cohorte

section_peers = ¿Quién más tiene estos códigos?
section_peers_hint = Este paciente junto a la cohorte de referencia
peers_need_cohort = Hace falta una cohorte de referencia.
peers_code = Código
peers_shares_chart = Lo que aporta cada código
peers_shares_guide = Lo que aporta cada código en este paciente, sumando sus visitas, y de media en otros que lo tienen.
peers_shares_summary = { $code }: { $own } en este paciente, y { $usual } en otros.
peers_usual = Otros con el código
peers_estimate = { $figure } (error estándar { $error })
peers_risks_chart = Otros pacientes con cada código
peers_risks_guide = { $are_drawn ->
    [yes] Los resultados del modelo para quienes tienen cada código. Elija un punto gris para ver a ese paciente.
   *[no] Los resultados medios del modelo con y sin cada código. No se muestran los que se basan en pocos pacientes.
}
peers_risks_summary = { $code }. Pacientes: { $count }; media con él: { $with }; sin él: { $without }.
peers_count = Pacientes con él
peers_each = Un paciente con él
peers_with = Media con él
peers_without = Media sin él
peers_dot = Caso de referencia { $number }: { $figure }
peers_nobody = nadie
peers_caution = Son predicciones, no desenlaces, y quienes tienen un código también difieren en otras cosas. Lo que aporta un código en otros es la media de hasta { $count } de ellos.
