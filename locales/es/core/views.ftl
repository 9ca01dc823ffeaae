## Las secciones de una señal o una imagen

section_where = ¿En qué se fija?
section_where_hint = El mismo mapa, resumido de otras formas
section_replaced = ¿Y si faltara una región?
section_other_maps = ¿Qué muestran otros métodos?
section_other_maps_hint = Sus mapas, uno junto a otro

## Regiones con nombre

region_wave = { $wave ->
    [p] onda P en la derivación { $lead }
    [pr] segmento PR en la derivación { $lead }
    [qrs] QRS en la derivación { $lead }
    [st] segmento ST en la derivación { $lead }
    [t] onda T en la derivación { $lead }
   *[between] derivación { $lead } fuera de las ondas identificadas
}
region_wave_short = { $wave ->
    [p] P
    [pr] PR
    [qrs] QRS
    [st] ST
    [t] T
   *[between] Resto
}
region_period = { $is_lead ->
    [yes] derivación { $channel }
   *[no] canal { $channel }
}, { $period }
region_period_short = { $from } a { $to }{ $unit ->
    [samples] { "" }
   *[other] { "\u00A0" }{ trace_unit }
}
region_of_picture = { $place ->
    [upperLeft] parte superior izquierda
    [upper] parte superior central
    [upperRight] parte superior derecha
    [left] parte media izquierda
    [right] parte media derecha
    [lowerLeft] parte inferior izquierda
    [lower] parte inferior central
    [lowerRight] parte inferior derecha
   *[centre] centro
} de la imagen
region_in_channel = { $place }, en el canal { $channel }
region_column = Región
region_channel = { $is_lead ->
    [yes] Derivación
   *[no] Canal
}
region_beats = Las ondas se identificaron automáticamente en { $count } latidos, y cada una se suma en todos ellos.
region_no_p = No se encontró ninguna onda P.
region_no_beats = No se pudieron identificar ondas en este trazado.
region_sides = Izquierda y derecha son las de la imagen, tal como usted la ve. No son las del paciente.

## Las barras y el mapa

regions_chart = Regiones
regions_sentence = En comparación con { $baseline }, la región que más pesa es: { $region }. { $raises ->
    [yes] Aumenta
   *[no] Reduce
} { the_noun } en { $effect }.
regions_none = Ninguna región destaca: el modelo lee este caso casi igual que { $baseline }.
regions_smaller = { $count } { $count ->
    [one] región menor
   *[other] regiones menores
}
regions_unaccounted = sin atribuir
regions_rough = Es una primera estimación, y las barras aún pueden cambiar.
map_chart = Mapa
map_title = Qué mueve el resultado: { $predicted }
map_summary = Mayores efectos: { $largest }.
map_as_seen = Este es el trazado tal como lo vio el modelo. El sombreado indica qué movió al modelo, no qué es anormal.
map_slight = Aquí ninguna región mueve el resultado ni 1 punto.
map_no_lesion = El mapa indica qué movió al modelo. No delimita una lesión.
map_method_from = gradientes integrados desde { $baseline }
map_small_print = Estimaciones por gradientes integrados, en { $steps } pasos desde { $baseline }.
map_error = Su suma tiene un error máximo de { $gap }.
map_own_error = El error estimado del propio mapa es del { $error } de su tamaño.
map_unit = { $in_points ->
    [yes] Cada cifra está en puntos porcentuales de { noun }.
   *[no] Cada cifra suma o resta una parte { of_the_noun }.
}

## El mismo mapa, resumido

beat_question = ¿En qué parte del latido?
beat_chart = Latido mediano
beat_guide = La mediana de los latidos con la forma más frecuente ({ $count } de { $all }), sombreada con su mapa medio.
waves_question = ¿Qué partes del trazado?
waves_chart = Todas las regiones
windows_question = ¿En qué momento del registro?
windows_chart = Tramo a tramo
windows_method = una predicción por tramo
windows_from = Desde { $start } s
windows_column = Tramo
windows_shown = El tramo que se muestra
windows_axis = Inicio del tramo, en { $in_minutes ->
    [yes] minutos
   *[no] segundos
}
windows_summary = En { $count } { $count ->
    [one] tramo
   *[other] tramos
}, el resultado es: { $range }.
windows_withheld = { $count } más { $count ->
    [one] no supera la comprobación de los datos y no tiene
   *[other] no superan la comprobación de los datos y no tienen
} resultado.
further_question = ¿Qué aportan los demás valores?
further_chart = Otros valores
further_start = Con valores medios
further_guide = El registro no cambia. Para cada uno de los demás valores, las barras parten de la media de los casos de referencia.
further_needs = Se necesitan casos de referencia para obtener la media de cada valor.
further_small_print = Las barras son estimaciones por gradientes integrados.
further_method = gradientes integrados desde los valores medios

