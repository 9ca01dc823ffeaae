## The card

card_input_no_kind = su "input" debe tener un "kind": "signal", "image", "visits", "text" o "sequence".
card_input_other_kind = "input.{ $key }" no sirve para { $kind }.
card_input_not_positive = "input.{ $key }" debe ser mayor que 0.
card_input_repeated = "{ $key }" tiene { $name } dos veces.
card_input_unknown_channel = "input.{ $key }" nombra { $name }, que no está en "input.channels".
card_input_wrong_shape = la entrada del modelo tiene la forma { $shape }, que no es la de { $is_image ->
    [yes] una imagen
   *[no] una señal
}.
card_input_needs_layout = la forma { $shape } no indica dónde están los canales. Ponga "channelsFirst" o "channelsLast" en "input.layout".
card_input_needs_length = la entrada del modelo tiene la forma { $shape }. Indique en "{ $key }" { $is_image ->
    [yes] el alto y el ancho
   *[no] la longitud
} del entrenamiento.
card_input_other_length = "input.{ $key }" no encaja con la entrada del modelo, cuya forma es { $shape }.
card_input_channel_count = "input.{ $key }" tiene { $given }, y el modelo recibe { network_channels }.
card_input_impossible = { $cause }.
card_input_value_count = "input.others" enumera { $given } para { $name }, que recibe { $count }.
card_input_lacks_others = "input.others" debe describir cada una de estas entradas: { $names }.
card_input_all_others = "input.others" no deja ninguna entrada principal.
card_input_needless_features = tiene "features", "rules" o "scaler", pero "input.others" no nombra ninguna otra entrada para ellos.
card_input_scaler_unknown = el escalador tiene { $name }, que no está en "input.others".
card_unknown_end = { $name } no encaja aquí. El modelo tiene { $names }.
card_outputs_other_link = "outputs.link" contradice al modelo, que termina en una { $is_softmax ->
    [yes] softmax
   *[no] sigmoide
}.
card_outputs_lone_softmax = la softmax de una sola puntuación siempre vale 1. ¿Quería poner "sigmoid" en "outputs.link"?
card_outputs_label_count = "outputs.labels" tiene { $given }, y el modelo da { $count }.
card_not_for_network = "{ $key }" no sirve para una red de señales, imágenes, visitas, texto o ADN.
card_only_for_network = "input" y "outputs" son para una red de señales, imágenes, visitas, texto o ADN, y este modelo recibe una tabla.

## The model

network_summary = Red de { $library }, { $count ->
    [one] { $count } peso
   *[other] { $count } pesos
}
network_lacks_data = El modelo guarda sus pesos en { $name }. Abra también ese archivo.
network_only_data = Estos son los pesos de un modelo. Abra también su archivo .onnx.
network_needs_card = Esta red necesita una ficha del modelo: { $reason }
network_one_output = De las salidas del modelo, { $names }, solo se usa { $name }. Para usar otra, indique "outputs.name" en la ficha.
network_rival_differs = El modelo que se compara debe ser una red con la misma entrada, preparación y salidas que el primero.
network_only_tabular = Este tipo de archivo es para un modelo que recibe una tabla, y el que está abierto no la recibe.
files_one_table = Este modelo recibe una sola tabla, no varios archivos.
network_channels = { $count ->
    [one] { $count } canal
   *[other] { $count } canales
}
network_takes_signal = { network_channels }, { $seconds } s a { $hz } Hz
network_takes_slow_signal = { network_channels }, cada { $minutes } min durante { $hours } h
network_takes_samples = { network_channels } de { $samples } muestras
network_takes_image = { $size } píxeles, { network_channels }
network_input_heading = Lo que recibió el modelo
network_takes = Recibe { $takes }.
network_value = { $label }: { $value }
limit_cases = Hay más de { $most } casos. Abra menos a la vez.
limit_prepared_values = Los casos tienen más de { $most } valores una vez preparados. Abra menos, o más cortos.

## How a recording is prepared

step_none = La entrada llegó ya preparada
step_channels = Canales: { $names }
step_unit = En { $unit }
step_resampling = Remuestreo { $how ->
    [polyphase] con un filtro polifásico (resample_poly)
    [fourier] por el método de Fourier (resample)
   *[other] por interpolación lineal
}
step_band = Filtro de paso de banda, de { $low } a { $high } Hz
step_high_pass = Filtro de paso alto a { $hz } Hz
step_low_pass = Filtro de paso bajo a { $hz } Hz
step_notch = Filtro de muesca a { $hz } Hz
step_pad = Relleno con ceros, si es corto
step_resize = { $how ->
    [stretch] Estirada al tamaño del modelo
    [centre] Recortada a la forma del modelo y redimensionada
    [pad] Ajustada al tamaño, con bordes negros
   *[crop] Recortada por el centro
}
step_resize_shorter = Lado menor ajustado a { $side } píxeles y recorte por el centro
step_resize_square = Ambos lados ajustados a { $side } píxeles y recorte por el centro
step_normalise = { $how ->
    [zScore] Cada canal, estandarizado con su media y su desviación
    [zScoreTogether] Estandarización con su propia media y desviación
    [minMax] Cada canal, escalado de 0 a 1
    [minMaxTogether] Escalado de 0 a 1
    [peakToPeak] Cada canal, centrado y escalado a 1 de pico a pico
   *[centre] Cada canal, centrado en su media
}
step_mean = Se resta la media: { $mean }
step_std = Se divide entre la desviación estándar: { $std }

