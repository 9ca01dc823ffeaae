## Histories, texts and DNA

input_kind = { $kind ->
    [signal] una señal
    [image] una imagen
    [visits] un historial de visitas
    [text] un texto
   *[sequence] una secuencia de ADN
}
network_takes_items = números con la forma { $shape }, que representan códigos, palabras o bases
case_items_need_card = Este modelo recibe números que representan códigos o palabras. Abra también su ficha: la proporciona el autor del modelo, e indica qué es cada número.
case_no_items = Esto es para un modelo de visitas, de texto o de ADN.
case_input_undescribed = La ficha del modelo no indica qué es la entrada { $name }. Su autor debe nombrarla en "input.roles" o en "input.others".
case_other_shapes = El caso tiene las formas { $found }, y el modelo recibe { $expected }.
cases_not_items = Este archivo es una señal o una imagen, y el modelo recibe { $kind }.
item_number = N.º { $number }
item_position = Posición { $number }
baseline_blank = { $kind ->
    [visits] las mismas visitas sin códigos
    [text] un texto en blanco de la misma longitud
   *[sequence] una secuencia sin bases
}
vocabulary_needs_card = Un vocabulario acompaña a la ficha de un modelo de visitas, de texto o de ADN. Abra también esa ficha.
vocabulary_summary = { $count ->
    [one] { $count } entrada
   *[other] { $count } entradas
}
case_not_whole = La entrada { $name } del modelo recibe números enteros, y algunos de estos no lo son.
case_index_outside = La entrada { $name } del modelo recibe índices de 0 a { $last }, y algunos de estos quedan fuera de ese intervalo.