## Una región sustituida

replaced_method = sustitución de una región cada vez
replaced_nothing = Tal como se registró
replaced_all = Las { $count } juntas
replaced_column = Sustitución
replaced_guide = Se vuelve a consultar al modelo, sustituyendo una región cada vez por { $is_picture ->
    [yes] la misma zona de { $baseline }
   *[no] una línea recta
}.
replaced_caution = Ningún registro de un paciente real es así. Un cambio pequeño puede significar solo que otras regiones le dicen lo mismo al modelo.

## Otros métodos

other_maps_guide = Cada método hace su propia pregunta al modelo, por lo que sus mapas difieren. Cada mapa tiene su propia escala. Los más rápidos van primero.
other_map_name = { $method ->
    [gradient] gradiente
    [gradientTimesInput] gradiente × entrada
    [smoothGrad] SmoothGrad
    [deepLift] DeepLIFT
    [deepShap] DeepSHAP
    [lrp] LRP
    [contrastiveLrp] LRP contrastiva
    [deconvolution] deconvolución
    [guidedBackprop] retropropagación guiada
    [cam] CAM
    [gradCam] Grad-CAM
    [gradCamPlusPlus] Grad-CAM++
    [eigenCam] Eigen-CAM
    [occlusion] oclusión
    [lime] LIME
    [shapley] valores de Shapley
    [iGos] I-GOS
   *[integratedGradients] gradientes integrados
}
other_map_about = { $method ->
    [gradient] Dónde un cambio mínimo movería más el resultado.
    [gradientTimesInput] Cada valor, ponderado por el efecto de un cambio mínimo en él.
    [smoothGrad] Dónde importaría un cambio mínimo, promediado en copias con ruido.
    [deepLift] La parte de cada valor en el paso desde la referencia, en una sola pasada.
    [deepShap] La parte de cada valor en el paso desde los casos de referencia.
    [lrp] La puntuación, repartida capa por capa hasta la entrada.
    [contrastiveLrp] Lo que apoya esta clase y no las demás.
    [deconvolution] Patrones que activan la red. Puede que solo marque bordes.
    [guidedBackprop] Detalles finos que activan la red. Puede que solo marque bordes.
    [cam] Un mapa poco detallado de los indicios a favor y en contra, de la última capa.
    [gradCam] Un mapa poco detallado de los indicios a favor de este resultado.
    [gradCamPlusPlus] Un mapa poco detallado que favorece los indicios presentes en varios lugares.
    [eigenCam] Un mapa poco detallado del patrón principal de la red, sea cual sea el resultado.
    [occlusion] Qué cambia al quitar cada parte por separado.
    [lime] El peso de cada parte en una imitación sencilla del modelo.
    [shapley] La contribución de cada parte, en muchos órdenes de retirada.
    [iGos] La zona más pequeña cuya retirada reduce el resultado.
   *[integratedGradients] La parte de cada valor en el paso desde la referencia.
}
other_map_obstacle = { $lack ->
    [featureMap] Esta red no tiene convoluciones.
    [pooledHead] Esta red no termina promediando su última capa.
    [otherClass] Esta red solo tiene una salida.
    [references] Se necesitan casos de referencia.
    [difference] Este caso tiene la misma puntuación que la referencia.
   *[other] No es aplicable a esta red.
}
other_map_blank = Este método no destaca nada aquí.
other_map_share = { $region }: { $share } del mapa
other_map_column = Proporción del mapa
other_map_highlighted = Destacado
other_map_slope = Un valor más alto { $raises ->
    [yes] aumenta
   *[no] reduce
} { the_noun }
other_map_no_channel = Este método no distingue entre canales, por lo que todos tienen el mismo sombreado.
other_map_error = Es una estimación, con un error aproximado del { $error } del tamaño del mapa.

## ¿Es sólido el mapa?

