reliance_title = Importancia SHAP
reliance_chart = Importancia
reliance_chart_title = Media del valor SHAP absoluto
reliance_axis = Magnitud media del efecto, en { $margin }, para { $sample }
reliance_method = { $is_exact ->
    [yes] Valores exactos por { $method }.
   *[no] Estimaciones por { $method }.
}
reliance_compared = Cada paciente se compara con una muestra de { $count }. Otra muestra podría cambiar las barras y su orden.
reliance_leak = Posible fuga de información: { $feature } hace el { $share } del trabajo del modelo.
reliance_leak_with_auroc = Posible fuga de información: { $feature } hace el { $share } del trabajo del modelo y, sin otras variables, da un AUROC de { $auroc }.
reliance_leak_advice = Compruebe que se conoce antes del desenlace y que no es consecuencia de él.

beeswarm_chart = Enjambre
beeswarm_title = Efecto de cada variable en cada paciente
beeswarm_summary = Un punto por paciente y variable. Los efectos van de { $low } a { $high }.
beeswarm_axis = Valor SHAP de cada paciente, en { $margin }
beeswarm_caption = Cada punto es el valor SHAP de un paciente, para { $sample }. En las variables numéricas, el tono indica la posición del valor, y cada categoría tiene su propia fila. { $is_all ->
    [yes] Las variables se ordenan por la media del valor absoluto.
   *[no] De { $count } variables, estas son las { $drawn } con mayor media del valor absoluto.
}
beeswarm_row = { $feature }: { $category }
beeswarm_others = otras
beeswarm_category = Tiene la categoría de la fila
beeswarm_shade = Valor
beeswarm_low = Percentil 5
beeswarm_median = Mediana
beeswarm_high = Percentil 95
