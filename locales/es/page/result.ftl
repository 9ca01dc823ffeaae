## The headline

result_title = Resultado
result_typed = Valores escritos
result_edited = editado
result_stale = No vigente: actualizando…
result_no_patient = Elija la historia de un paciente o escriba sus valores en el formulario.
result_withheld = Sin resultado hasta corregir el problema de abajo.
result_this_patient = Este paciente
result_reasons = Motivos principales
result_reasons_estimated = Motivos (estimados)
result_against_average = frente a la media
result_against_reference = frente a la referencia
result_reasons_absent = No se calcularon los motivos. La sección siguiente explica por qué.
result_reasons_need_cohort = Este modelo necesita una cohorte de referencia para dar sus motivos.
result_compared_with = Comparado con { $group }
result_in_words = En palabras
result_cautions = { $count ->
    [one] Revise esto
   *[other] Revise estos { $count } avisos
}
result_from_cohort = Este paciente es de la cohorte de referencia.
result_back_to_cohort = Volver a la cohorte
result_leave_cohort = Cerrar este paciente
result_filters_lost = Este paciente vuelve a compararse con toda la cohorte, porque no se puede formar el grupo filtrado. { $reason }
result_edit_unused = Se escribió «{ $text }» en { $feature }, pero no se usa: el formulario ya no tiene esa medida.
result_outputs = Ver los motivos de
result_other_outputs = Otros resultados
result_outputs_count = { $count } en total
result_horizon = Riesgo en
result_no_baseline = Para obtener un riesgo, estime el riesgo basal en la vista Cohorte, con una cohorte que tenga desenlaces y tiempos.

class_which = ¿Qué clase del modelo es el desenlace?
class_which_named = ¿Qué clase del modelo es «{ $outcome }»?
class_until = Hasta que lo indique, los resultados llevan solo el nombre de la clase, y no hay hoja para el paciente ni entrega.
class_chosen = El desenlace es la clase «{ $label }». Guarde la ficha del modelo para conservarlo.
class_change = Cambiar la clase

## Who is on screen

patient_new = Nuevo paciente
patient_none = Aún sin paciente
picker_label = Paciente
picker_previous = Anterior
picker_next = Siguiente
picker_count = { $patients } en este archivo
picker_save_all = Guardar todos en CSV
date_label = Valores hasta
date_hint = El último valor de cada medida, hasta { $date } inclusive
date_typed = Lo que usted escribió sustituye al valor del registro, sea cual sea la fecha que elija: { $values }.

## A kept scenario, after one of the values that it started from has changed

scenario_was = { $label } era { $value }
scenario_was_unmeasured = { $label } estaba sin medir
scenario_set_aside = Se ha apartado un escenario conservado: se creó cuando { $values }. No figura en la nota ni en la hoja para el paciente, y vuelve si se restablece el valor.
scenario_forget = Descartarlo

## Keeping a record

keep_title = Dejar constancia
keep_note = Copiar como nota
keep_report = Guardar informe
keep_json = Guardar como JSON
keep_handout = Preparar la hoja para el paciente
keep_copied = Copiado.
keep_select = Seleccione esto para copiarlo.
keep_unsaved = { $count ->
    [one] Lo escrito o conservado para un paciente: valores, respuestas o escenarios
   *[other] Lo escrito o conservado para { $count } pacientes: valores, respuestas o escenarios
}
keep_unsaved_named = Lo escrito o conservado para { $names }: valores, respuestas o escenarios
keep_save_first = Guardar el resultado
saved_title = Comparado con lo guardado
saved_differences = Qué difiere
saved_findings = Avisos en el momento de guardarlo

## The clinician's choices for the handout

prepare_title = Qué incluye
prepare_name = Nombre del paciente (opcional)
prepare_date = Fecha (opcional)
prepare_group = El grupo de comparación
prepare_reasons = Los motivos
prepare_questions = Preguntas y espacio para un plan
prepare_scenarios = Hasta dos escenarios
prepare_no_scenarios = Conserve un escenario en «¿Y si…?» para poder elegirlo aquí.
prepare_scenario = Escenario { $number }
prepare_print = Imprimir
prepare_withheld = No hay hoja para el paciente mientras su resultado esté retenido.
prepare_handout = Hoja para el paciente
