survival_chart = { $predicted } a lo largo del tiempo
survival_summary = { noun_article_first } { noun } de este paciente llega a { $figure } al cabo de { $time }.
survival_point = { $name }, al cabo de { $time }: { $figure }
survival_by = Plazo
survival_patient = Este paciente
survival_group = Grupo de comparación
survival_time = tiempo
