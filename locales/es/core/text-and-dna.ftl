## Lo que comparten los textos y el ADN

tokens_key_unsuited = "{ $key }" no concuerda con el resto de la ficha
tokens_shape_unsuited = "{ $key }" no concuerda con la entrada del modelo, cuya forma es { $shape }
tokens_role_unsuited = la entrada { $name } no puede tener esa función en un modelo de texto o de ADN
tokens_not_in_vocabulary = el vocabulario no tiene { $token }
tokens_key_unsaid = La ficha del modelo no indica "{ $key }". Su autor debe añadirlo.
tokens_not_a_vocabulary = Esto no es un vocabulario. Abra vocab.txt, vocab.json o tokenizer.json.
tokens_vocabulary_unusable = No se puede usar este vocabulario: { $cause }.
tokens_vocabulary_differs = Este archivo no coincide con la ficha del modelo, o con otro archivo, en "{ $key }".
tokens_unusable = No se puede usar: { $cause }.
tokens_other_kind = { $is_dna ->
    [yes] Esto es para una secuencia de ADN.
   *[no] Esto es para un texto.
}
tokens_empty = { $is_dna ->
    [yes] Hay muy pocas bases para que el modelo las lea.
   *[no] No hay palabras que el modelo pueda leer.
}
tokens_too_large = { $is_dna ->
    [yes] La secuencia tiene más de { $most } bases. Abra solo el tramo para el que sirve el modelo.
   *[no] El texto tiene más de { $most } bytes. Abra una sola nota, o una tabla con una nota en cada fila.
}
tokens_length = { $is_dna ->
    [yes] La longitud de la secuencia es { $found }
   *[no] La longitud del texto en tokens es { $found }
}
tokens_too_long = { tokens_length }, y el modelo admite como máximo { $expected }. Su ficha no indica qué extremo recortar ("input.truncation").
tokens_too_short = { tokens_length }, y el modelo requiere { $expected }. Su ficha no indica dónde añadir relleno ("input.padding").
tokens_unknown_unsaid = { $is_dna ->
    [yes] La secuencia tiene N u otro código ambiguo (cantidad: { $count }). La ficha del modelo no indica con qué sustituirlo ("input.dna.ambiguous" o "input.unknownToken").
   *[no] El texto tiene palabras que el modelo no conoce (cantidad: { $count }). Su ficha no indica con qué sustituirlas ("input.unknownToken" o "input.text.skipUnknown").
}
tokens_several_tables = Hay varias tablas. Abra una sola, con una fila por caso.
tokens_ragged = La fila { $number } de la tabla no tiene una celda por columna. Una celda con una coma o un salto de línea debe ir entre comillas.
tokens_no_header = { $is_dna ->
    [yes] La tabla necesita una fila con los nombres de las columnas, como «secuencia», y después una fila por caso.
   *[no] La tabla necesita una fila con los nombres de las columnas, como «texto», y después una fila por caso.
}
tokens_no_column = { $is_dna ->
    [yes] Ninguna columna de la tabla contiene secuencias. Llámela «secuencia», o abra también los archivos que enumera.
   *[no] Ninguna columna de la tabla contiene texto. Llámela «texto», o abra también los archivos que enumera.
}
tokens_which_column = { $is_dna ->
    [yes] Varias columnas contienen secuencias. ¿Cuál es para el modelo?
   *[no] Varias columnas contienen texto. ¿Cuál es para el modelo?
}
tokens_step_cut = { $at_start ->
    [yes] Recorte por el principio hasta una longitud de { $length }
   *[no] Recorte por el final hasta una longitud de { $length }
}
tokens_step_padded = { $at_start ->
    [yes] Relleno al principio hasta una longitud de { $length }
   *[no] Relleno al final hasta una longitud de { $length }
}

## Textos

text_takes = un texto
text_takes_up_to = un texto de hasta { $length } tokens
text_step_lower = En minúsculas
text_step_split = Dividido como con { $tokeniser }, con un vocabulario de { $count }
text_unknown = El modelo no conoce { $count } de las { $all } palabras. El significado de una palabra así no influye.
text_mostly_unknown = El modelo no conoce { $count } de las { $all } palabras. Puede que el texto esté en otro idioma, o que el vocabulario sea de otro modelo.
text_cut = El texto es demasiado largo para el modelo. No leyó { $count ->
    [one] { $at_start ->
        [yes] la primera palabra
       *[no] la última palabra
    }
   *[other] { $at_start ->
        [yes] las primeras { $count } palabras
       *[no] las últimas { $count } palabras
    }
}.
text_marked_up = Parece un archivo { $format }. Guárdelo como texto sin formato, o pegue su texto.
text_not_text = Esto no es texto sin formato.
text_no_document = Este JSON no tiene ningún DocumentReference de FHIR. Guarde cada nota como texto sin formato, o todas en una columna de CSV llamada "text".
text_document_marked = El documento está marcado como { $mark }, así que no se usa.
text_document_not_plain = El documento no contiene exactamente un adjunto de texto sin formato. Bedside no sigue enlaces para obtenerlo.
text_title = Palabra por palabra
text_caution = El sombreado muestra qué influyó en el modelo, no qué importa clínicamente. Un modelo puede pasar por alto un «no», o a quién se refiere una palabra.
text_key_unknown = Desconocida para el modelo
text_key_unread = Sin leer

## ADN

dna_takes = una secuencia de ADN
dna_takes_bases = { $is_fixed ->
    [yes] una secuencia de { $count } bases
   *[no] una secuencia de hasta { $count } bases
}
dna_step_one_hot = Codificación one-hot, en el orden { $alphabet }
dna_step_indices = { $count ->
    [one] Un índice por base
   *[other] Un índice por cada { $count }-mero
}
dna_not_a_base = El carácter { $column } de la línea { $line } no es una base ni un código IUPAC.
dna_unclear_lines = Estas { $lines } líneas podrían ser una secuencia o varias. Ponga una línea que empiece por «>» encima de cada secuencia.
dna_ambiguous = Bases que son N u otro código ambiguo: { $count } de { $all }.
dna_mostly_ambiguous = La mayoría de las bases son N u otro código ambiguo: { $count } de { $all }.
dna_unknown_tokens = Partes de la secuencia que faltan en el vocabulario del modelo: { $count }.
dna_cut = El modelo solo leyó las bases { $from } a { $to } de { $all }.
dna_padded = La secuencia es más corta que la entrada del modelo, así que se añadió relleno.
dna_item = { $bases } en { $position }
dna_base = Base
dna_positions = Bases { $from } a { $to }
dna_logo_title = Base por base
dna_logo_guide = La altura de una letra es lo que aporta, en comparación con { $baseline }. Sobre la línea aumenta { the_noun }, y bajo la línea actúa en sentido contrario.
section_substitution = ¿Y si una base fuera distinta?
dna_substitution_method = sustitución de cada base, una a una
dna_substitution_guide = Cada celda es cuánto cambia { the_noun } con esa letra en esa posición. Un punto es la base de la propia secuencia.
dna_substitution_part = Se probaron las bases { $from } a { $to }.
dna_substitution_caution = Así responde el modelo. No indica si una variante es perjudicial.
dna_substituted = { $is_own ->
    [yes] { $base } en { $position }, sin cambio
   *[no] { $base } por { $letter } en { $position }
}
dna_outside = Elija posiciones de { $from } a { $to }, que son las que lee el modelo.
