## The file inputs

files_title = Archivos
files_model = Modelo
files_record = Historia del paciente
files_record_hint = CSV, xlsx, JSON o un Bundle de FHIR
files_any_record_hint = CSV, xlsx, JSON o FHIR; un ECG o una imagen
files_cohort = Cohorte de referencia
files_cohort_hint = Opcional: pacientes con los que comparar
files_card = Ficha del modelo
files_card_hint = Opcional: nombres claros, unidades, rangos
files_choose = Elegir archivo
files_remove = Quitar { $name }
files_opening = Abriendo { $name }…
files_waiting = A la espera de un modelo
files_not_in_use = Sin usar
files_unused = { $name } no se está usando. { $reason }
files_not_opened = { $name } no se abrió. { $reason }
files_none_opened = { $name } no se abrieron. { $reason }
files_and_more = { $name } y { $count } más
files_still_open = El archivo anterior, { $name }, sigue abierto.
files_was_closed = El archivo anterior, { $name }, se ha cerrado.
files_same_kind = Otro de los archivos arrastrados es del mismo tipo. Elíjalos de uno en uno.
files_page_damaged = Esta copia de la página está dañada, así que no se muestra ningún resultado. Obtenga una nueva.

equation_paste = O pegar una ecuación publicada
equation_edit = Editar la ecuación
equation_label = Ecuación
equation_hint = Una instrucción por línea, como en R, con punto decimal. Enumere las etiquetas de una categoría tras dos puntos. La última línea es la predicción: llámela risk si es una probabilidad.
equation_sample =
    sexo: mujer, hombre
    lp = -4.1 + 0.03*edad + 0.5*log(crea) + 0.4*(sexo == "hombre")
    risk = plogis(lp)
equation_use = Usar esta ecuación
equation_name = Ecuación pegada

paste_title = Pegar desde una hoja de cálculo
paste_hint = Celdas con sus encabezados, o una medida por línea
paste_use = Usar estas celdas
paste_name = Celdas pegadas

## Questions about a file

question_of_file = { $name }: { $question }
question_answered = Usted respondió: { $answers }
question_again = Volver a preguntar

## A column that holds a measure under another name

match_title = ¿Hay alguna medida en el archivo con otro nombre?
match_column_for = Columna para { $label }
match_choose = Elija una columna
match_submit = Asignar
match_pair = { $column } es { $feature }
match_made = Asignado a mano: { $matches }.
match_made_in = { $name } conserva sus asignaciones: { $matches }.
match_undo = Deshacer asignaciones
match_undo_cohort = Deshacer en la cohorte

## A model that knows its inputs only by position

order_title = Confirme el orden de las columnas
order_why = Este modelo no tiene nombres de variables, así que solo conoce sus { $features } variables por su posición. Un orden incorrecto da un resultado erróneo sin que nada lo indique. Compare esta lista con el orden usado en el entrenamiento.
order_count = El archivo tiene { $count } { $count ->
    [one] columna
   *[other] columnas
}.
order_not_saved = En este resultado guardado no consta el orden para este modelo: elija cada columna.
order_input = Variable { $place }
order_confirm = Confirmar este orden
order_confirmed = Las columnas están en el orden que usted confirmó.
order_change = Cambiar el orden

## Choosing among a file's models or trees

pick_model = Este archivo contiene varios modelos. El que se usará:
pick_lambda = Este archivo contiene un modelo por cada grado de penalización. El lambda que eligieron sus autores:
pick_none = Elija…
trees_which = El entrenamiento tuvo parada temprana. ¿Qué árboles usa el autor del modelo? R y la interfaz de scikit-learn se detienen en la mejor ronda. Booster.predict, de Python, los usa todos.
trees_using_best = El entrenamiento tuvo parada temprana. Se usan los primeros { $best } de { $all } árboles, hasta la mejor ronda, como hacen R y la interfaz de scikit-learn.
trees_using_all = El entrenamiento tuvo parada temprana. Se usan los { $all } árboles, como hace Booster.predict, de Python.
trees_use_best = { $best ->
    [one] Usar el mejor árbol
   *[other] Usar los { $best } mejores árboles
}
trees_use_all = Usar los { $all } árboles

## The examples

example_caution = Este ejemplo no es una herramienta clínica validada, y su paciente es ficticio.
example_support2 = Mortalidad a seis meses
example_support2_about = Categorías y pruebas ausentes
example_support2_credit = { example_caution } Datos: SUPPORT2 (Knaus et al., Ann Intern Med 1995;122:191-203), de hbiostat.org/data, por cortesía del Departamento de Bioestadística de la Universidad Vanderbilt.
example_coronary = Riesgo coronario
example_coronary_about = Factores modificables
example_coronary_credit = { example_caution } También lo es su grupo de referencia. Datos: Framingham Heart Study, de la colección SurvSet.
example_cardiovascular = Infarto o ictus
example_cardiovascular_about = Una ecuación publicada
example_cardiovascular_credit = { example_caution } Las Pooled Cohort Equations proceden de Goff et al., J Am Coll Cardiol 2014;63:2935-59.
example_ecg = Eje en un ECG
example_ecg_about = Una red que lee doce derivaciones
example_ecg_credit = { example_caution } También lo son sus casos de referencia. Datos: Lobachevsky University Electrocardiography Database (Kalyakulina et al. 2020), de PhysioNet, con licencia ODC-By.
example_pneumonia = Neumonía en una radiografía
example_pneumonia_about = Una red que lee una imagen
example_pneumonia_credit = { example_caution } También lo son sus casos de referencia. Datos: PneumoniaMNIST (Yang et al. 2023; Kermany et al. 2018), con licencia CC BY 4.0.
example_relapse = Recaída del cáncer de mama
example_relapse_about = Un modelo de supervivencia
example_relapse_credit = { example_caution } También lo es su grupo de referencia. Datos: banco de tumores de Róterdam y German Breast Cancer Study Group (Royston y Altman, BMC Med Res Methodol 2013;13:33).
