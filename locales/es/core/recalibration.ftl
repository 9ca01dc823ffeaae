## A card's recalibration, wherever its risks are shown

recalibration_brief = El riesgo original del modelo se ha recalibrado, según indica su ficha.
recalibration_brief_fitted = El riesgo original del modelo se ha recalibrado con una cohorte de { patients }.
recalibration_fitted = Los riesgos del modelo están recalibrados con una cohorte de { patients }, { $events } de ellos con el desenlace.
recalibration_by_horizon = Se contaron los desenlaces en un plazo de { $time }.
recalibration_line_odds = En log-odds, el intercepto es { $intercept } y la pendiente, { $slope }.
recalibration_line_hazard = En el logaritmo de la tasa de riesgo acumulada, el intercepto es { $intercept } y la pendiente, { $slope }.
recalibration_line_baseline = { $is_level ->
    [yes] El riesgo basal se estima de nuevo y los hazard ratios no cambian.
   *[no] El riesgo basal se estima de nuevo y los logaritmos de los hazard ratios se multiplican por una pendiente de { $slope }.
}
recalibration_line_level = La tasa de riesgo de cada paciente se multiplica por { $factor }.
recalibration_taken_as_exact = Los intervalos dan la recalibración por exacta.
recalibration_not_compared = Eso es antes de la recalibración.
recalibration_bars_before = La puntuación es la original del modelo. Después, la recalibración la convierte en el riesgo de cada extremo.
recalibration_ratios_before = Son los valores originales del modelo, antes de la recalibración.
recalibration_ratios_same = La recalibración no ha cambiado estos valores.
recalibration_ratios_powered = Son valores recalibrados: cada uno es el original del modelo elevado a { $slope }.
recalibration_may_be_own = Si la recalibración se ajustó con estos pacientes, sus riesgos concuerdan con ellos por fuerza.
recalibration_is_own = La recalibración parece haberse ajustado con estos pacientes, así que sus riesgos concuerdan con ellos por fuerza.
recalibration_see_held_out = Más abajo, «{ recalibration_title }» la evalúa en pacientes no usados en el ajuste.
recalibration_label_held_out = La recalibración se ajustó con ellos, así que estas cifras proceden de { $folds } particiones de validación.

## Why none is fitted

recalibration_needs_outcomes = Para recalibrar, indique qué columna de la cohorte contiene el desenlace.
recalibration_needs_probability = Solo se puede recalibrar una probabilidad, y este modelo no la da.
recalibration_needs_baseline = Este modelo no da ningún riesgo que recalibrar. Estime primero su riesgo basal.
recalibration_many_classes = La recalibración es para un desenlace frente a su ausencia. Este modelo multiclase o multietiqueta da { $count } probabilidades, que no se pueden corregir de una en una.
recalibration_times_need_horizon = Este modelo no dice a qué plazo se refiere su riesgo. Para recalibrarlo con desenlaces con tiempos, indique ese horizonte.
recalibration_few_events = { $is_timed ->
    [yes] Hay muy pocos eventos para recalibrar: hacen falta al menos { $fewest } pacientes con el desenlace durante el seguimiento.
   *[no] Hay muy pocos eventos para recalibrar: hacen falta al menos { $fewest } pacientes con el desenlace y { $fewest } sin él.
}
recalibration_short_follow_up = El seguimiento de esta cohorte llega hasta { $last } y no alcanza el horizonte, así que no puede dar el riesgo a ese plazo.
recalibration_one_risk = No se puede ajustar una pendiente, porque el modelo da el mismo riesgo a todos los pacientes. Ajuste solo el intercepto.
recalibration_separated = No se puede ajustar una pendiente, porque los riesgos del modelo separan a la perfección a quienes presentaron el desenlace de quienes no. Puede que se entrenara con estos pacientes. Use otros.
recalibration_reversed = El modelo no se recalibró, porque aquí su pendiente es { $slope }, que no es mayor que 0: ordena a estos pacientes al revés o no los ordena. Revise la columna y la clase del desenlace, y las unidades.
recalibration_no_fit = Ninguna recalibración se ajusta a estos pacientes: la verosimilitud no tiene máximo.
recalibration_unstable = La recalibración no se puede evaluar en pacientes no usados en el ajuste, porque al apartar a algunos ya no se puede ajustar. Deje el modelo como está o use una cohorte mayor.

