unit_amount = { $number } { $unit }
unit_of_time = { $unit ->
    [months] meses
    [weeks] semanas
    [days] días
    [hours] horas
   *[years] años
}
unit_duration = { $number } { $is_one ->
    [yes] { $unit ->
        [months] mes
        [weeks] semana
        [days] día
        [hours] hora
       *[years] año
    }
   *[no] { unit_of_time }
}

unit_qualified = La unidad { $unit } no se puede convertir tal cual: la del modelo, { $own }, no dice { $words }. ¿Mide el modelo lo mismo?
unit_unknown = El valor tiene la unidad { $unit }, que no se puede convertir a la del modelo, { $own }. ¿Son la misma unidad?
unit_unstated = El valor está en { $unit }, pero no se conoce la unidad del modelo. ¿Se entrenó el modelo con esa unidad?
