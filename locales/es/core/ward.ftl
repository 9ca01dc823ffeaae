ward_threshold = { $is_reached ->
    [yes] { $level } o más
   *[no] Menos de { $level }
}
ward_range = Es un rango, porque { $count ->
    [one] falta un valor
   *[other] faltan { $count } valores
}: { $measures }.
ward_other_problems = { $count ->
    [one] Hay un problema más.
   *[other] Hay { $count } problemas más.
}
