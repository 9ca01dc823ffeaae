typed_text_label = { $is_dna ->
    [yes] La secuencia
   *[no] El texto
}
typed_text_paste = { $is_dna ->
    [yes] O pegue una secuencia
   *[no] O escriba o pegue un texto
}
typed_text_edit = { $is_dna ->
    [yes] Editar la secuencia
   *[no] Editar el texto
}
typed_text_use = Mostrar el resultado
typed_text_undo = Deshacer los cambios
typed_text_pending = El resultado en pantalla es anterior a estos cambios.
substitution_from = Primera base
substitution_try = Probar desde ahí
