## A FHIR file that is refused

fhir_in_xml = Esto es FHIR en XML. Exporte el registro como JSON.
fhir_needs_codes = Un Bundle de FHIR se lee por sus códigos. Añada una ficha del modelo con el código LOINC de cada variable.
fhir_no_patient = Este Bundle de FHIR no contiene ningún paciente.
fhir_one_resource = Esto es un solo recurso FHIR. Exporte el registro del paciente como Bundle.
fhir_not_a_resource = Parte de este archivo no es un recurso FHIR. Exporte el registro del paciente como Bundle.
fhir_too_deep = Este archivo tiene más de { $depth } niveles de Bundle anidados. Exporte el registro como uno solo.
fhir_one_page = Este Bundle es una página de varias, así que pueden faltar los últimos valores. Exporte el registro completo o reúna todas sus páginas en un archivo.
fhir_unknown_type = Una entrada tiene el resourceType { $kind }, que no es de FHIR. Corríjalo o exporte de nuevo el registro.
fhir_shared_id = Dos pacientes distintos de este Bundle tienen el mismo id. Exporte cada paciente por separado.
fhir_no_subject = Una entrada de este Bundle no indica a qué paciente se refiere. Exporte cada paciente por separado.
fhir_in_resource = { $has_id ->
    [yes] En el recurso { $kind } { $id }: { $reason }
   *[no] En el recurso { $kind } sin id: { $reason }
}

## Findings

fhir_no_date_for_age = No se puede calcular la edad: el registro no tiene ninguna entrada con fecha. Elija hasta qué fecha leer.
fhir_before_birth = No se puede calcular la edad: la fecha es anterior al nacimiento. Elija hasta qué fecha leer.
fhir_unreadable_birth_date = No se puede calcular la edad: el birthDate { $text } no es una fecha. Escriba la edad a mano.
fhir_coarse_birth_date = Con el birthDate { $text } no se puede calcular la edad en la unidad del modelo. Escríbala a mano.
fhir_partial_birth_date = El birthDate solo indica { $text }, así que el paciente puede tener un año menos.
fhir_uncoded_conditions = Se leyó como «no», pero algunos diagnósticos del paciente usan una codificación que la ficha del modelo no cubre: { $names }. Compruebe que no está entre ellos.
fhir_declined = No se muestra el resultado, como usted eligió.

## What is in doubt

fhir_modifier_extension = Una entrada tiene una marca adicional que puede cambiar su significado (modifierExtension { $name }).
fhir_implicit_rules = Una entrada se escribió con reglas especiales que pueden cambiar su significado (implicitRules { $url }).
fhir_subsetted = Faltan partes de una entrada: está marcada como parcial o con datos suprimidos.
fhir_unordered_versions = Una entrada tiene versiones con distintos estados, y nada indica cuál es la más reciente.
fhir_withdrawn_report = Una entrada pertenece a un informe o panel cancelado o registrado por error.
fhir_no_system = Una entrada tiene el código { $code }, pero no indica de qué sistema de codificación.
fhir_unknown_system = Una entrada tiene el código { $code } de un sistema desconocido, { $system }.
fhir_unreadable_time = La fecha de una entrada, { $text }, no es válida.
fhir_status = El último resultado tiene el estado { $status }.
fhir_specimen = El último resultado de LOINC { $loinc } procede de una muestra ({ $specimen }) que puede no ser la del modelo.
fhir_specimen_status = El último resultado procede de una muestra con el estado { $status }.
fhir_note = El último resultado tiene la nota { $text }.
fhir_absent_with_value = El último resultado tiene un valor, pero también un motivo para no tenerlo (dataAbsentReason).
fhir_no_unit = El último resultado no tiene unidad, y su código, LOINC { $loinc }, suele ir en una unidad distinta de la del modelo.
fhir_value_type = El último resultado no es un solo número ni una categoría (es de tipo { $element }). Escriba el valor a mano o excluya la entrada.
fhir_undated = Un resultado de LOINC { $loinc } no tiene fecha y difiere de los que sí la tienen.
fhir_condition_status = El diagnóstico { $code } tiene el estado { $status }.
fhir_active_after_abatement = El diagnóstico { $code } figura como activo, pero tiene fecha de resolución.
fhir_icd_edition = El diagnóstico { $code } coincide con un código de la ficha del modelo que significa cosas distintas en la CIE-9 y en la CIE-10.
fhir_died = El paciente ha fallecido. Fecha de defunción: { $date }.
fhir_deceased = El paciente consta como fallecido.
fhir_inactive = El registro del paciente figura como inactivo: puede estar desactualizado o haberse creado por error.
fhir_replaced = El registro del paciente se sustituyó por otro, que no está en este archivo.
fhir_two_sexes = El género del paciente consta como { $gender }, y su sexo como { $sex }.
fhir_subject = Algunas entradas se refieren a { $subject }, que no se puede identificar con el único paciente del archivo.
fhir_failed_request = El registro puede estar incompleto: una solicitud falló con { $status }.
fhir_server_error = El registro puede estar incompleto: el servidor notificó un error, { $text } (OperationOutcome).
fhir_fewer_than_total = El registro puede estar incompleto: una búsqueda encontró { $total } { $total ->
    [one] resultado
   *[other] resultados
}, y esta página contiene { $entries }.

## Questions and their choices

fhir_ask_as_it_is = ¿Se puede usar tal cual?
fhir_ask_without_time = ¿Usar la entrada sin su fecha?
fhir_choice_use = Usar
fhir_choice_do_not_use = No usar
fhir_choice_skip = Excluir

fhir_ask_latest = ¿Es el más reciente?
fhir_ask_unit = ¿Está en la unidad del modelo?
fhir_choice_yes_use = Sí, usarlo
fhir_choice_no_skip = No, excluirlo

fhir_ask_present = ¿Cuenta como presente?

fhir_ask_look_back = ¿Mostrar un resultado de todos modos, para revisar un caso pasado?
fhir_choice_give = Mostrar el resultado
fhir_choice_withhold = No mostrarlo

fhir_ask_sex = ¿A cuál se refiere el modelo?
fhir_choice_sex = Sexo
fhir_choice_gender = Género

fhir_ask_subject = ¿Son de ese paciente?
fhir_choice_someone_else = No, de otra persona

fhir_ask_all_the_same = ¿Usarlo de todos modos?
fhir_choice_use_record = Usarlo
fhir_choice_withhold_result = No mostrar el resultado

## Specimens

fhir_urine = orina
fhir_cerebrospinal_fluid = líquido cefalorraquídeo
fhir_pleural_fluid = líquido pleural
fhir_peritoneal_fluid = líquido peritoneal
fhir_dialysis_fluid = líquido de diálisis
fhir_stool = heces
fhir_saliva = saliva
fhir_body_fluid = líquido corporal
fhir_venous_blood = sangre venosa
