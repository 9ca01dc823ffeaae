## What a word in a cohort's column of outcomes means

outcome_question = En la columna de desenlace { $column }, ¿qué significa { $word }?
outcome_question_of_empty = En la columna de desenlace { $column }, ¿qué significa una celda vacía?
outcome_choice_class = La clase { $class } del modelo
outcome_choice_labelled_class = La clase { $class } del modelo ({ $label })
outcome_choice_event = El evento ocurrió
outcome_choice_no_event = No ocurrió, o hubo censura
outcome_choice_unknown = No se sabe
outcome_wrong_meaning = { $meaning } no es un significado posible de un desenlace. Las opciones son { $choices }.

## Why outcomes cannot be read

outcome_cell_place = { $row }, columna { $column }
outcome_not_a_class = { $place }: { $word } no es una de las clases del modelo: { $classes }.
outcome_not_a_flag = { $place }: { $word } no es { $has_column ->
    [yes] 1, 0, sí ni no
   *[no] 0 ni 1
}.
outcome_subject = { $has_column ->
    [yes] Los desenlaces de la columna { $column }
   *[no] Los desenlaces
}
outcome_same_but_for_empty = { outcome_subject } son todos iguales salvo por las celdas vacías, que podrían ser el otro desenlace.
outcome_ambiguous = { outcome_subject } se pueden leer de más de una forma.
outcome_too_many_words = Tiene demasiados valores distintos para ser una columna de desenlaces.
outcome_say_meaning = Indique el significado de { $words } en la vista Cohorte, en outcome.values de la ficha o en la opción outcomeValues. Las opciones son { $choices }.

outcome_needs_times = Los desenlaces de un modelo de supervivencia necesitan también una columna de tiempos.
outcome_negative_time = { $row } tiene un tiempo negativo, { $time }. Indique el tiempo hasta el desenlace o hasta el último seguimiento, o déjelo en blanco.
