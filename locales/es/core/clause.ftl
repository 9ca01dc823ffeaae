# A colon, since no verb suits both a range and a category.
clause = { $feature }: { $test ->
    [missing] sin registrar
    [recorded] con dato
    [not] valor distinto de { $values }
    [none_of] ninguno de { $values }
   *[is] { $values }
}{ $or_missing ->
    [yes] { " " }o sin registrar
   *[no] { "" }
}
clause_item = { $feature }: { $test ->
    [missing] sin registrar
    [recorded] con dato
    [not] valor distinto de { $values }
    [none_of] ninguno de { $values }
   *[is] { $values }
}{ $or_missing ->
    [yes] , o sin registrar
   *[no] { "" }
}
clause_withheld = { $feature }: ciertos valores (no se muestran)
clause_is = es { $values }
clause_either = { $first } o { $second }
clause_neither = { $first } / { $second }
clause_both = { $first }{ $has_alternatives ->
    [yes] ; y
   *[no] { " " }y
} { $second }
