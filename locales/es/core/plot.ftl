## Parts of any chart

plot_measure = Medida
plot_value = Valor
plot_effect = Efecto
plot_bar = { $label }, { $detail }: { $effect }
plot_label_and_detail = { $label }, { $detail }
plot_label_and_unit = { $label }, { $unit }
plot_level_and_count = { $level } ({ $count })
plot_total = { $label } { $figure }
plot_numbered = { $number }. { $name }
plot_branch = { $label }: { $figure }
plot_missing = ausente
plot_shade_low = { $name }: bajo
plot_shade_high = alto
plot_shade_none = sin registrar
plot_density = Distribución de la cohorte
plot_heat_key = A más color, más fuerza

## A figure that is saved

print_width = El ancho de una figura debe ser de { $least } a { $most } mm.
print_font_size = El texto de una figura debe ser de { $least } a { $most } puntos.
print_too_narrow = La figura es demasiado estrecha para un texto de ese tamaño. Ensánchela o reduzca el texto.
print_too_many_pixels = La figura es demasiado grande para un PNG con esa resolución. Elija una menor o guárdela como SVG.

## The steps from a baseline to one patient's prediction

waterfall_title = { $predicted }: { $figure }{ $is_exact ->
    [yes] { "" }
   *[no] { " " }(efectos estimados)
}
waterfall_summary = Desde { $is_average ->
    [yes] una media
   *[no] un punto de partida
} de { $start } hasta { $end }. Mayores efectos: { $largest }.
waterfall_start = { $is_average ->
    [yes] Media
   *[no] Punto de partida
}
waterfall_start_tooltip = { waterfall_start }: { $start }, antes de contar ningún valor de este paciente.
waterfall_end_tooltip = { $predicted }: { $figure }.
waterfall_in_all = { $effect } en total
waterfall_value_and_standing = { $value } · { $standing }
waterfall_measures = { $count } { $count ->
    [one] medida
   *[other] medidas
}
waterfall_rest = Todo lo demás
waterfall_no_effects = { $count } sin efecto aquí
waterfall_smaller_effects = { $count } { $count ->
    [one] efecto menor
   *[other] efectos menores
}
waterfall_not_measured = { $has_others ->
    [yes] Otras sin medir
   *[no] Sin medir
}
waterfall_step_tooltip = { $bar }. Esto { $direction ->
    [up] aumenta
    [down] reduce
   *[none] no cambia
} { $is_shared ->
    [yes] el peso de esta clase
   *[no] { the_noun }
}.
waterfall_step_interval = Es una estimación, probablemente entre { $low } y { $high }.
waterfall_estimate = { $estimate } ± { $error }
waterfall_column_step = Paso
waterfall_column_exact = Valor de Shapley
waterfall_column_estimate = Estimación ± error estándar
waterfall_axis_multiple = { $noun ->
    [weight] Peso
   *[hazard] Tasa de riesgo
}, como múltiplo del inicio

## LIME's weights

local_fit_title = { $method }, influencias estimadas: { $predicted } (R² { $r2 })
local_fit_summary = Mayores estimaciones de { $method }: { $largest }.
local_fit_tooltip = { $bar }, estimado frente a pacientes en quienes no se cumple.
local_fit_column_bin = Este paciente
local_fit_column_effect = Efecto estimado
local_fit_axis_multiple = Múltiplo { of_the_noun }
local_fit_axis_points = Cambio { of_the_noun }, en puntos
local_fit_axis_change = Cambio { of_the_noun }
# It follows a sentence's subject, of either gender.
plot_extremes = alcanza su mínimo ({ $low }) cuando { $feature } es { $at_low }, y su máximo ({ $high }) cuando es { $at_high }
