rule_list_title = Lista de reglas
rule_list_heading = Como lista de reglas
rule_list_needs_trees = Una lista de reglas requiere un modelo de árboles en el que cada división use una sola variable.
rule_list_guide = Lea de arriba abajo: decide la primera regla que se cumple. La lista coincide con el modelo en el { $fidelity } de los pacientes reservados para probarla. Dar siempre la respuesta más frecuente coincidiría en el { $baseline }.
rule_list_if = Si se cumple todo esto
rule_list_then = { noun_article_first } { noun } es
rule_list_coverage = Pacientes que decide
rule_list_precision = Coincide con el modelo
rule_list_otherwise = En otro caso
rule_list_side = { $above ->
    [yes] { $threshold }{ "\u00A0" }o{ "\u00A0" }más
   *[no] menos{ "\u00A0" }de{ "\u00A0" }{ $threshold }
}
rule_list_method = Por inTrees.
rule_list_error = La lista coincide con el modelo en el { $fidelity } de los pacientes reservados para probarla.
