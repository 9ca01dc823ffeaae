## The author's three steps

step_all = Pasos del autor
step_number = { $number }
step_outcome = ¿Qué predice?
step_inputs = Revisar las variables
step_hand_over = Comprobar y entregar
step_to_confirm = { $count } por confirmar
step_questions = { $questions ->
    [one] { $questions } pregunta
   *[other] { $questions } preguntas
}
step_drafting = Preparando la ficha…
step_continue = Continuar
step_confirm = Confirmar y continuar
step_confirm_rest = Confirmar el resto y continuar
step_invitation = ¿Es suyo este modelo?
step_invitation_button = Describirlo en tres pasos

## What it predicts

outcome_about = { $hasCohort ->
    [yes] Lo que tiene borde discontinuo es una propuesta, basada en el modelo y la cohorte. Corrija lo que esté mal y confirme.
   *[no] Lo que tiene borde discontinuo es una propuesta. Abra arriba una cohorte de referencia y se completarán más datos.
}
outcome_which = El desenlace
outcome_share = { $share } de la cohorte
outcome_meaning = «{ $word }» significa «{ $meaning }».
outcome_other_class = El nombre y el texto de abajo se escribieron para «{ $class }». Revíselos, y también si es bueno o malo.
outcome_no_class = Ninguna en particular
outcome_name = Su nombre
outcome_name_hint = Para el profesional y en palabras del paciente.
outcome_period = El plazo
outcome_period_hint = Déjelo en blanco si es un diagnóstico.
outcome_adverse = Bueno o malo
outcome_adverse_hint = Determina los colores y el sentido de las sugerencias.
outcome_thresholds = Umbrales
outcome_thresholds_hint = Opcional: dónde cambia una decisión.
outcome_rarer = Opciones menos habituales
outcome_rarer_hint = La vista del paciente, sus predicciones, un escalador

## The table of inputs

inputs_about = { $hasCohort ->
    [yes] Lo que tiene borde discontinuo es una propuesta, y no cambia ningún resultado hasta que la confirme. Abra una fila para ver más.
   *[no] Lo que tiene borde discontinuo es una propuesta, y no cambia ningún resultado hasta que la confirme. Una cohorte de referencia indicaría las unidades.
}
inputs_column = En el modelo
inputs_name = Nombre
inputs_unit = Unidad
inputs_values = Valores posibles
inputs_evidence = Indicios
inputs_state = Estado
inputs_of = { $title }: { $name }
inputs_code = { $code } = { $label }
inputs_name_categories = Nombrar sus categorías
inputs_unsure = Dudoso.
inputs_unknown = { $isUnnamed ->
    [yes] Sin reconocer: escriba su nombre.
   *[no] Sin reconocer.
}
inputs_blank = (en blanco)
inputs_confirm = Confirmar
inputs_confirm_one = Confirmar { $name }
inputs_confirmed = En la ficha
inputs_decline = Rechazar la propuesta para { $name }
inputs_restore = { $count ->
    [one] Recuperar la propuesta rechazada
   *[other] Recuperar las { $count } propuestas rechazadas
}
inputs_by_formula = Se calcula como { $formula }.
inputs_transformed = El modelo recibe su { transform_name }.
inputs_grouped = { $count ->
    [one] Un campo para una columna de ceros y unos.
   *[other] Un campo para { $count } columnas de ceros y unos.
}
inputs_old_unit = Sus rangos y códigos se indicaron para { $unit } y no se han convertido.
inputs_propose_again = Volver a proponerlos
inputs_stale = Una traducción no se usa, porque su original ha cambiado.
inputs_show_stale = Revisar la traducción
inputs_only_doubted = Solo las que hay que revisar ({ $count })
inputs_shown = { $count ->
    [0] Ninguna variable coincide.
   *[other] Filas { $first } a { $last } de { $count }
}
inputs_previous = Filas anteriores
inputs_next = Filas siguientes
offer_keep_apart = Mantener las columnas separadas
offer_dropped = Categoría de { $name } sin columna. Al cambiarle el nombre se crea el grupo.
offer_leave = Dejar como está
transform_name = { $transform ->
   *[log] logaritmo natural
    [log10] logaritmo en base 10
    [log2] logaritmo en base 2
    [log1p] logaritmo natural, tras sumar 1
    [sqrt] raíz cuadrada
}

## An open row

details_values = Sus valores
details_patient = Para el paciente
details_results = En un resultado
details_records = Lectura desde un registro
details_transform = El modelo recibe
details_as_entered = El valor tal como se escribe
details_transform_choice = Su { transform_name }
details_formula = Se calcula a partir de otras
details_formula_example = peso / (talla / 100)^2
details_add_code = Añadir un código
details_remove_code = Quitar el código { $category }
details_start_again = Reiniciar esta fila

## Groups of columns

group_columns = Agrupar columnas
group_find = Buscar una columna
group_which = ¿Qué columnas de ceros y unos son las categorías de una misma variable?
group_show_all = Mostrar también las demás columnas
group_name = Nombre del grupo
group_name_default = Lo que comparten sus nombres
group_dropped_hint = Si se omitió una categoría en el entrenamiento, póngale nombre: un paciente de esa categoría tiene 0 en todas las columnas.
group_make = Crear el grupo
group_undo = Deshacer el grupo
group_category_of = Categoría de { $column }
group_no_column = no tiene columna

## A data dictionary

dictionary_file = Diccionario de datos
dictionary_paste = Pegar un diccionario
dictionary_paste_hint = Celdas de una hoja de cálculo, con sus encabezados: una línea por variable, con su etiqueta, unidad o códigos.
dictionary_use = Usar estas celdas
dictionary_other_names = El diccionario dice: { $names }.
dictionary_use_names = Usar sus términos
dictionary_other_unit = El diccionario da otra unidad, { $unit }.
dictionary_renames = Sus términos difieren de los de la ficha en { $count } variables.
dictionary_use_all_names = Usar sus términos en todas
dictionary_pasted_name = Celdas pegadas
dictionary_in_use = La tabla se basa en { $name }: { $summary }.

## Rules across fields

rules_title = Reglas entre campos
rules_about = Si los valores de un paciente incumplen una, no hay resultado y se explica por qué.
rules_add = Añadir una regla
rules_left = El valor de
rules_relation = debe ser
rules_right = el de
rules_above = mayor que
rules_at_least = mayor o igual que
rules_below = menor que
rules_at_most = menor o igual que
rules_use = Usar esta regla
rules_hint = Después puede reescribirla como cualquier condición sobre las variables.
rules_rule = Regla { $number }
rules_message = Qué decir si se incumple
rules_remove = Quitar la regla { $number }
