## Los archivos de historias, textos y ADN

items_record_hint = { $kind ->
   *[visits] Una tabla de paciente, fecha y código, o FHIR
    [text] Un archivo de texto o una tabla de textos
    [sequence] FASTA o una tabla de secuencias
}
items_cohort_hint = Opcional: lo mismo de muchos pacientes, con desenlaces
items_card_hint = Su vocabulario y cómo se prepara su entrada
items_vocabulary = Vocabulario
items_vocabulary_hint = { $kind ->
    [visits] Si faltan en la ficha: los códigos o su árbol
   *[other] Si falta en la ficha: vocab.txt o tokenizer.json
}
items_cohort_absent = Elija arriba un archivo con muchos pacientes como cohorte de referencia. Con sus desenlaces, también verá si la red funciona bien.
items_hand_over_about = Un solo archivo que funciona sin conexión. Pruébelo aquí: elija una historia cuyo resultado conozca.
items_hand_over_contents = { $hasCohort ->
    [yes] Los pesos de la red, la ficha con su vocabulario y una autocomprobación. Con suficientes casos de referencia, también cifras que los resumen y puntuaciones ficticias parecidas a las suyas. No contiene la historia de ningún paciente.
   *[no] Los pesos de la red, la ficha con su vocabulario y una autocomprobación. No contiene la historia de ningún paciente.
}
items_no_disclosures = No contiene la historia de ningún paciente.
items_no_cohort = Sin cohorte de referencia, no tendrá grupo de comparación ni podrá avisar de historias inusuales.

## Muchos pacientes y muchas etiquetas

finder_label = Buscar un paciente
finder_count = Resultados: { $count }.
outputs_find = Buscar por nombre o código
outputs_found = { $isAll ->
    [yes] Resultados: { $count }.
   *[no] Los { $listed } más altos de { $count }.
}

## ¿Y si la historia fuera otra?

history_invitation = Quite, mueva o añada un código para ver el efecto.
history_undo = Deshacer
history_visit = Visita
history_remove = Quitar
history_remove_all = Quitar los { $count }
history_move_to = Mover a…
history_move_code = Mover a otra visita: { $code }
history_move = Mover
history_add = Añadir un código
history_search = Su código o su nombre
history_unlisted = { $count } más. Siga escribiendo para acotarlos.
history_no_match = El modelo no conoce ese código, o esta visita ya lo tiene.

## El ejemplo

example_visits = Insuficiencia cardíaca según diagnósticos
example_visits_about = Una red que lee una historia de visitas
example_visits_credit = { example_caution } También lo son sus casos de referencia y la regla que aprendió la red. Los títulos de los códigos son de la ICD-10-CM (Centro Nacional de Estadísticas de Salud de EE. UU.).
