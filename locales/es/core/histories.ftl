## Un archivo de visitas que se rechaza

history_no_columns = Este archivo no tiene una columna de códigos. Una historia es una tabla con las columnas paciente, fecha y código, o un bundle de FHIR.
history_no_patient = Esta tabla no dice de quién es cada fila. Añádale una columna de pacientes, o de visitas que figuren en otra tabla.
history_two_clocks = Una tabla tiene fechas y otra, números de días. Use el mismo tipo de tiempo en ambas.
history_struck = La línea { $line } tiene un valor tachado. Bórrelo o quite el tachado.
history_too_many_codes = Una visita tiene más de { $most } códigos. Revise las columnas de pacientes y de fechas.

## Una historia retenida

history_line = Línea { $line }
history_ragged = La fila tiene más celdas que el encabezado. Busque un separador de más.
history_no_number = { $text } no es el número ni el día de una visita.
history_rounded_id = Una hoja de cálculo ha redondeado el identificador { $id }, así que pueden compartirlo varios pacientes o visitas. Exporte esa columna como texto.
history_placeholder_date = { $text } indica que no hay fecha. Ponga la de la visita o deje la celda vacía.
history_nothing_known = Esta historia no tiene nada que el modelo utilice.
history_two_values = { $name } tiene dos valores distintos en el mismo momento.

## Preguntas

history_ask_date_column = Varias columnas tienen fechas. ¿Cuál es la fecha de la visita?
history_ask_day_order = La fecha { $date } puede leerse de dos maneras. ¿Qué va primero?
history_day_first = El día
history_month_first = El mes
history_ask_patient_column = Ninguna columna lleva el nombre del paciente. ¿Cuál distingue a los pacientes?
history_one_patient = Ninguna: es un solo paciente
history_ask_blank = La línea { $line } no tiene paciente o no tiene visita. ¿Qué se hace con esas líneas?
history_as_above = Tomarlas como parte de la visita anterior
history_leave_out = Omitirlas
history_ask_status = Algunas filas tienen { $status } en la columna { $column }. ¿Deben contar?
history_use = Contarlas
history_ask_zeros = { $code } puede ser { $restored } sin sus ceros. ¿Ha quitado una hoja de cálculo los ceros de estos códigos?
history_ask_code = { $code } podría ser varios de los códigos del modelo. ¿Cuál es?
history_none_of_them = Ninguno de estos
history_ask_undated = { $count ->
    [one] Una entrada no tiene fecha, o pertenece a una visita que no está en los archivos.
   *[other] { $count } entradas no tienen fecha, o pertenecen a una visita que no está en los archivos.
} ¿Qué se hace con esas entradas?
history_at_last_visit = Contarlas en la última visita
history_ask_order = { $has_ids ->
    [yes] Las visitas no tienen fecha. Abra la tabla de ingresos o de encuentros junto con esta, o indique en qué orden están.
   *[no] Las filas no tienen fecha ni número de visita. ¿Cómo forman las visitas?
}
history_as_listed = Tal como aparecen, la más antigua primero
history_by_id = Por su número, el más bajo primero
history_one_visit = Todas son una sola visita
history_ask_reasons = Algunos encuentros dan un motivo de consulta codificado. ¿Deben contar como diagnósticos?

## Avisos