## Files

recording_unrecognised = No es una señal ni una imagen que Bedside pueda leer. Abre archivos WFDB, EDF, HL7 aECG, DICOM, CSV, PNG, JPEG y .npy.
recording_empty = El archivo no tiene muestras ni píxeles.
recording_lacks_file = Este registro ocupa varios archivos. Abra también su archivo .{ $extension }.
recording_not_a_number = La fila { $row }, columna { $column }, de la señal no es un número.
recording_ambiguous_comma = La coma de { $cell } puede separar decimales o miles. Guarde el archivo sin separador de miles.
recording_uneven_times = Los tiempos de la señal no son equidistantes en la fila { $row }.
recording_unusable = No se puede usar este registro: { $cause }.
cases_count = { $count ->
    [one] { $count } caso
   *[other] { $count } casos
}
cases_left_out = { $count ->
    [one] Un caso no supera la comprobación de entrada y queda fuera.
   *[other] { $count } casos no superan la comprobación de entrada y quedan fuera.
}
cases_not_a_table = No es un registro ni una tabla. Una tabla es un archivo CSV o un libro con una sola hoja.
cases_only_table = Esta tabla describe registros. Ábralos también.
cases_await_card = Esto parece { $kind }. Para leerlo, abra la ficha del modelo o escriba una en «Editar la ficha».
cases_several_tables = Hay varias tablas junto a los registros. Abra una sola, con una fila por registro.
cases_table_ragged = La fila { $number } de la tabla no tiene una celda por columna.
cases_table_unnamed = Ninguna columna de la tabla nombra los registros. Añada una con el nombre de cada archivo.
cases_table_count = La tabla no tiene una fila por caso: tiene { $rows }, para { cases_count }.
cases_table_repeated = Más de una fila o de un registro se llama { $name }.
cases_wrong_shape = La matriz tiene la forma { $found }, y el modelo recibe { $expected }.
cases_unequal_arrays = Las matrices tienen distinto número de casos.
cases_need_each_input = El modelo tiene varias entradas: { $names }. Abra un archivo .npy con el nombre de cada una, o describa las demás en "input.others" de la ficha.
cases_stack = El modelo recibe una imagen por cada canal: { $names }. Abra las de un solo caso, cada una con su canal en el nombre del archivo.
marks_unfit = Las marcas son un archivo de anotaciones WFDB para una señal, una máscara para una imagen o una máscara .npy de la entrada del modelo.
marks_other_size = La máscara tiene { $found } píxeles, y la imagen, { $expected }.
marks_one_case = Las marcas son de un solo registro, y hay varios abiertos.

## The input check

