## The clinician's form

form_title = Valores
form_undo = Deshacer cambios
form_way_in = Editar valores
form_hint_gaps = Deje un valor vacío si no se midió.
form_hint_all_needed = Este modelo necesita todos los valores.
form_hint_unit = Tras el número puede ir una unidad, como { $unit }.
form_search = Buscar entre { $count } medidas
form_more = Busque para ver el resto ({ $count }).
form_worked_out = Se calcula con { $sources }
form_or_sources = O indique { $sources }
form_not_in_file = No se leyó del archivo.
form_not_measured = No se midió

## Inside an empty field

form_unknown = Sin dato
form_needed = Necesario
form_another_number = Otro número…

## In place of the result

form_withheld = { $count ->
    [one] Sin resultado hasta corregir el valor de { $labels }.
   *[other] Sin resultado hasta corregir los valores de { $labels }.
}
form_no_result_yet = Aún no hay resultado.
form_still_needed = Falta completar: { $labels }.
form_more_needed = Valores completados: { $given } de { $count }.
form_others = { $count } más
form_go_check = Revisar { $label }
form_go_enter = Completar { $label }

## The result in brief, above the form

form_live_unfinished = Aún sin resultado
form_live_none = Sin resultado
form_live_why = Ver por qué
form_live_updating = No vigente: actualizando…

## What if

what_if_unchanged = { $now } ahora.
what_if_invitation = Cambie un valor para ver el efecto.
what_if_add = Añadir
what_if_remove = Dejar de variar { $label }
what_if_tried = De { $now } a { $figure }
what_if_keep_plan = Conservarlo
what_if_plan_kept = Conservado
what_if_adjust = Ajustar los valores
threshold_usual = Usar el umbral habitual
