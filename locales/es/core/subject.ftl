subject_title = Qué se predice
subject_sentence = Se analiza este resultado del modelo en { patients }: { $predicted }.
subject_outcomes = Los desenlaces proceden de { $columns }.
subject_outcomes_with_gaps = Los desenlaces proceden de { $columns }, y se desconocen en { $unknown }.
subject_left_out = La cohorte de referencia excluye lo que no se puede usar: { $rows }. El detalle está en la vista Paciente.
subject_outcomes_unread = No se pudieron leer los desenlaces. La página explica por qué.
