## Lo que se propone para la ficha de un modelo de visitas, texto o ADN

propose_kind_listed = El vocabulario parece el de { $kind }.
propose_kind_shown = Cada caso parece { $kind }.
propose_vocabulary = Los archivos abiertos como vocabulario tienen { $count } entradas.
propose_no_vocabulary = { $kind ->
    [visits] Abra también el vocabulario: los códigos en el orden del modelo, uno por línea o cada uno con su índice.
   *[text] Abra también el vocabulario: vocab.txt, tokenizer.json o las palabras en el orden del modelo.
}
propose_unsettled = Sus propias predicciones no lo resuelven: más de una opción las reproduce.
propose_token = { $is_empty ->
    [yes] Ninguna entrada del vocabulario tiene el índice 0, que suele reservarse para el relleno.
   *[no] El vocabulario tiene { $token } en el índice { $index }.
}
propose_encoding = { $takes_indices ->
    [yes] El modelo consulta índices, con la forma { $shape }.
   *[no] El modelo recibe números sin más, con la forma { $shape }.
}
propose_ask_padding = { $kind ->
    [visits] ¿Dónde rellenaba su código una historia corta?
   *[text] ¿Dónde rellenaba su código un caso corto?
}
propose_padding = { $side ->
    [start] Al principio de la entrada
   *[end] Al final de la entrada
}
propose_ask_most = El modelo admite como máximo { $most } tokens. ¿A cuántos recortaba su código un texto?
propose_ask_truncation = { $kind ->
    [visits] ¿Qué perdía una historia demasiado larga? Su principio son las visitas más antiguas.
   *[text] ¿Qué perdía un caso demasiado largo?
}
propose_truncation = { $side ->
    [start] El principio
   *[end] El final
}
propose_attention = Por sus nombres, estas salidas son la atención del modelo: { $names }.
propose_role = La entrada { $name } se interpreta por su nombre y su forma.
propose_ask_role = ¿Qué contiene la entrada { $name }?
propose_role_choice = { $role ->
    [mask] 1 donde hay algo y 0 en el relleno
    [paddingMask] 1 en el relleno
    [visitNumbers] La visita de cada código: 0, 0, 1, 1…
    [positions] Cada posición: 0, 1, 2…
    [daysBetween] Los días desde la visita anterior
    [daysBeforeLast] Los días hasta la última visita
   *[daysSinceFirst] Los días desde la primera visita
}

## Una historia

propose_system = El sistema se deduce de la forma de códigos como { $codes }.
propose_characters = Ningún diagnóstico del vocabulario pasa de su categoría, así que los de un registro se recortan a la suya.
propose_tree = Los grupos se deducen de los propios códigos. Abra como vocabulario una lista de códigos y nombres, y los códigos también tendrán nombre.
propose_ask_order = ¿En qué orden daba su código las visitas a la red?
propose_order = { $order ->
    [newestFirst] La más reciente primero
   *[oldestFirst] La más antigua primero
}
propose_ask_counts = ¿Qué daba su programa para un código que el paciente tiene?
propose_counts = { $counts ->
    [true] El número de visitas con él
   *[false] 1
}

## Un texto

propose_pieces = { $count } tokens del vocabulario empiezan por ##, como los de WordPiece.
propose_ask_tokeniser = ¿Qué dividía sus textos en palabras?
propose_tokeniser = { $name ->
    [kerasTokenizer] Tokenizer, de Keras
    [textVectorization] TextVectorization, de Keras
    [basicEnglish] basic_english, de torchtext
   *[split] split(), de Python
}
propose_lower = { $has_capitals ->
    [yes] Algunas palabras del vocabulario tienen mayúsculas, así que se conservan las del texto.
   *[no] Ninguna palabra del vocabulario tiene mayúsculas, así que el texto se pasa a minúsculas.
}

## ADN

propose_ask_alphabet = ¿En qué orden numeraba su código las bases?
propose_ask_ambiguous = ¿Qué daba su código para una N?
propose_ambiguous = { $how ->
    [zeros] Ceros
   *[uniform] Un cuarto para cada base
}
propose_k = Los tokens del vocabulario tienen { $count } bases.
propose_ask_stride = ¿Se solapan los tokens?
propose_stride = { $overlaps ->
    [yes] Sí: empieza uno en cada base
   *[no] No: cada uno empieza donde acaba el anterior
}
