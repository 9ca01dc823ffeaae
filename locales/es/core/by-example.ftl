## Patrones en un trazado

section_patterns = ¿Qué patrones del trazado acompañan a este resultado?
section_patterns_hint = Ajustados a las predicciones del modelo para los casos de referencia
patterns_few = Hacen falta al menos otros { $fewest } casos de referencia, con { $each } o más predicciones a cada lado de { $threshold }.
patterns_many_channels = Solo se buscan patrones en señales de hasta { $most } canales.
patterns_idle = No se ha demostrado que un patrón así describa el modelo
patterns_fidelity = Cada uno de { $count } casos de referencia se probó con una regla ajustada sin él. La regla y el modelo quedaron al mismo lado de { $threshold } en el { $fidelity } ({ $interval }). Elegir siempre el lado más frecuente acertaría en el { $commonest }.
patterns_disagree = En este paciente la regla y el modelo discrepan, así que estos patrones no explican este resultado.
patterns_lead = Una regla sencilla que imita al modelo deja a este paciente { rule_side }, porque:
patterns_alike = Lo mismo se cumple en { $count } casos de referencia, y el modelo deja a { $agreeing } de ellos en ese lado.
patterns_caution = Un patrón acompaña a las predicciones del modelo. Eso no demuestra que el modelo lo use ni que sea un signo de enfermedad.
patterns_unsteady = Con solo { $count } casos para elegir entre { $tried } patrones, otros patrones pueden ajustarse igual de bien, y otros casos podrían dar otra regla.
patterns_channel = { $is_lead ->
    [yes] Derivación { $name }
   *[no] Canal { $name }
}
patterns_shelf = { $channel }: un patrón que acompaña a predicciones más { $raises ->
    [yes] altas
   *[no] bajas
}
patterns_amount = { $amount }{ "\u00A0" }{ $unit ->
    [days] días
    [hours] h
    [minutes] min
    [seconds] s
   *[samples] muestras
}
patterns_period = { $from } a { $to }

## Shapelets

shapelets_question = ¿Tiene una forma reveladora?
shapelets_name = Shapelets (formas)
shapelets_method = Shapelets en un árbol de decisión, ajustado a las predicciones del modelo
shapelets_guide = El tramo sombreado del trazado de otro paciente es la forma. A su lado está el tramo de este trazado que más se le parece, a la misma escala.
shapelets_private = Las formas proceden de trazados de otros pacientes, así que aquí se omiten.
shapelets_shape = La forma ({ $name })
shapelets_match = { $has ->
    [yes] La coincidencia de este paciente
   *[no] Lo más parecido en este paciente, que no coincide
}: { $period }
shapelets_told = { $has ->
    [yes] { $channel }: tiene la forma de abajo, que dura { $length }. La mejor coincidencia va de { $period }.
   *[no] { $channel }: no tiene la forma de abajo, que dura { $length }. El tramo más parecido va de { $period }.
}
shapelets_wave = El mayor movimiento en ese tramo: { $region }.

## Palabras SAX

sax_question = ¿Tiene una sucesión reveladora de altos y bajos?
sax_name = Palabras SAX
sax_method = Palabras SAX en un árbol de decisión, ajustado a las predicciones del modelo
sax_guide = Bajo, medio y alto se refieren a los valores de ese canal en los casos de referencia. Se sombrean hasta tres lugares donde este trazado tiene el patrón.
sax_level = { $level ->
    [low] bajo
    [high] alto
   *[middle] medio
}
sax_sketch = Esquema
sax_pattern = El patrón: { $levels }
sax_occurrence = Este paciente: { $period }
sax_absent = Este paciente: no aparece
sax_told = { $channel }: { $count ->
    [0] nunca sigue «{ $levels }» a lo largo de { $length }
    [one] sigue «{ $levels }» a lo largo de { $length } una vez
   *[other] sigue «{ $levels }» a lo largo de { $length } { $count } veces
}. La regla pregunta si lo hace { $least ->
    [one] alguna vez
   *[other] al menos { $least } veces
}.

## Casos similares

similar_question = ¿Qué casos ve el modelo más parecidos a este?
similar_hint = Casos de referencia, con sus predicciones y desenlaces
similar_name = Los casos más parecidos
similar_method = Casos más cercanos por distancia euclídea en lo que recibe la última capa de la red
similar_guide = Son los más cercanos de { $searched } casos de referencia, según lo que la red extrae de cada uno justo antes de predecir. El más cercano va primero.
similar_sampled = Solo se buscó en una muestra de los { $all } casos.
similar_caution = Casos que se parecen para la red pueden diferir en aspectos que a usted le importan. Sus desenlaces son ejemplos, demasiado pocos para estimar el de este paciente.
similar_bypassed = Parte de la predicción no pasa por la capa comparada, así que casos parecidos pueden tener predicciones distintas.
similar_private = Los casos parecidos son otros pacientes, así que aquí se omiten.
similar_free_size = Lo que esta red extrae de un caso crece con su longitud, así que no se pueden comparar dos casos.
similar_none = No se pudo comparar ningún otro caso de referencia con este.
similar_tile = { $name }: predicción { $figure }; desenlace: { $outcome }
similar_own_tile = Predicción { $figure }
similar_outcome = { $outcome ->
    [had] sí
    [not] no
   *[unknown] desconocido
}
similar_table = Una distancia de 1 es la de un caso de referencia típico a este, y 0 indica que no hay diferencia.
similar_case = Caso
similar_prediction = Predicción
similar_outcome_column = Desenlace
similar_distance = Distancia (típica: 1)
