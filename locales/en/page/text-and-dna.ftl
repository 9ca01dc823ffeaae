typed_text_label = { $is_dna ->
    [yes] The sequence
   *[no] The text
}
typed_text_paste = { $is_dna ->
    [yes] Or paste a sequence
   *[no] Or type or paste a text
}
typed_text_edit = { $is_dna ->
    [yes] Edit the sequence
   *[no] Edit the text
}
typed_text_use = Show the result
typed_text_undo = Undo the changes
typed_text_pending = The result on screen is from before these changes.
substitution_from = First base
substitution_try = Try from there
