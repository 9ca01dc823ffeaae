## The conditions of a rule

# $values is a range ("over 70 years") or one or more categories.
clause = { $feature } { $test ->
    [missing] is not recorded
    [recorded] is recorded
    [not] is not { $values }
    [none_of] is none of { $values }
   *[is] is { $values }
}{ $or_missing ->
    [yes] { " " }or not recorded
   *[no] { "" }
}
# The same, as an item of a list.
clause_item = { $feature }: { $test ->
    [missing] not recorded
    [recorded] recorded
    [not] not { $values }
    [none_of] none of { $values }
   *[is] { $values }
}{ $or_missing ->
    [yes] , or not recorded
   *[no] { "" }
}
clause_withheld = { $feature } has certain values (withheld)
# As the name of a group of patients, whose feature is known.
clause_is = is { $values }
clause_either = { $first } or { $second }
clause_neither = { $first } / { $second }
# The semicolon shows how far an "or" reaches.
clause_both = { $first }{ $has_alternatives ->
    [yes] ; and
   *[no] { " " }and
} { $second }
