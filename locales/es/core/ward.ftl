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
ward_visits = { $count } visitas
ward_visit = { $is_earlier ->
    [yes] { $id }, { $date } (visita anterior, fila { $number })
   *[no] { $id }, { $date } (fila { $number })
}
ward_earlier_visit = { $is_same_day ->
    [yes] Esta no es la última visita del paciente. Hay otra posterior el mismo día, { $date }.
   *[no] Esta visita fue el { $date }. La última del paciente fue el { $latest }.
}
ward_rival_visit = Otra fila tiene el mismo identificador, y el archivo no indica cuál es la más reciente.
