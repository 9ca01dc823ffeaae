summary_heading = { $title }: { $figure }
summary_values = Valores
summary_edits = Editado a mano: { $edits }.
summary_edit = { $feature } es { $value }, pero en el registro { $is_recorded ->
    [yes] consta { $recorded }
   *[no] no consta
}
