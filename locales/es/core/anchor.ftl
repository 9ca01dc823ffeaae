anchor_title = Lo que lo decide en este paciente
anchor_not_reached = Ninguna regla corta lo decide, quizá porque este paciente está cerca del umbral. Esta es la mejor que se encontró.
anchor_coverage = En la cohorte, la cumple el { $coverage } de los pacientes.
anchor_error = La regla acertó en { $precision } de los nuevos pacientes simulados que la cumplen ({ $interval }).
