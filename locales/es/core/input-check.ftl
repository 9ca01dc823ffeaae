check_model_unchosen = No hay resultado hasta que se elija uno de los modelos del archivo.
check_trees_unchosen = El entrenamiento tuvo parada temprana, así que elija qué árboles usar: los mejores (best) o todos (all). Un programa lo elige con trees o --trees.

## Gaps

check_blank = El registro está en blanco: todas las columnas que usa el modelo están vacías. Complete sus valores.
check_too_many_gaps = Datos ausentes: { $missing } de { $count }. Complete más valores.
check_more_gaps_than_usual = Datos ausentes: { $missing } de { $count }. A los pacientes de la cohorte rara vez { $usual ->
    [0] les falta alguno
    [one] les falta más de { $usual }
   *[other] les faltan más de { $usual }
}. Complete más valores.
check_gap_by_model_file = Falta el valor, y nada en el archivo del modelo indica que faltara en algún paciente del entrenamiento, así que el modelo no aprendió qué significa su ausencia. Complételo.
check_gap_by_card = Falta el valor, y según la ficha casi nunca faltó en el entrenamiento, así que el modelo no aprendió qué significa su ausencia. Complételo.
check_gap_by_one_hot = Falta el valor, y ninguna de sus columnas one-hot es para un dato ausente, así que el modelo no aprendió qué significa su ausencia. Complételo.
check_gap_by_cohort = Falta el valor, y casi nunca falta en la cohorte, así que el modelo no aprendió qué significa su ausencia. Complételo.
check_gap_read_as_zero = Falta el valor, y este modelo lo lee como 0.

## A value that was typed

check_typed_ambiguous = Es ambiguo: el separador puede ser de decimales o de miles. Escriba { $whole } o { $decimal }.
check_typed_unit = El modelo no indica qué unidad usa, así que no se puede convertir desde { $unit }. Escriba solo el número, en la unidad con que se creó el modelo.

## Markers, such as -999

check_marker = { $marker } suele usarse para un valor sin medir. ¿Es el caso aquí?
check_marker_is_gap = Sí, { $marker } significa sin medir
check_marker_is_number = No, dar { $marker } al modelo como número

## Unlikely values

check_absurd = { $amount } queda muy lejos de los valores para los que se creó este modelo.
check_absurd_beside_span = { $amount } queda muy lejos de los valores para los que se creó este modelo, que en su mayoría van de { $low } a { $high }.
check_absurd_advice = Corríjalo o confirme que es correcto.
check_absurd_scaler_advice = Si es un valor corriente, falta el escalador del modelo. Si no, corríjalo o confírmelo.
check_absurd_confirm = { $value } es correcto
check_wrong_unit = { $amount } queda lejos de cualquier valor habitual, y probablemente está en otra unidad.
check_right_unit = Si es correcto, escriba { $unit } tras el valor.
check_swapped = La presión sistólica, { $systolic }, es menor que la diastólica, { $diastolic }. Probablemente están intercambiadas. Corríjalas.
check_outside_cohort = { $is_invented ->
    [yes] { $amount } está fuera del rango habitual, de { $low } a { $high }.
   *[no] { $amount } está fuera del rango de la cohorte, de { $low } a { $high }.
}
check_outside_study = { $amount } está fuera del rango que abarcó el estudio del modelo, de { $low } a { $high }.
check_tied = El modelo usa los pacientes de entrenamiento más parecidos a este, y algunos empatan. El resultado depende de cuáles se cuenten, así que el programa del autor puede dar otro.
check_unlike_cohort = En conjunto, estos valores no se parecen a los de los pacientes de la cohorte, así que el resultado es menos seguro.

## Another scale

check_unscaled = Probablemente falta un escalador: este modelo parece entrenado con valores escalados, cercanos a 0, y estos están en otra escala ({ $name } es { $value }). Añada el archivo del escalador o indique sus medias y desviaciones en la ficha del modelo.
check_scaled_already = Estos valores parecen ya escalados ({ $name } es { $value }), pero este modelo los recibe en su escala original. Indique los valores tal como se midieron.
check_column_off_scale = Probablemente falta un escalador o difiere una unidad: { $name } ronda { $value } en estos pacientes, y este modelo se creó para valores de aproximadamente { $low } a { $high }. Revise su unidad. Si es correcta, añada el archivo del escalador o indique sus medias y desviaciones en la ficha del modelo.
check_scale_confirm = Sé que se entrenó con valores como estos

## Categories that the model's file leaves in doubt

check_unnamed_code = En el archivo del modelo no aparece ninguna categoría con el código { $cell }, solo códigos de 0 a { $highest }. Corríjalo o confirme que apareció en el entrenamiento.
check_unnamed_label = El archivo del modelo no nombra la etiqueta { $cell }, y la trataría como cualquiera que nunca vio.
check_known_labels = Parece conocer { $labels }.
check_unnamed_label_advice = Corríjala o confirme que así se escribía en los datos de entrenamiento.
check_category_confirm = { $cell } era una categoría en el entrenamiento
check_likely_category = { $cell } no está entre las etiquetas que nombra el archivo del modelo, así que cuenta como «cualquier otra». Revise cómo está escrita.
check_codes = Los códigos de { $features } parecen empezar en 1, como en R, pero el modelo numera sus categorías desde 0. ¿Dónde empiezan los códigos de este archivo?
check_places = El archivo del modelo ha perdido las etiquetas de { $feature } y solo conoce sus posiciones: 1 para la primera, aunque se llamara 0. ¿Este archivo da posiciones?
check_places_confirm = Sí, son posiciones, desde 1
check_codes_from_one = En 1: restar 1 a cada uno
check_codes_from_zero = Donde empezaban en el entrenamiento
check_label_owner = El archivo del modelo tiene las etiquetas de categoría { $labels } sin su columna. Parecen ser de { $owner }, pero también encajan con { $rival }. Si son de esta última, vuelva a entrenar el modelo con cada columna categórica como categoría no ordenada de pandas.
check_label_owner_confirm = Son las etiquetas de { $owner }
