## What a prediction is called

noun = { $noun ->
    [risk] riesgo
    [probability] probabilidad
    [hazard_ratio] hazard ratio
    [count] recuento
    [time] tiempo
    [log_time] logaritmo del tiempo
    [class] clase
    [score] puntuación
    [odds] odds
    [weight] peso
    [hazard] tasa de riesgo
   *[value] valor
}
# The articles also stand before $predicted, so each predicted_ message starts with a word of its noun's gender.
noun_article = { $noun ->
    [probability] la
    [class] la
    [score] la
    [hazard] la
    [odds] las
   *[other] el
}
noun_article_first = { $noun ->
    [probability] La
    [class] La
    [score] La
    [hazard] La
    [odds] Las
   *[other] El
}
the_noun = { noun_article } { noun }
of_the_noun = { $noun ->
    [probability] de la
    [class] de la
    [score] de la
    [hazard] de la
    [odds] de las
   *[other] del
} { noun }
within_horizon = { $has_horizon ->
    [yes] { " " }en { $horizon }
   *[no] { "" }
}
predicted_probability = { noun } de { $outcome }{ within_horizon }
predicted_estimated_baseline = { $predicted } (riesgo basal estimado)
predicted_recalibrated = { $predicted } (tras recalibrar)
predicted_score = puntuación de { $outcome }{ within_horizon }
predicted_class = predicción de { $outcome }{ within_horizon }
predicted_hazard_ratio = hazard ratio de { $outcome }
predicted_count = recuento esperado de { $outcome }{ within_horizon }
predicted_unnamed_count = recuento previsto{ within_horizon }
predicted_time = tiempo previsto hasta { $outcome }
predicted_amount = valor previsto de { $outcome }{ within_horizon }
predicted_unnamed = { noun } { $noun ->
    [probability] prevista
    [class] prevista
    [score] prevista
   *[other] previsto
}
predicted_one_of_several = { $predicted } ({ $output })

## Cautions

caution = Muestra asociaciones de un modelo, no causas. Bedside no tiene validación clínica ni autorización regulatoria.
caution_class_unsettled = Hasta entonces no se usan su desenlace, sus umbrales ni su rendimiento observado.
caution_rebalanced = Esta puntuación, de 0 a 1, no indica cuántos pacientes tienen el desenlace: el modelo se entrenó { $cause ->
    [class_weights] con pesos de clase
   *[resampling] con pacientes remuestreados
}, y ninguna cohorte ha mostrado que esté calibrado. Se corregiría recalibrándolo en una cohorte con desenlaces.
caution_estimated_baseline = El modelo solo ordena a los pacientes. El nivel de riesgo{ $has_slope ->
    [yes] { " " }y cuánto aumenta con la puntuación se estimaron
   *[no] { " " }se estimó
} en una cohorte de { patients }, { $events } de ellos con el desenlace.

## The headline

headline_plain_frequency = { $bound ->
    [fewer] Menos de
    [more] Más de
   *[about] Cerca de
} { $count } de cada { $total } pacientes como este { $plain }{ within_horizon }.
headline_frequency = El modelo lo prevé en { $bound ->
    [fewer] menos de
    [more] más de
   *[about] cerca de
} { $count } de cada { $total } pacientes como este.
headline_hazard_ratio = Cuanto más alto, antes ocurre. No es una probabilidad: compárelo con el punto de partida de las barras o con otro paciente.
headline_count = El número medio de eventos que prevé el modelo.
headline_unit = En { $unit }.
headline_value = En la unidad del modelo.
headline_time = En la unidad de tiempo con que se entrenó el modelo.
headline_log_time = El logaritmo de un tiempo. Cuanto más alto, más tarde.
headline_class = Este modelo responde 0 o 1, sin dar una probabilidad.
headline_score = Una puntuación que ordena a los pacientes. No es una probabilidad.
headline_impossible = Ningún paciente puede tener este valor: no confíe aquí en el modelo.
headline_average = La media en { $group } es { $average }.
headline_average_frequency = La media en { $group } es { $bound ->
    [fewer] menos de { $count }
    [more] más de { $count }
   *[about] { $count }
} de cada { $total }.
headline_chosen_threshold = elegido por usted
headline_threshold = { $reaches ->
    [yes] Alcanza o supera
   *[no] No alcanza
} el umbral de { $level }{ $has_label ->
    [yes] { " " }({ $label })
   *[no] { "" }
}.

## Figures

figure_under = <{ $bound }
figure_over = >{ $bound }
figure_range = { $low } a { $high }
figure_undefined = –

## A value's effect on the prediction

effect_multiplier = { noun } × { $factor }
effect_points = { $points } puntos
effect_guide_weight = El modelo da un peso a cada clase, y la probabilidad de una clase es su parte del total. Cada barra multiplica el peso de esta clase; las demás tienen sus propias barras.
effect_guide_multiplies = Cada barra multiplica { the_noun }: por encima de 1 aumenta el resultado, y por debajo de 1 lo reduce.
effect_guide_points = Cada barra suma o resta puntos porcentuales al resultado.
effect_guide_adds = Cada barra suma o resta una parte { of_the_noun }.

## A patient's values

value_not_recorded = sin registrar
value_recorded = con dato
value_code = código { $code }
value_no = 0 (no)
value_yes = 1 (sí)
value_low = { $amount } (bajo)
value_high = { $amount } (alto)
value_over = más de { $low }
value_up_to = hasta { $high }
value_between = más de { $low }, hasta { $high }
value_share_of_cohort = { $share } de la cohorte
value_centile = percentil { $centile }
