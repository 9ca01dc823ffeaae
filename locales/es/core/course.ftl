## One patient through the dates of their record

course_needs_dates = Esto requiere un registro con al menos dos fechas del paciente.
course_chart = Resultado por fecha
course_title = { $predicted }, por fecha
course_summary = { noun_article_first } { noun } era { $first } el { $from } y { $last } el { $to }. Su mínimo fue { $lowest }, y su máximo, { $highest }.
course_date = Fecha
course_remarks = Notas
course_no_result = Sin resultado
course_point = { $date }: { $figure }.
course_dates_column = La fecha de cada fila procede de la columna { $column }.
course_stale = { $count ->
    [one] El valor de { $values } ya era antiguo.
   *[other] Los valores de { $values } ya eran antiguos.
}

## The plot's key

course_threshold = Umbral de { $level }
course_labelled_threshold = Umbral de { $level } ({ $label })
course_compared = Fechas comparadas abajo
course_stale_key = Usa un valor antiguo
course_shown_key = La fila en pantalla

## Under the plot

course_gap = No hay resultado para el { $date }. { $reason }
course_gaps = No hay resultado del { $from } al { $to }. { $is_same ->
    [yes] { $reason }
   *[no] La tabla da cada causa, y esta es la última. { $reason }
}
course_earlier_gaps = { $count ->
    [one] La tabla da la causa de un periodo anterior sin resultado.
   *[other] La tabla da las causas de { $count } periodos anteriores sin resultado.
}
course_basis_measures = Cada punto usa los últimos valores hasta su fecha, inclusive.
course_basis_visits = Cada punto es una fila de este paciente, con la fecha de la columna { $column }.
course_rows_left_out = { $count ->
    [one] Se excluye una fila, porque no tiene una fecha legible o comparte día con otra.
   *[other] Se excluyen { $count } filas, porque no tienen una fecha legible o comparten día con otra.
}
course_thinned = Solo se muestran { $shown } de las { $count } fechas del registro, así que puede no verse un ascenso, un descenso o un periodo sin resultado si fue breve. Se pueden comparar dos fechas cualesquiera.
course_undated = Los valores sin fecha cuentan en todas las fechas: { $values }.
course_edits = { $is_of_visits ->
    [yes] Los valores escritos a mano solo cuentan en la fila en pantalla: { $values }.
   *[no] Los valores escritos a mano cuentan desde la fecha de la entrada que sustituyen o, si no la hay, solo en la última fecha: { $values }.
}

## The change between two dates

course_change_heading = Qué cambió entre dos fechas
course_one_result = Hay menos de dos fechas con resultado, así que no hay nada que comparar.
course_same_date = Elija dos fechas distintas.
course_not_compared = No hay resultado para el { $date }: elija otra fecha.
course_arrow = { $from } → { $to }
course_changed = { $has_risen ->
    [yes] { noun_article_first } { noun } subió de { $before } el { $from } a { $after } el { $to }.
   *[no] { noun_article_first } { noun } bajó de { $before } el { $from } a { $after } el { $to }.
}
course_only_change = El único cambio fue en { $feature } ({ $values }).
course_main_change = { $has_risen ->
    [yes] Lo que más contribuyó al aumento fue el cambio en { $feature } ({ $values }).
   *[no] Lo que más contribuyó al descenso fue el cambio en { $feature } ({ $values }).
}
course_main_estimate = { $has_risen ->
    [yes] Se estima que lo que más contribuyó al aumento fue el cambio en { $feature } ({ $values }).
   *[no] Se estima que lo que más contribuyó al descenso fue el cambio en { $feature } ({ $values }).
}
course_hardly_changed = { noun_article_first } { noun } apenas cambió: era { $after } tanto el { $from } como el { $to }.
course_offset = Otros cambios compensaron el cambio en { $feature } ({ $values }).
course_unchanged = { $is_same ->
    [yes] { noun_article_first } { noun } era { $after } tanto el { $from } como el { $to }, porque no cambió ninguno de los valores que usa el modelo.
   *[no] { noun_article_first } { noun } era { $after } tanto el { $from } como el { $to }, aunque algunos valores cambiaron.
}
course_stale_compared = { $is_named ->
    [yes] Al menos uno de estos resultados usa valores antiguos de { $values }.
   *[no] Al menos uno de estos resultados usa valores antiguos de { $count } medidas. La tabla de fechas las indica.
}
course_one_sided = { $count ->
    [one] { $values } solo consta en una de las dos fechas. Su barra muestra el efecto de conocer el dato, que puede no reflejar ningún cambio en el paciente.
   *[other] { $values } solo constan en una de las dos fechas. Sus barras muestran el efecto de conocer los datos, que puede no reflejar ningún cambio en el paciente.
}
course_change_chart = Cambio entre dos fechas
course_change_title = { $is_exact ->
    [yes] Cambio del { $from } al { $to }: { $predicted }
   *[no] Cambio del { $from } al { $to }: { $predicted } (estimaciones)
}
course_change_guide = Las barras suman el cambio. Muestran cómo responde el modelo, no por qué cambió el paciente.
course_change_method = { $is_exact ->
    [yes] Son valores de Shapley exactos.
   *[no] Cambiaron muchos valores, así que son estimaciones de los valores de Shapley. La tabla indica sus errores.
}
course_smaller_changes = { $count ->
    [one] { $count } cambio menor
   *[other] { $count } cambios menores
}
course_in_all = En total
course_change_column = Cambio
course_effect_column = { $is_exact ->
    [yes] Efecto
   *[no] Efecto estimado ± error estándar
}
