scenarios_title = Escenarios conservados
scenario_change = { $feature } de { $from } a { $to }
scenario_unfit_goal = { $feature }: { $value } está fuera del rango normal y no es un objetivo, sea cual sea el resultado del modelo.