case_name = Caso { $number }
case_of_file = { $name } ({ $file })
case_problem = { $name }: { $reason }
case_seconds = { $seconds } s
case_period = { $from } a { $to }
case_needs_card = Abra también la ficha de este modelo. La proporciona su autor, e indica cómo se prepara el archivo de un paciente para el modelo.
case_card_lacks = La ficha del modelo aún no indica cómo se prepara { $kind } para el modelo. Su autor debe indicar { $keys }.
case_scaling_unknown = La ficha del modelo no indica cómo se escalaron los valores para el entrenamiento. Su autor debe indicar "input.normalise", o "input.mean" e "input.std", o poner "none" en "input.scaling".
case_other_kind = { $takes_image ->
    [yes] El modelo recibe una imagen, y esto es una señal.
   *[no] El modelo recibe una señal, y esto es una imagen.
}
case_missing_channels = Al registro le { $count ->
    [one] falta una derivación
   *[other] faltan derivaciones
} que el modelo necesita: { $names }.
case_repeated_channel = Más de un canal del registro se llama { $name }.
case_channel_count = El número de canales es { $found }, y el modelo recibe { $expected }.
case_wrong_unit = La unidad de { $channel } es { $found }, y el modelo recibe { $expected }.
case_wrong_rate = El registro está muestreado a { $found } Hz, y el modelo recibe { $expected } Hz.
case_too_short = El registro es demasiado corto: tiene { $found } muestras a la frecuencia del modelo, que recibe { $expected }.
case_wrong_size = La imagen tiene { $found } píxeles, y el modelo recibe { $expected }.
case_has_gap = Faltan muestras en { $channel }.
case_gap = Faltan muestras en { $count ->
    [one] la derivación
   *[other] las derivaciones
} { $names }, de { $period }.
case_flat = { $count ->
    [one] La derivación { $names } está plana
   *[other] Las derivaciones { $names } están planas
} de { $period }. Revise los electrodos.
case_clipped = { $count ->
    [one] La derivación { $names } está saturada
   *[other] Las derivaciones { $names } están saturadas
} en el límite del equipo, de { $period }.
case_amplitude = El ECG mide { $millivolts } mV de pico a pico, algo que ningún corazón produce. Es probable que su unidad sea incorrecta.
case_no_levels = La imagen no indica qué valores son el negro y el blanco. La ficha del modelo debe indicar "input.levels".
case_dim = Los valores de la imagen solo llegan a { $highest } de { $white } posibles, así que quedaría casi negra. La ficha del modelo debe indicar "input.levels".
case_transparent = La imagen tiene partes transparentes. Guárdela sin ellas.
case_blank = La imagen está en blanco.
case_not_finite = Algunos de sus valores faltan o son infinitos.
case_raw_pixels = Esta matriz contiene píxeles sin escalar, y el modelo los recibe escalados. Escálela como indica la ficha del modelo, o abra la propia imagen.
case_not_normalised = Esta matriz no está escalada como indica la ficha del modelo. Se le dio al modelo tal cual.
case_prepared_flat = Un canal de esta entrada está plano.
case_padded = El registro dura { $found } s. Se rellena con ceros hasta { $taken } s, como indica la ficha del modelo.
case_cropped = El registro dura { $found } s. Solo se evalúa la parte de { $period }, como indica la ficha del modelo.
case_free_length = Ni el modelo ni su ficha indican con qué tamaño de entrada se entrenó. Recibió { $takes }.
case_other_free_length = El registro dura { $found } s y el modelo está preparado ahora para { $taken } s. Su ficha debe indicar en "input.samples" la longitud del entrenamiento.
case_resampled_by_answer = El registro se remuestreó como usted eligió. El autor del modelo pudo hacerlo de otro modo.
case_resized_by_answer = La imagen se redimensionó como usted eligió. El autor del modelo pudo hacerlo de otro modo.
case_ask_resampling = ¿Cómo se remuestrearon estos registros para el entrenamiento?
case_ask_resize = ¿Cómo se redimensionaron estas imágenes para el entrenamiento?
case_ask_channels = { $count ->
    [one] El archivo no indica qué derivación contiene. ¿Es esta?
   *[other] El archivo no nombra sus canales. ¿En qué orden están? Si no es ninguno de estos, añada una cabecera que los nombre.
}
case_ask_derive = Las derivaciones de los miembros se deducen de I y II. ¿Quiere que Bedside las calcule?
case_derive_choice = Calcularlas a partir de I y II
case_derived_by_answer = Las derivaciones de los miembros que faltaban se calcularon a partir de I y II, como usted eligió.
case_ask_rate = El archivo no indica su frecuencia de muestreo. ¿Cuál es? Si no aparece, añada una columna de tiempos.
case_rate_choice = { $hz } Hz ({ $seconds } s)
case_slow_rate_choice = Cada { $minutes } min ({ $hours } h)
case_ask_unit = El archivo no indica la unidad de sus muestras. ¿Cuál es?
author_cause_preparation = Es probable que la preparación de la ficha no sea la del entrenamiento. Revise el orden de los canales, la unidad, los filtros, el cambio de tamaño y el escalado.

## A long recording

case_window_highest = Este resultado es del tramo de { $period }: el más alto de { $count }, cada uno evaluado por separado. No es un resultado de todo el registro, y cuantos más tramos hay, más alto tiende a ser el máximo.
case_window_chosen = Este es solo el tramo de { $period }, uno de los { $count } del registro.
case_windows_withheld = { $count ->
    [one] Un tramo no supera
   *[other] { $count } tramos no superan
} la comprobación de entrada.

## What a map starts from, as it stands in a sentence

baseline_flat = una línea plana
baseline_grey = una imagen gris uniforme
baseline_black = una imagen negra
baseline_zeros = una entrada de ceros
baseline_blurred = { $is_image ->
    [yes] una copia desenfocada de la imagen
   *[no] una copia suavizada de la señal
}
baseline_average = la media de los casos de referencia

## Handing over

network_hand_over_free = El modelo deja libre el tamaño de su entrada. Indique el del entrenamiento en { $is_image ->
    [yes] "input.size"
   *[no] "input.samples"
} de la ficha.
network_label_unverified = La preparación de la entrada no se ha comprobado con las predicciones del autor.
network_label_contents = Esta página contiene los pesos de la red y ningún registro.{ $has_group ->
    [yes] { " " }Su media procede de puntuaciones ficticias, repartidas como las de los casos de referencia.
   *[no] { "" }
}
