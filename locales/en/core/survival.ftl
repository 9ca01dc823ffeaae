survival_chart = { $predicted } over time
survival_summary = This patient's { noun } reaches { $figure } by { $time }.
survival_point = { $name }, by { $time }: { $figure }
survival_by = By
survival_patient = This patient
survival_group = Comparison group
survival_time = time
