tree_fidelity = Una versión simplificada de este modelo coincidió con él en el { $fidelity } de { $count } nuevos casos simulados ({ $interval }). Dar siempre la respuesta más frecuente alcanzaría el { $commonest }.
tree_fidelity_low = Aquí el modelo simplificado en que se basa esto { $is_often_wrong ->
    [yes] sigue mal al real
   *[no] apenas mejora a dar siempre la respuesta más frecuente
}, así que tómelo como una orientación.
tree_needs_threshold = Hace falta un umbral: el de la ficha del modelo, o casos de referencia de los que obtenerlo.

## ABELE

abele_question = ¿Qué tendría que verse distinto?
abele_method = ABELE
abele_needs_pair = Muestra casos generados a cada lado del umbral. Requiere un codificador y un decodificador del autor del modelo.
abele_only_recordings = El codificador y el decodificador solo se usan con señales e imágenes.
abele_no_network = Este archivo no es una red. Elija un archivo ONNX, con su .onnx.data si lo tiene.
abele_unfit_encoder = No es un codificador para este modelo. Debe tener una sola entrada, con la forma del modelo: { $shape }.
abele_unfit_decoder = No es un decodificador para este modelo. Debe recibir un solo código, y su primera salida debe tener la forma del modelo: { $shape }.
abele_unfit_code = El codificador y el decodificador no forman pareja: el decodificador recibe un código de { $count } números, y el codificador no da ninguno de esa longitud.
abele_long_code = Este decodificador recibe un código de { $count } números. El máximo es { $most }.
abele_disclosure = el codificador y el decodificador, con los que cualquiera puede generar casos como los de su entrenamiento, y quizá copias casi exactas de imágenes o señales de pacientes reales
abele_withheld = No se muestran ejemplos para este caso
abele_unlike = El codificador y el decodificador no logran copiarlo: su copia conserva el { $likeness } de su variación. Quizá sean para otra entrada, o esperen otra escala.
abele_other_side = El modelo sitúa la copia del decodificador al otro lado del umbral, así que la copia ha perdido algo que cuenta.
abele_unknown_spread = Abra al menos diez casos de referencia. Sin ellos, Bedside no sabe cuánto varían los códigos de este codificador.
abele_not_finite = El modelo no dio ningún número para algo que generó el decodificador.
abele_sentence = El menor cambio hallado que deja { noun_article } { noun } { rule_side } { $is_spread ->
    [yes] está muy repartido. Su mayor parte está aquí
   *[no] está sobre todo en esta región
}: { $region } ({ $share } del cambio).
abele_no_crossing = Nada de lo generado dejó { noun_article } { noun } { rule_side }.
abele_caution = Los casos generados no son de ningún paciente real, y pueden mostrar algo imposible en un cuerpo.
abele_gallery = Ejemplos generados
abele_copy_shelf = Este caso y su copia por el decodificador
abele_own_tile = Real; predicción { $figure }
abele_tile = Generado; predicción { $figure }
abele_shelf = { $is_same ->
    [yes] Generados, y aún { rule_side }
   *[no] Generados, pero { rule_side }
}
abele_map = { $is_contrast ->
    [yes] Qué cambia el resultado, según casos generados
   *[no] Qué puede variar, según casos generados
}
abele_map_guide = { $is_contrast ->
    [yes] Abajo se sombrea dónde difieren de este los casos generados más cercanos con el otro resultado.
   *[no] Abajo se sombrea dónde difieren de este los casos generados con el mismo resultado.
}
abele_map_key = Difiere en los casos generados
abele_map_column = Parte del cambio
abele_copy = La copia del decodificador conserva el { $likeness } de la variación de este caso, y el modelo la sitúa en el mismo lado.
abele_rough_copy = La copia del decodificador solo conserva el { $likeness } de la variación de este caso, así que a los ejemplos pueden faltarles detalles que cuentan.
abele_assumed_spread = Sin casos de referencia, se supone que los códigos del codificador siguen una distribución normal estándar.
