anchor_title = What settles it for this patient
anchor_not_reached = No short rule settles it, perhaps because this patient is near the threshold. This is the best one found.
anchor_coverage = In the cohort, { $coverage } of patients meet it.
anchor_error = The rule was right for { $precision } of new simulated patients who meet it ({ $interval }).
