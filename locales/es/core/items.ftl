## Los códigos, palabras o bases que más pesan

items_plural = { $kind ->
    [visits] códigos
    [text] palabras
   *[sequence] bases
}
items_retain_start = un registro sin { items_plural }
items_shuffles = las mismas bases, barajadas
items_start = { $kind ->
    [visits] Sin códigos
    [text] Palabras en blanco
   *[sequence] Punto de partida
}
items_chart = Motivos
items_sentence = En comparación con { $baseline }, lo que más pesa es { $name }. { $raises ->
    [yes] Aumenta
   *[no] Reduce
} { the_noun } en { $effect }.
items_none = Nada destaca: el modelo lee este caso casi igual que { $baseline }.
items_smaller = { $count } de menor peso
items_visits = en { $count } visitas
items_times = { $count } veces
items_placed = { $name } ({ $place })
items_positions = { $is_one ->
    [yes] posición { $from }
   *[no] posiciones { $from } a { $to }
}
items_caution = Son { items_plural } que movieron el modelo. No tienen por qué ser causas.
items_exact = Las barras son las contribuciones del propio RETAIN, y su suma es exacta. Un código con una barra pequeña puede pesar más si se quita otro mayor.
items_own_error = Su propio error se estima en el { $error } de su tamaño.
items_share = Parte de todos los efectos
items_too_many = Este método admite como máximo { $most } { items_plural }.
items_no_result = El modelo no da ningún resultado cuando faltan { items_plural } en exceso, y este método lo necesita.

## LIME

item_lime_name = LIME
item_lime_question = ¿Qué diría una imitación sencilla?
item_lime_guide = Se consultó al modelo con { $samples } copias a las que les faltan { items_plural }. Cada peso es su parte en una suma sencilla que imita las respuestas.
item_lime_fit = { $passed ->
    [yes] La suma sigue al modelo
   *[no] La suma sigue mal al modelo
}
item_lime_fit_detail = Explica el { $share } de la variación de las respuestas del modelo entre esas copias.
item_lime_error = El mayor error estándar es de { $error }.

## ¿Son sólidos los motivos?

item_firmness_few = Estas comprobaciones necesitan al menos { $fewest } { items_plural }.
item_firmness_edit = { $passed ->
    [yes] Los motivos resisten un cambio pequeño
   *[no] Un cambio pequeño altera los motivos
}
item_firmness_edit_detail = Sin la décima parte de { items_plural } de menor peso, la coincidencia en el resto es { $likeness }.
item_firmness_shuffles = { $passed ->
    [yes] Los motivos se mantienen con otras copias barajadas
   *[no] Los motivos dependen de las copias barajadas
}
item_firmness_shuffles_detail = Partiendo de otras copias barajadas, la coincidencia es { $likeness }.
item_firmness_weights = { $passed ->
    [yes] Los motivos dependen de lo que aprendió el modelo
   *[no] Un modelo sin entrenar da motivos parecidos
}
item_firmness_weights_detail = Con pesos aleatorios en las capas del modelo, la coincidencia es { $likeness }. Aquí debería ser baja.
item_firmness_guide = La coincidencia es la correlación de dos conjuntos de contribuciones en { $count } { items_plural }: 1 es el mismo patrón y 0, ninguna relación. Como regla práctica, { $alike } o más cuenta como parecido. Unos motivos sólidos no demuestran que el resultado sea correcto.

## Atención

section_attention = ¿A qué presta atención el modelo?
section_attention_hint = Su atención, junto a los motivos
attention_name = Atención
attention_of = Atención en { $name }
attention_method = los pesos de atención del modelo
attention_no_sign = La atención no tiene signo: muestra dónde mira el modelo, no si lo que encuentra allí aumenta o reduce { the_noun }.
attention_verdict = { $passed ->
    [yes] Concuerda con las contribuciones
   *[no] No concuerda con las contribuciones
}
attention_firsts = { $is_same ->
    [yes] { $most } tiene el mayor peso, y también es lo que más contribuye.
   *[no] { $most } tiene el mayor peso, pero lo que más contribuye es { $counting }.
}
attention_match = La coincidencia en el total de { $count } es { $likeness }.
attention_contribution = contribuye { $effect }
attention_table = De mayor a menor peso
attention_rest = Otro { $share } recae en los marcadores del propio modelo o en el relleno.
attention_unread = La ficha indica { $name } como atención, pero no contiene un peso de cero o más para cada posición de este caso.
attention_small_print = La coincidencia es la correlación de dos ordenaciones: 1 es el mismo orden y 0, ninguna relación. Como regla práctica, { $alike } o más cuenta como concordancia, salvo que el mayor peso recaiga en algo que contribuye mucho menos que otro. Si difieren, guíese por las contribuciones.
relevance_question = A través de las capas
relevance_method = relevancia a través de las capas de atención, y propagación de la atención
relevance_name = Relevancia
relevance_guide = La atención se sigue por todas las capas, y solo cuenta donde más atención aumentaría { the_noun }. No muestra lo que actúa en sentido contrario.
relevance_rollout = Atención propagada
relevance_rollout_guide = Toda la atención se sigue por todas las capas.
relevance_last = Atención de la última capa
relevance_unread = La atención del modelo no se da entre las posiciones de su entrada, así que no puede mostrarse sobre ellas.
card_attention_unknown = El modelo no tiene ninguna salida ni capa llamada { $name }.
card_attention_lone_beta = El "beta" de RETAIN necesita también su "alpha".

## RETAIN

retain_question = ¿Cuadra la suma de las contribuciones?
retain_method = contribuciones exactas de RETAIN
retain_verdict = { $passed ->
    [yes] Suman la puntuación del modelo
   *[no] Este modelo no tiene contribuciones exactas
}
retain_detail = El punto de partida, { $bias }, y las contribuciones, { $sum }, suman { $total }. La puntuación del propio modelo es { $score }.
retain_refused = La ficha indica las dos atenciones de RETAIN, pero al fijarlas la puntuación no es una suma de los códigos. Por eso los motivos son estimaciones por gradientes integrados.
retain_table = Cada cifra está en la escala de la puntuación bruta del modelo.
retain_term = Término
retain_when = Cuándo
retain_contribution = Contribución
retain_bias = Punto de partida
retain_caution = El punto de partida incluye la constante del modelo y lo que añaden valores como la edad. Las contribuciones mantienen fija la atención: quitar un código también la mueve, así que el resultado puede cambiar en otra cantidad.

## Los casos de referencia

item_importance_name = Tamaño medio del efecto
item_importance_guide = { $kind ->
    [visits] Los códigos
    [text] Las palabras
   *[sequence] Los tramos de bases
} que más mueven el resultado, como media de { $patients }. Una barra larga indica algo frecuente, intenso o ambas cosas. Su color muestra en qué sentido suele actuar.
item_importance_detail = { $effect } en { $patients }
item_importance_cases = Pacientes que lo tienen
item_importance_share = Efecto medio en ellos
item_importance_none = Nada aparece en suficientes casos para mostrarlo.
item_importance_caution = Muestra en qué se basa el modelo, no qué causa el desenlace.
