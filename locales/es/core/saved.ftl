## Opening a saved result

saved_newer = Este resultado se guardó con una versión posterior de Bedside, en el formato { $format }. Esta lee hasta el formato { $known }.
saved_damaged = Este resultado guardado está dañado o se modificó después de guardarlo. Vuelva a guardarlo.
saved_typed_values = Valores escritos

## Beside the result that is computed now

saved_same = Es el mismo resultado que se guardó: { $saved }.
saved_same_figure = La cifra es la que se guardó, { $saved }, pero no todo aquello en que se basa es igual.
saved_differs = Este no es el resultado que se guardó: se guardó { $saved } y ahora es { $now }.
saved_now_withheld = El resultado guardado era { $saved }. No se puede volver a calcular hasta corregir el problema indicado abajo.

## What differs

saved_other_model = Se guardó con otro modelo, { $name }.
saved_other_page = Se guardó en una página con otro modelo.
saved_file_kind = { $is_card ->
    [yes] ficha del modelo
   *[no] cohorte de referencia
}
saved_without_file = Se guardó sin { saved_file_kind }, y ahora hay una abierta.
saved_file_not_open = Se guardó con la { saved_file_kind } { $name }, y ahora no se usa ninguna.
saved_other_file = Se guardó con otra { saved_file_kind } o con otra versión de { $name }.
saved_other_order = Se guardó con las columnas en otro orden: { $columns }.
saved_order_unknown = El archivo no registra el orden de las columnas, que pudo ser otro.
saved_units_unknown = El archivo no registra las unidades, así que compruebe que cada valor está en la unidad de este modelo.
saved_other_trees = { $used_all ->
    [yes] Se guardó usando todos los árboles.
   *[no] Se guardó usando los árboles hasta la mejor ronda.
}
saved_other_recalibration = { $has_another ->
    [yes] Se guardó con otra recalibración.
   *[no] Se guardó con el modelo recalibrado, y ahora no lo está. Abra la ficha que tiene la recalibración.
}
saved_without_recalibration = Se guardó antes de recalibrar el modelo.
saved_other_outcome = Se guardó para otro desenlace u otro plazo: { $predicted }.
saved_other_horizon = Se guardó para el riesgo a otro plazo: { $time }, en la unidad de la ficha.
saved_other_values = Cambios desde que se guardó: { $labels }.
saved_other_group = Se comparó con otro grupo: { $group }.
saved_group_unknown = Se comparó con { $group }. El archivo no registra cómo acotar el grupo, así que hágalo en «Comparado con».
saved_other_threshold = El umbral ha cambiado desde que se guardó.
saved_other_reference = Se guardó con otro paciente de referencia, lo que solo cambia los motivos.
saved_other_seed = Se guardó con otra semilla, { $seed }, así que las estimaciones difieren un poco.
saved_unexplained = Puede que la ficha sea otra, o que el archivo se haya modificado desde que lo guardó Bedside { $version }.
saved_other_parts = Aquel modelo iba precedido de estos archivos: { $files }.
saved_other_steps = El modelo abierto tiene varias partes, y entonces no se usaron todas de la misma forma.
