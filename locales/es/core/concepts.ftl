## Conceptos

section_concepts = ¿Qué conceptos utiliza?
concepts_how = Para probar un concepto, como un marcapasos o un drenaje torácico, añada una columna a la tabla de los casos de referencia, con «sí» para sus ejemplos y «no» para otros casos.
concepts_concept = Concepto
concepts_examples_of = Ejemplos: { $name }
concepts_shelf = { $has ->
    [yes] Con el concepto
   *[no] Sin el concepto
}
concepts_with_interval = { $value } (intervalo del 95%: de { $low } a { $high })
concepts_axis = { $label }{ $is_in_points ->
    [yes] , en puntos
   *[no] { "" }
}
concepts_last_layer = la entrada de la última capa
concepts_bypassed = Parte de la puntuación no pasa por la capa leída, así que el modelo puede usar un concepto de formas que aquí no se ven.
concepts_no_column = La tabla de los casos de referencia no tiene la columna { $name }. Tiene: { $names }.
concepts_unfit_column = La columna { $name } no da ningún concepto. Debe tener sí y no, 1 y 0, o hasta { $most } palabras distintas, y marcar al menos un caso.
concepts_too_many = Hay { $count } conceptos, y se pueden probar juntos hasta { $most }. Elija algunas de sus columnas.
concepts_no_layer = La red no tiene ninguna capa en la que buscar conceptos.
concepts_unknown_layer = La puntuación no procede de ninguna capa llamada { $name }. Las últimas capas de la red son: { $names }.
concepts_large_layer = La capa tiene { $size } valores, y se pueden buscar conceptos en { $most } como máximo. Elija una capa menor.
concepts_free_layer = El tamaño de la capa cambia con la longitud del caso, así que no se pueden comparar casos en ella. Elija una capa posterior a la agregación o indique una longitud en la ficha.

## TCAV

tcav_name = Efecto de cada concepto
tcav_method = TCAV y ConceptSHAP en { $layer }
tcav_guide = Los ejemplos de cada concepto señalan una dirección dentro de la red. Aquí se comprueba si avanzar en ella cambia el resultado más que con conjuntos aleatorios de casos. Todo lo demás que compartan los ejemplos cuenta como parte del concepto.
tcav_hint = La prueba usa { $sets } conjuntos aleatorios y se corrige por el número de conceptos. Un efecto cuenta si p no supera { $level }. La puntuación TCAV es la proporción de casos cuyo resultado aumenta en esa dirección.
tcav_linear = Esta red es lineal tras esa capa, así que toda puntuación TCAV es 0% o 100%, incluso la de un conjunto aleatorio. Guíese por el efecto.
tcav_first_order = El efecto procede de las pendientes de la red, así que es aproximado.
tcav_omitted = Sin probar, por falta de { $fewest } ejemplos y otros { $fewest } casos: { $names }.
tcav_verdict = { $verdict ->
    [raises] Aumenta el resultado.
    [lowers] Reduce el resultado.
    [doubtful] Sus ejemplos mueven el resultado, pero la red apenas los distingue de otros casos, así que la causa puede ser otra.
    [unused] La red lo reconoce, pero su efecto no supera el de los conjuntos aleatorios.
   *[unseen] La red apenas distingue sus ejemplos de otros casos, y su efecto no supera el de los conjuntos aleatorios.
}
tcav_figures = Efecto: { $effect } ({ $p }). Puntuación TCAV: { $score }. Los { $examples } ejemplos se distinguen de otros { $others } casos con un AUROC de { $area }.
tcav_axis = { $is_odds ->
    [yes] Las odds se multiplican por
   *[no] Cambio en la puntuación
}
tcav_random_range = Rango que alcanzan los conjuntos aleatorios
tcav_random_sets = Frente a conjuntos aleatorios
tcav_score = Puntuación TCAV
tcav_separation = Distinción (AUROC)

## ConceptSHAP

concept_shap_title = ¿Cuánto explican?
concept_shap_name = Parte de cada concepto
concept_shap_share = Parte de la variación de la puntuación
concept_shap_whole = { $count ->
    [one] { $names } explica por sí solo
   *[other] En conjunto, { $names } explican
} esta parte de la variación de la puntuación del modelo: { $share }.
concept_shap_hint = ConceptSHAP, en { $count } casos, dejando fuera uno cada vez. Los conceptos que van juntos se reparten el mérito, aunque el modelo solo lea uno. Con pocos casos, los intervalos son aproximados. Una parte inferior a cero indica que el concepto solo añade ruido.

## CaCE

cace_title = ¿Qué ocurre al añadir uno?
cace_method = CaCE
cace_name = Efecto en pares
cace_how = Se necesitan pares de casos que difieran en un solo concepto, como una radiografía y su copia retocada. Añada a la tabla de los casos de referencia una columna «pair», con un mismo nombre para ambos, y una columna de sí y no para el concepto.
cace_guide = El cambio medio del resultado entre casos que difieren en un concepto, con su intervalo del 95%. Solo es el efecto propio del concepto si nada más difiere dentro de un par.
cace_axis = Cambio con el concepto
cace_pairs = Pares
cace_figures = En { $pairs } pares, cambia el resultado en { $change }.
cace_mixed = Pares excluidos por diferir también en otro concepto: { $count }.
cace_omitted = Se excluyen, porque menos de { $fewest } pares difieren solo en ese concepto: { $names }.
cace_large_group = Más de { $most } casos tienen el mismo nombre en la columna { $name }, así que no designa pares.

## ACE

ace_title = Buscar conceptos en los casos
ace_name = ACE
ace_method = ACE y ConceptSHAP en { $layer }, con cada parte sobre { $baseline }
ace_needs = Los conceptos se buscan en { $fewest } o más señales o imágenes, para quienes pueden verlas.
ace_none = Ningún tipo de parte se repite en suficientes casos.
ace_guide = Se dividieron { $count } casos en partes y se agruparon las que la red ve parecidas. Los grupos no tienen nombre: mire sus ejemplos. Un grupo puede no ser ningún hallazgo clínico.
ace_concept = Grupo { $letter }
ace_shelf = { $name }, en { $count } de { $all } casos
ace_incomplete = Estos grupos explican menos de la mitad de la variación de la puntuación del modelo, así que omiten la mayor parte de aquello en que se basa.
ace_largest = { $name } es el que más cuenta: sus partes cambian el resultado en { $change }.
ace_axis = Cambio que causan sus partes
ace_cases = Casos
ace_hint = Cada efecto es el resultado con las partes de un grupo menos el resultado al borrarlas, en los casos que las tienen. Borrarlas da una entrada distinta de la de cualquier paciente, y las partes mayores cuentan más.
ace_examples = Ejemplos de cada grupo