## Why a card's is refused

card_recalibration = la ficha tiene una recalibración.
card_recalibration_slope = la pendiente de la recalibración debe ser mayor que 0.
card_recalibration_baseline = la curva basal de la recalibración necesita la escala "logHazard", tiempos crecientes y, para cada uno, una tasa de riesgo acumulada que nunca baje.
card_recalibration_needless_baseline = la recalibración tiene una curva basal, que solo sirve para un modelo de Cox sin estratos.
card_recalibration_needs_class = la recalibración es de las log-odds del desenlace, así que debe indicarse en outcome.class qué clase es el desenlace: { $classes }.
card_recalibration_other_model = la recalibración se ajustó para otro modelo, o para otro archivo de este. Quítela de la ficha y vuelva a recalibrar. Si el modelo es el mismo y solo se volvió a guardar, borre recalibration.fittedOn.model de la ficha.
card_recalibration_other_class = la recalibración se ajustó para la clase { $class }, que este modelo no predice.

## Judging it on a cohort

recalibration_title = ¿Se pueden corregir sus riesgos?
recalibration_hint = Recalibración con estos pacientes
recalibration_needs_horizon = La recalibración se evalúa con el riesgo a un horizonte. Elija uno y, si el modelo no tiene riesgo basal, estímelo antes.
recalibration_helps = Recalibrar ayuda
recalibration_leave = { $is_in_use ->
    [yes] Es mejor dejar el original como está
   *[no] Déjelo como está
}
recalibration_level_off = Los riesgos originales del modelo son demasiado { $is_high ->
    [yes] altos
   *[no] bajos
} para estos pacientes.
recalibration_slope_off = { $is_extreme ->
    [yes] Los riesgos originales del modelo están demasiado separados: exagera las diferencias entre pacientes.
   *[no] Los riesgos originales del modelo están demasiado juntos: subestima las diferencias entre pacientes.
}
recalibration_gains = { $is_sure ->
    [yes] Recalibrados, se acercan más a lo ocurrido en los pacientes no usados en el ajuste.
   *[no] Recalibrados, se acercan más a lo ocurrido en los pacientes no usados en el ajuste, aunque la mejora en la puntuación de Brier podría deberse al azar.
}
recalibration_slope_idle = No hay indicios de que su pendiente esté desviada, así que puede bastar con corregir el nivel.
recalibration_not_needed = Estos pacientes no demuestran que los riesgos originales del modelo se desvíen de forma relevante.
recalibration_no_gain = Pero esta recalibración no lo corrige en los pacientes no usados en el ajuste.
recalibration_no_before = El modelo no da un riesgo propio a este plazo, así que no hay con qué comparar.
recalibration_fit = La recalibración que se ofrece está ajustada con todos estos pacientes.
recalibration_level_only = Sus curvas no son múltiplos de una misma curva basal, así que solo se corrige su nivel.
recalibration_unsure = Menos de { $ample } pacientes presentaron el desenlace menos frecuente, así que el ajuste y la conclusión son inciertos.
recalibration_certainties = Una pendiente ajustada puede entonces juntar demasiado los demás riesgos, así que mire el gráfico.
recalibration_table = Calibración antes y después
recalibration_before = Antes
recalibration_after = Después, en validación
recalibration_before_column = Antes (intervalo del 95%)
recalibration_after_column = Después, en validación (intervalo del 95%)
recalibration_brier_change = Cambio en la puntuación de Brier
recalibration_brier_change_meaning = menos de 0 es una mejora
recalibration_chart = Recalibración
recalibration_chart_title = Calibración antes y después de recalibrar
recalibration_held_out = Los pacientes se dividieron en { $folds } particiones, con los eventos repartidos por igual. Los riesgos recalibrados de cada partición proceden de un ajuste con las demás.
recalibration_guide = La recalibración desplaza los riesgos y mantiene el orden de los pacientes. Hágala solo con pacientes con los que no se entrenó el modelo y que se parezcan a aquellos en quienes se usará.
recalibration_thresholds = Los umbrales de la ficha se aplican entonces al riesgo recalibrado.