history_left_out = Se omiten las entradas marcadas como { $status }.
history_undated_left_out = { $count ->
    [one] Se omite una entrada sin fecha.
   *[other] Se omiten { $count } entradas sin fecha.
}
history_restored = Se han repuesto los ceros perdidos: { $codes }.
history_unknown = { $count ->
    [one] El modelo no conoce el código { $codes }, así que no influye en el resultado.
   *[other] El modelo no conoce { $count } códigos, así que no influyen en el resultado: { $codes }.
}
history_unknown_token = { $count ->
    [one] El modelo no conoce el código { $codes }, y solo lo lee como un código desconocido.
   *[other] El modelo no conoce { $count } códigos, y solo los lee como códigos desconocidos: { $codes }.
}
history_other_system = { $count ->
    [one] El código { $codes } es de { $system }, y el modelo utiliza { $own }, así que no influye en el resultado.
   *[other] { $count } códigos son de { $system }, y el modelo utiliza { $own }, así que no influyen en el resultado: { $codes }.
}
history_unknown_system = { $count ->
    [one] La entrada { $codes } no está codificada en { $own }, así que no influye en el resultado.
   *[other] { $count } entradas no están codificadas en { $own }, así que no influyen en el resultado: { $codes }.
}
history_unread_codes = La columna { $column } no interviene en el resultado, aunque sus valores parecen códigos del modelo. Si lo son, ponga «código» en su nombre.
history_last_value = { $name } tiene varios valores en una visita. Se usa el último.
history_varies = La columna { $column } cambia entre visitas. Se usa el valor de la última.
history_cohort_unknown = El modelo no conoce algunos de los códigos de { $patients }.
history_cohort_cut = El modelo no tiene sitio para algunas de las visitas o de los códigos de { $patients }.
history_age = La edad se toma como { $age }: la de la última visita.

## Una historia que no sirve para el modelo

history_not_open = Abra primero la historia de un paciente.
history_view_needs_visits = Esto necesita una historia de visitas. Una entrada ya preparada solo lo es si la ficha del modelo puede leerla entera como códigos.
history_view_one_visit = Esta historia solo tiene una visita.
history_needs_dates = El modelo utiliza el tiempo entre visitas, y esta historia no tiene fechas.
history_needs_birth = El modelo utiliza la edad en cada visita, y esta historia no tiene fecha de nacimiento.
history_gap = Falta { $name } en una visita, y la ficha del modelo no dice qué ocupa su lugar.
history_impossible = { $value } está fuera del rango posible.
history_too_long = Esta historia necesita { $found } posiciones, y el modelo tiene { $most }. La ficha del modelo no dice qué extremo recortar.
history_too_large = Esta historia da una entrada de más de { $most } valores.
history_visits_cut = { $count ->
    [one] En el modelo no cabe una visita ({ $from }), así que no influye en el resultado.
   *[other] En el modelo no caben { $count } visitas ({ $from } a { $to }), así que no influyen en el resultado.
}
history_codes_cut = { $count ->
    [one] En el modelo no cabe un código de una visita, así que no influye en el resultado
   *[other] En el modelo no caben { $count } códigos, así que no influyen en el resultado
}: { $names }{ $has_more ->
    [yes] ; y otros.
   *[no] .
}

## La ficha

history_card_unfit = En la ficha del modelo, «{ $key }» no encaja con el modelo: { $why }.
history_listing_unread = No se puede leer esta lista de códigos: { $why }.

## Lo que recibe el modelo

history_day_name = día { $day }
history_visit_name = visita { $number }
history_unknown_code = Un código desconocido
history_measured = { $name } { $amount }
history_takes = una historia de visitas, con { $what }
history_takes_codes = { $count ->
    [one] un código
   *[other] cualquiera de { $count } códigos
}
history_takes_measures = { $count ->
    [one] una medida
   *[other] { $count } medidas
}
history_step_systems = Los códigos son de { $systems }.
history_step_characters = Los diagnósticos se recortan a sus primeros { $count } caracteres.
history_step_order = { $is_oldest_first ->
    [yes] Las visitas se dan en orden, la más antigua primero.
   *[no] Las visitas se dan en orden, la más reciente primero.
}
history_step_bag = Los códigos se dan todos juntos, sin orden ni fechas.
history_step_limit = Se conservan { $most } { $is_list ->
    [yes] códigos y separadores
   *[no] visitas
}, { $keeps_last ->
    [yes] contando desde el final.
   *[no] contando desde el principio.
}
history_step_slots = Se conservan los primeros { $most } códigos de cada visita.
history_step_fill = Donde falta { $name }, { $how ->
    [forward] se usa su último valor o, si no lo hay, su media.
    [mean] se usa su media.
   *[zero] se usa cero.
}
