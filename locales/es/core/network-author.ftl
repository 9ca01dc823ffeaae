## Propuestas para la ficha de una red

propose_kind = La entrada del modelo tiene la forma { $shape }.
propose_channels = El primer registro tiene tantos canales como toma el modelo, en este orden.
propose_usual_leads = Un modelo que toma { $count } canales suele tomar estas derivaciones, en este orden. Compruébelo con su código de entrenamiento.
propose_ask_channel = ¿Qué canal toma el modelo?
propose_hz = El primer registro está a { $hz } Hz, y encaja en el modelo a esa frecuencia.
propose_ask_hz = ¿A qué frecuencia se entrenó el modelo?
propose_ask_resampling = El primer registro está a { $hz } Hz. ¿Cómo cambió su código la frecuencia?
propose_unit = El primer registro está en { $unit }. Cámbielo si su código convertía la unidad.
propose_ask_unit = ¿En qué unidad se entrenó el modelo?
propose_ask_resize = ¿Cómo ajustaba su código una imagen al tamaño del modelo?
propose_ask_scaling = ¿Cómo escalaba su código los valores?
propose_scaling_choice =
    { $how ->
        [zScore] Cada canal a media 0 y desviación 1
        [minMax] Cada canal de 0 a 1
        [imagenet] Con las medias y desviaciones de ImageNet
        [unit] De 0 a 1
        [symmetric] De −1 a 1
        [bytes] De 0 a 255
       *[none] No los escalaba
    }
propose_ask_link =
    { $count ->
        [one] ¿Qué significa la puntuación del modelo?
       *[other] ¿Qué significan las { $count } puntuaciones del modelo?
    }
propose_link_choice =
    { $link ->
        [softmax] Una clase entre varias (softmax)
        [sigmoid] El logaritmo de las odds de un hallazgo (sigmoide)
       *[none] Una cantidad, tal cual
    }
propose_verified =
    { $count ->
        [one] Con esto, Bedside reproduce su predicción para el caso que probó.
       *[other] Con esto, Bedside reproduce sus predicciones para los { $count } casos que probó.
    }
propose_change = Para reproducir sus predicciones, cambie input.{ $key } a { $value }.
propose_remove = Para reproducir sus predicciones, quite input.{ $key } de la ficha.
propose_no_match = Ninguna de las preparaciones habituales reproduce sus predicciones (probadas: { $count }). Copie cada paso de su código de entrenamiento.
propose_none_tried = No se pudo probar ninguna preparación con sus predicciones. O los primeros casos no superan la comprobación de los datos, o se tardaría demasiado en puntuarlos. Copie cada paso de su código de entrenamiento.
propose_no_predictions = La preparación no está verificada. Añada a la tabla de los casos de referencia una columna «prediction» con lo que da su propio código, y Bedside buscará los pasos que la reproducen.

## Entrada distinta de los casos de referencia

unfamiliar =
    { $is_image ->
        [yes] Esta imagen no se parece a los { $count } casos de referencia, así que el modelo puede equivocarse con ella.
       *[no] Este registro no se parece a los { $count } casos de referencia, así que el modelo puede equivocarse con él.
    }
unfamiliar_brightness =
    { $is_higher ->
        [yes] Es mucho más clara.
       *[no] Es mucho más oscura.
    }
unfamiliar_contrast =
    { $is_higher ->
        [yes] Tiene mucho más contraste.
       *[no] Tiene mucho menos contraste.
    }
unfamiliar_offset = Su línea de base está lejos de la de ellos.
unfamiliar_amplitude =
    { $is_higher ->
        [yes] Sus ondas son mucho mayores: compruebe la unidad y la ganancia.
       *[no] Sus ondas son mucho menores: compruebe la unidad y la ganancia.
    }
unfamiliar_roughness =
    { $is_higher ->
        [yes] Tiene mucho más ruido.
       *[no] Tiene mucho menos detalle.
    }
unfamiliar_pattern =
    { $is_image ->
        [yes] Sus zonas claras y oscuras están en otros lugares: puede estar invertida, girada o ser de otra cosa.
       *[no] Sus canales se relacionan de otra manera: algunos pueden estar intercambiados o invertidos.
    }
unfamiliar_show = Mostrar el resultado de todos modos
unfamiliar_label = Contiene unas pocas medias de los { $count } casos de referencia, para avisar si una entrada no se les parece.
