## The author's own predictions

author_matches = Bedside coincide con las predicciones del autor en { patients }.
author_tied = { $count ->
    [one] Se excluye uno más, porque ese paciente
   *[other] Se excluyen { $count } más, porque cada uno
} se parece por igual a varios pacientes de entrenamiento, y el resultado depende de cuáles cuenten.
author_weak_match = Son muy pocas, o están demasiado redondeadas, para demostrar mucho.
author_differs = Bedside no coincide con las predicciones del autor en { $missed } de { patients }, así que no se muestra ningún resultado. La mayor diferencia es de { $gap }{ $is_probability ->
    [yes] { " " }puntos porcentuales
   *[no] { "" }
} ({ $patient }): Bedside da { $ours } y el autor, { $theirs }.
author_cohort_differs = Bedside no coincide con las predicciones del autor en la cohorte de referencia, así que tampoco se muestra este resultado.
author_case = caso { $number }

## The likely cause of a gap

author_cause_other_class = Las del autor son la probabilidad de la otra clase. Indique en la ficha del modelo qué clase es el desenlace.
author_cause_ties = Cada uno de ellos se parece por igual a varios pacientes de entrenamiento, y el resultado depende de cuáles cuenten. Aporte las predicciones del autor para más pacientes.
author_cause_gaps = Solo difieren los pacientes con algún dato ausente, así que probablemente falta un imputador. Añada su archivo.
author_cause_same_ranks = { $is_survival ->
    [yes] Ambos ordenan igual a los pacientes, así que las del autor probablemente son para otro tiempo o están en otra escala. Indique su horizonte en la ficha del modelo.
   *[no] Ambos ordenan igual a los pacientes, así que el código del autor probablemente recalibra la predicción o la da en otra escala.
}
author_cause_few = La mayoría de los pacientes coincide. Puede que los valores de los demás se redondearan después, o que el código del autor los recodificara o acotara.
author_cause_steps = Puede que falte un escalador u otro paso, que los pasos o las columnas estén en otro orden, o que difiera una unidad o un código. Las predicciones también podrían ser de otro modelo o de una validación cruzada.

## Their column, or the card's cases

author_column_found = La columna { $column } parece contener las predicciones del propio autor.
author_column_disowned = { $column } no es de este modelo
author_not_a_number = No se pueden leer las predicciones del autor en { $column }, así que no se muestra ningún resultado: { $cell } no es un número.
author_only_classes = Las predicciones del autor en { $column } son solo clases, que no permiten confirmar los números del modelo, así que no se muestra ningún resultado.
author_choose_another = Elija otra columna para ellas, o ninguna.
author_cases_unread = Los casos de la ficha del modelo no se pueden comparar con las predicciones del autor, así que no se muestra ningún resultado. { $reason }
author_case_not_a_number = La predicción { $cell } no es un número.
