list_comma = ,{ " " }
list_semicolon = ;{ " " }
list_and = { " " }y{ " " }
list_or = { " " }o{ " " }
list_sentences = { " " }

quoted = «{ $text }»
and_more = { $items } y { $count } más
patients = { $count } { $count ->
    [one] paciente
   *[other] pacientes
}
