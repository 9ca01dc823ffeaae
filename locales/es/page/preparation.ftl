## What it takes

preparation_about = { $hasCohort ->
    [yes] Indique qué hacía su código con un caso antes de dárselo a la red. Lo que tiene borde discontinuo es una propuesta, y no cambia ningún resultado hasta que lo confirme.
   *[no] Indique qué hacía su código con un caso antes de dárselo a la red. Abra algunos de sus casos como cohorte de referencia y habrá más propuestas.
}
preparation_whether = { $isSo ->
    [yes] Sí
   *[no] No
}
preparation_ask = Preguntar cada vez
preparation_withhold = No mostrar el resultado
preparation_kind = Tipo de entrada
preparation_kind_choice = { $kind ->
   *[signal] Una señal
    [image] Una imagen
    [visits] Una historia de visitas
    [text] Un texto
    [sequence] Una secuencia de ADN
}
preparation_layout = Lugar de los canales
preparation_layout_shown = El que indica su forma
preparation_layout_choice = { $layout ->
   *[channelsFirst] Al principio, como en PyTorch
    [channelsLast] Al final, como en Keras
}
preparation_name = La entrada que recibe el caso
preparation_others = Los valores de «{ $name }», en orden
preparation_others_example = edad, sexo
preparation_further = Otras variables
preparation_in_use = En uso ahora
preparation_in_use_hint = Lo que se hace con cada caso, en orden.

## A signal

preparation_leads = Derivaciones
preparation_channels = Sus nombres, en el orden de la red
preparation_channels_example = I, II, III, aVR
preparation_unit = Unidad
preparation_unit_example = mV
preparation_units = Derivaciones en otra unidad
preparation_units_example = ABP = mmHg
preparation_aliases = Otros nombres que las sustituyen
preparation_aliases_example = MLII = II
preparation_rate = Frecuencia de muestreo
preparation_hz = Frecuencia que recibe, Hz
preparation_resampling = Un registro con otra frecuencia
preparation_resampling_choice = { $how ->
   *[polyphase] Polifásico (resample_poly)
    [fourier] Fourier (resample)
    [linear] Lineal, por tiempo (interp)
    [linspace] Lineal, de extremo a extremo (linspace)
}
preparation_filters = Filtros
preparation_filters_hint = Filtros de Butterworth y de muesca, como en SciPy.
preparation_filter = Filtro { $number }
preparation_filter_part = { $key ->
   *[low] Pasa por encima de, Hz
    [high] Pasa por debajo de, Hz
    [order] Orden
    [notch] Muesca, Hz
    [quality] Factor de calidad
    [causal] Solo hacia delante
}
preparation_filter_add = { $kind ->
   *[band] Añadir un filtro
    [notch] Añadir una muesca
}
preparation_filter_remove = Quitar el filtro { $number }
preparation_filter_first = Filtrar antes de remuestrear
preparation_length = Duración
preparation_samples = Muestras, si la red no las fija
preparation_pad = Un registro más corto
preparation_pad_choice = { $where ->
   *[end] Añadir ceros al final
    [start] Añadir ceros al principio
    [both] Añadir ceros a ambos lados
}
preparation_crop = Un registro más largo
preparation_crop_choice = { $where ->
   *[windows] Calcular cada tramo
    [start] Tomar el principio
    [centre] Tomar el centro
}
preparation_context = Segundos filtrados a cada lado de un tramo

## An image

preparation_values = Grises y colores
preparation_levels = Qué va de 0 a 1
preparation_levels_choice = { $how ->
   *[shown] La ventana del archivo, o su rango
    [range] Todo lo que admiten sus bits
    [minMax] De su mínimo a su máximo
    [shownMinMax] De mínimo a máximo, en su ventana
    [windows] Una ventana que usted indica
}
preparation_eight_bit = Redondeada a 8 bits
preparation_colours = Canales, si no son gris o RGB
preparation_size = Tamaño
preparation_resize = Una imagen de otro tamaño
preparation_resize_choice = { $how ->
   *[stretch] Estirarla
    [shorter] Ajustar el lado corto y recortar
    [square] Ajustar ambos lados y recortar
    [centre] Recortar el centro y ajustar
    [pad] Encajarla sobre fondo negro
    [crop] Solo recortar el centro
}
preparation_side = A este número de píxeles
preparation_interpolation = Interpolación
preparation_interpolation_choice = { $how ->
   *[bilinear] Bilineal
    [nearest] Vecino más próximo
    [bicubic] Bicúbica
    [lanczos] Lanczos
    [area] Área
}
preparation_library = Ajustada con
preparation_library_choice = { $library ->
   *[pillow] Pillow
    [opencv] OpenCV
    [pytorch] PyTorch, sobre un tensor
    [tensorflow] TensorFlow
}
preparation_antialias = Suavizado
preparation_antialias_usual = El de esa biblioteca
preparation_free_size = Alto y ancho, si la red no los fija

## Scaling

preparation_scaling = Escalado
preparation_scaling_hint = { $isImage ->
    [yes] Al final, sobre valores de 0 a 1. Un número, o uno por canal.
   *[no] Al final. Un número, o uno por derivación.
}
preparation_normalise = Por los valores del propio registro
preparation_normalise_choice = { $how ->
   *[zScore] Puntuación z de cada canal
    [zScoreTogether] Puntuación z de todos juntos
    [minMax] De 0 a 1 en cada canal
    [minMaxTogether] De 0 a 1 en todos juntos
    [peakToPeak] Centrado y dividido por el rango
    [centre] Solo centrado
}
preparation_mean = Después, restar
preparation_std = Y dividir por
