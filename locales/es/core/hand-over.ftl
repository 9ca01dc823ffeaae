## What a hand-over page would hold of single patients

disclosure_stored_rows = filas de pacientes reales: los vectores de soporte o los vecinos más cercanos del modelo
disclosure_donor_rows = filas de pacientes reales, con las que el modelo imputa los datos ausentes: sus valores de { $names }
disclosure_quantiles = valores de { $names } de pacientes reales, con cada columna ordenada por separado, en una transformación por cuantiles
disclosure_mean_outcomes = el desenlace medio en cada categoría de { $names }, por pocos pacientes que tuviera
disclosure_identifiers = lo que parecen identificadores de pacientes: las categorías de { $names }
disclosure_record_numbers = lo que parecen identificadores de pacientes: el nombre o los valores de { $names }
disclosure_identifying_text = lo que parece un número de historia clínica o la ruta de un archivo, en el texto de la ficha o en las notas del modelo
disclosure_small_leaves = hojas de árbol que llegan a basarse en solo { patients }, lo que puede revelar el desenlace de un paciente y sus valores aproximados
disclosure_light_leaves = hojas de árbol que pueden basarse en menos de diez pacientes: el archivo del modelo da sus pesos, y algunos son así de pequeños
disclosure_uncounted_leaves = hojas de árbol que pueden basarse en menos de diez pacientes: el archivo del modelo no dice cuántos hay en cada una
disclosure_small_counts = estadísticos del desenlace o de frecuencia que llegan a basarse en solo { patients }, para valores de { $names }
disclosure_small_bins = tramos de { $names } que pueden basarse en menos de diez pacientes, lo que puede revelar el desenlace de un paciente y sus valores aproximados
disclosure_calibration_steps = una curva de calibración isotónica, cuyos vértices son puntuaciones de pacientes individuales y cuyos escalones pueden basarse en menos de diez pacientes
disclosure_baseline_steps = una curva basal tan detallada que sus escalones pueden ser eventos de pacientes individuales
disclosure_rare_categories = categorías de { $names } presentes en menos de diez pacientes de la cohorte, con lo que el modelo aprendió de ellas
disclosure_rare_flags = lo que el modelo aprendió de { $names }, donde menos de diez pacientes de la cohorte difieren del resto
disclosure_infrequent_categories = los nombres de categorías de { $names } que pudieron darse en menos de diez pacientes
disclosure_extremes = los valores de entrenamiento más extremos de { $names }, en un escalador o un spline
disclosure_unexplained_scale = una escala de { $names } que puede revelar los valores de entrenamiento más extremos
disclosure_cohort_range = los valores mínimo y máximo de { $names } en la cohorte, como un rango de la ficha
disclosure_needs_consent = Esta página contendría información de pacientes individuales. Solo se crea si usted autoriza todo lo enumerado.

## How a cohort shows that a model is unfit

misfit_subject = { $has_output ->
    [yes] Para { $output }, el modelo
   *[no] El modelo
}
misfit_level = { misfit_subject } está muy mal calibrado en esta cohorte: su riesgo medio es { $predicted }, pero la proporción con el desenlace fue { $observed }.
misfit_amount = { misfit_subject } está muy mal calibrado en esta cohorte: su predicción media es { $predicted }, pero el desenlace medio es { $observed }.
misfit_spread = { misfit_subject } está muy mal calibrado en esta cohorte: sus predicciones altas son excesivamente altas, y las bajas, excesivamente bajas.
misfit_times = { misfit_subject } está muy mal calibrado en esta cohorte: sus tiempos son más del triple o menos de un tercio de lo que deberían.
misfit_reversed = { misfit_subject } ordena esta cohorte al revés, así que está muy mal calibrado: su concordancia es { $concordance }, cuando el azar da { $chance }.
misfit_no_ranking = { misfit_subject } da una puntuación que no ordena esta cohorte mejor que el azar: su concordancia es { $concordance }.
misfit_advice = Compruebe que no falta ningún escalador y que las unidades, la columna del desenlace y su clase son las del entrenamiento.
misfit_recalibrate = Si lo son, recalibre el modelo con esta cohorte: en la vista Cohorte, en «¿Funciona aquí?», o con bedside card --recalibrate.

## What stops a hand-over

obstacle_not_handed_over = El modelo no se entrega.
obstacle_trees_unchosen = El entrenamiento tuvo una parada temprana, y el archivo no indica si hay que usar los árboles hasta la mejor ronda ({ $best }) o todos ({ $all }). Elija antes de entregarlo: en la página, con la opción trees o con --trees.
synthetic_too_few = Un grupo sintético requiere una cohorte de al menos { patients }; si no, se les parecería demasiado.
synthetic_too_rare = Todos los valores de { $feature } son demasiado infrecuentes en esta cohorte para entregarlos. Use una cohorte mayor, o ninguna.
synthetic_no_result = Pacientes como los de esta cohorte no obtendrían resultado. { $reason }
synthetic_no_match = No se pudo crear un grupo ficticio que se parezca a esta cohorte sin copiar a ninguno de sus pacientes. Use una cohorte mayor, o ninguna.

## A hand-over page's facts label

label_consented = Con el consentimiento de su autor, esta página contiene { $holding }.
label_scale_confirmed = Este modelo parecía entrenado con valores en otra escala. Su autor confirmó que no fue así.
label_no_outcomes = La cohorte del autor no incluía desenlaces, así que con ella no se comprobó la calibración del modelo.
label_validation = En la cohorte del autor, de { patients }, con intervalos del 95%: { $figures }.
label_figure = { $name } { $value } ({ $low } a { $high })
label_no_ranking = No los ordenó mejor que el azar.
label_may_flatter = Si el modelo se entrenó con ellos, estas cifras son optimistas.
label_invented_group = El grupo de referencia es ficticio. Frente a la cohorte del autor, las barras de { $count } pacientes de prueba difirieron en { $usual } en promedio y en { $most } como máximo. Esto no es una garantía formal de privacidad.
label_self_test_passed = Al abrirse, esta página superó una autocomprobación de { $count } { $count ->
    [one] caso
   *[other] casos
}.
label_self_test_failed = Esta página no superó su autocomprobación: no da las respuestas que dio a su autor. No se muestra ningún resultado. Consiga una copia nueva.
