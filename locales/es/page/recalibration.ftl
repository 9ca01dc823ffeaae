recalibration_fact = Recalibración
recalibration_corrects = Qué corregir
recalibration_both = { $hasBaseline ->
    [yes] El riesgo basal y la pendiente
   *[no] El nivel y la pendiente
}
recalibration_level = { $hasBaseline ->
    [yes] Solo el riesgo basal
   *[no] Solo el nivel (intercepto)
}
recalibration_apply = Recalibrar
recalibration_apply_again = Volver a recalibrar
recalibration_keep = Guarde la ficha del modelo para conservar la recalibración.
recalibration_remove = Quitar la recalibración
