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
baseline_no_measures = las mismas visitas { $has_codes ->
    [yes] sin códigos y con cada medida
   *[no] con cada medida
} { $is_centred ->
    [yes] en su media
   *[no] en su media, o en cero si la ficha no la da
}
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

## Input that is unlike the reference cases

unfamiliar_case = Este caso no se parece a los { $count } casos de referencia, así que el modelo puede equivocarse con él.
unfamiliar_count = Es mucho más { $is_higher ->
    [yes] largo
   *[no] corto
}: su longitud es { $count }, y la de ellos suele ir de { $low } a { $high }.
unfamiliar_new = De sus { $count } códigos o palabras, { $new } no están en ninguno de ellos.

## Handing over

disclosure_words = la lista de palabras del modelo: si se recopiló de notas de pacientes, puede contener sus nombres, fechas y números de historia
disclosure_codes = la lista de códigos del modelo: si se recopiló de registros de pacientes, un código raro muestra que alguno lo tuvo
network_hand_over_unprepared = La página aún no podría leer el registro de un paciente.
network_hand_over_keras = No se puede entregar un modelo de Keras de longitud libre. Expórtelo a ONNX, o indique la longitud del entrenamiento en "input.length" de la ficha.
network_label_only_arrays = Esta página solo admite entradas ya preparadas para la red, en un archivo .npy o .npz.
