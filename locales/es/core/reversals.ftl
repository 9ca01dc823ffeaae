reversals_title = Sentido esperado
reversals_none_expected = La ficha del modelo no indica un sentido esperado para ninguna variable que varíe aquí.
reversals_summary = El sentido esperado se cumple en { $following } de { $count } { $count ->
    [one] variable que lo tiene
   *[other] variables que lo tienen
}, según la dependencia parcial en { $sample }.
reversals_warning = Contra el sentido esperado: cuando { $feature } pasa de { $from } a { $to }, la media { of_the_noun } cambia en { $change }.
