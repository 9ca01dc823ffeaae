## A network's files

network_record_hint = { $kind ->
    [signal] WFDB, EDF, aECG, DICOM, CSV o .npy
    [image] PNG, JPEG, DICOM o .npy
   *[either] Una señal, una imagen o .npy
}
network_cohort_hint = Opcional: registros y un CSV de desenlaces
network_card_hint = Cómo se prepara un registro
network_rival_hint = Otra red, con su ficha
network_others_unprinted = Esto muestra a otros pacientes, así que no se imprime.
network_all_labels = Una regla para todas las etiquetas
network_encoder = Codificador
network_decoder = Decodificador
network_pair_hint = ONNX, con su .onnx.data si lo tiene
network_marks = Marcas de un experto
network_marks_hint = Una máscara o un archivo de anotaciones
network_no_record = Elija la historia del paciente. Esta red recibe: { $takes }.
network_takes = Qué recibe
network_cohort_absent = Elija arriba registros como cohorte de referencia. Con un CSV de sus desenlaces, también verá si la red funciona bien.
network_scoring_cases = Calculando los casos de referencia…

## The result

network_regions = { $isRough ->
    [yes] Regiones (primera estimación)
   *[no] Regiones principales
}
network_against = frente a { $baseline }
network_window = Tramo mostrado
network_window_choice = { $label }: { $figure }
network_window_withheld = retenido
network_replace = Región que se sustituye
network_replace_largest = Cada una de las mayores
network_methods = Mapas que se muestran
network_method_unusable = { $name }: { $obstacle }

## Under a trace or a picture

network_overlay = Mostrar el mapa
network_overlay_marks = Mostrar las marcas
network_layout = Disposición
network_level = Nivel
network_width = Amplitud
network_window_reset = Restablecer

## The author: what it predicts

network_outputs = Las puntuaciones de la red
network_outputs_hint = Su archivo no les da nombre.
network_labels = Sus nombres, en orden
network_output_name = La salida de la red que las contiene
network_link = Qué las convierte en predicciones
network_link_choice = { $link ->
   *[sigmoid] Sigmoide: cada una es un sí o un no
    [softmax] Softmax: una clase entre todas
    [none] Nada: ya son las predicciones
}

## The author: handing over

network_hand_over_about = Un solo archivo que funciona sin conexión. Pruébelo aquí: elija un registro cuyo resultado conozca.
network_hand_over_contents = { $hasCohort ->
    [yes] Los pesos de la red, la ficha y una autocomprobación. Con suficientes casos de referencia, también cifras que los resumen y puntuaciones ficticias parecidas a las suyas. No contiene ningún registro.
   *[no] Los pesos de la red, la ficha y una autocomprobación. No contiene ningún registro.
}
network_no_disclosures = No contiene ningún registro ni nada de su cabecera.
network_no_predictions = Sin comprobar, así que un error en la preparación pasaría inadvertido. Añada al CSV de la cohorte lo que predice su propio código, en una columna llamada «prediction».
network_no_card = Sin ficha del modelo, solo abrirá entradas ya preparadas, en .npy.
network_no_cohort = Sin cohorte de referencia, no tendrá grupo de comparación ni podrá avisar de registros inusuales.