map_firmness_deletion = { $passed ->
    [yes] Las partes destacadas son las que mueven al modelo
   *[no] Las partes destacadas no superan a otras elegidas al azar
}
map_firmness_deletion_detail = Quitarlas primero mueve más al modelo que en { $beaten } de { $orders } intentos con partes elegidas al azar.
map_firmness_chart = Retirada de partes
map_firmness_highlighted = Primero las partes destacadas
map_firmness_random = Partes al azar
map_firmness_band = { $name }, con el rango del 95% de los intentos
map_firmness_removed = Proporción retirada
map_firmness_score = Puntuación bruta del modelo
map_firmness_noise = { $passed ->
    [yes] El mapa resiste un poco de ruido
   *[no] Un poco de ruido cambia el mapa
}
map_firmness_noise_detail = Al añadir ruido aleatorio, su coincidencia con el primer mapa es de { $likeness }.
map_firmness_baseline = { $passed ->
    [yes] El mapa se mantiene desde otro punto de partida
   *[no] El mapa depende de su punto de partida
}
map_firmness_baseline_detail = Partiendo desde { $other } y no desde { $own }, la coincidencia es de { $likeness }.
map_firmness_weights = { $passed ->
    [yes] El mapa depende de lo que aprendió el modelo
   *[no] Un modelo sin entrenar da un mapa parecido
}
map_firmness_weights_detail = Con todos los pesos del modelo al azar, la coincidencia es de { $likeness }. Aquí debería ser baja.
map_firmness_methods = { $passed ->
    [yes] Otros métodos coinciden
   *[no] No todos los demás métodos coinciden
}
map_firmness_methods_detail = La coincidencia es de { $matches }.
map_firmness_method_match = { $likeness } con { $method }
map_firmness_guide = La coincidencia es la correlación de dos mapas en { $count } partes: 1 es el mismo patrón y 0, ninguna relación. Como regla práctica, { $alike } o más cuenta como parecido. Un mapa sólido no demuestra que el resultado sea correcto.

## Las marcas de un experto

marks_question = ¿Se fija en lo mismo que un experto?
marks_needed = Añada las marcas de un experto para compararlas con el mapa: anotaciones para una señal o una máscara para una imagen.
marks_elsewhere = Ninguna marca está en la parte que vio el modelo.
marks_everywhere = Las marcas cubren todo lo que vio el modelo, así que no hay nada que comparar.
marks_verdict = { $passed ->
    [yes] El mapa favorece las marcas
   *[no] El mapa no favorece claramente las marcas
}
marks_detail = El { $inside } del mapa queda dentro de ellas, frente al { $chance } que daría el azar. Su parte más intensa, tomada del tamaño de las marcas, cubre el { $covered } de ellas.
marks_chart = Marcas del experto
marks_inside = Mapa dentro de las marcas
marks_chance = Por azar
marks_covered = Marcas cubiertas
marks_caution = Un modelo puede acertar por un motivo que nadie marcó, y equivocarse aunque mire al lugar correcto.

## Varios modelos

spread_question = ¿Se fijan otros modelos en los mismos lugares?
spread_needed = Añada otros modelos del mismo desenlace para ver cuánto difieren sus mapas.
spread_this_model = Este modelo
spread_chart = Regiones, modelo por modelo
spread_unlike = Se omiten, porque sus regiones no son las de este modelo: { $names }.
spread_verdict = { $passed ->
    [yes] Los modelos se basan en las mismas regiones
   *[no] Los modelos se basan en regiones distintas
}
spread_detail = La correlación más baja con las regiones de este modelo es { $least }, donde 1 es el mismo patrón. Sus resultados: { $range }.
spread_caution = Cada modelo parte de su propio resultado para la referencia.

## Los mapas medios de los casos de referencia

class_maps_guide = El mapa medio de una muestra de los casos de referencia. Muestra en qué se basa el modelo, no qué causa el desenlace.
class_maps_all = Todos los casos
class_maps_class = { $has ->
    [yes] Con el desenlace
   *[no] Sin el desenlace
}
class_maps_title = { $class } ({ $patients })
class_maps_withheld = Son demasiado pocos para mostrar su media.
class_maps_picture = La imagen media, bajo el mapa medio, que tiene su propia escala. { region_sides }
class_maps_error = El mayor error estándar de una región es de { $error }.
class_maps_omitted = Se omiten, porque no se pudieron identificar ondas: { $patients }.
