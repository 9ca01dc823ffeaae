effects_title = Efecto
effects_note = No se dibujan los extremos infrecuentes. La dependencia parcial también prueba combinaciones de valores que ningún paciente tiene. Los efectos locales acumulados (ALE) se ciñen a pacientes reales.
effects_note_named = Entre paréntesis, el número de pacientes.

## Partial dependence

dependence_chart = Dependencia parcial
dependence_title = Dependencia parcial de { $feature }
dependence_summary = La media { of_the_noun } { $extremes }.
dependence_axis = { noun } si todos tuvieran ese valor, en { $sample }
dependence_average = Media
dependence_ice = { $count } pacientes individuales (ICE)
dependence_error = El mayor error estándar de la dependencia parcial es { $error }.
dependence_withheld = Sus valores no se muestran, porque podrían identificar a pacientes.

## Accumulated local effects

ale_chart = ALE
ale_title = Efecto local acumulado de { $feature }
ale_summary = El efecto local { $extremes }.
ale_axis = Efecto local acumulado sobre { the_noun }{ $in_points ->
    [yes] , en puntos porcentuales
   *[no] { "" }
}, en { patients } con el dato
ale_effect = Efecto
ale_error = El mayor error estándar de un cambio a lo largo de una curva ALE es { $error }.
ale_needs_number = ALE requiere un número que varíe entre pacientes.

## SHAP dependence

shap_dependence_chart = Dependencia SHAP
shap_dependence_title = Dependencia SHAP de { $feature }
shap_dependence_summary = El valor SHAP de { $feature } en cada paciente, frente al valor de la variable.
shap_dependence_summary_shaded = El valor SHAP de { $feature } en cada paciente, frente al valor de la variable. El color indica { $partner }, la variable con la que más interactúa.
shap_dependence_axis = Valor SHAP, en { $margin }, para { $sample }
shap_dependence_error = El valor SHAP de un paciente suele tener un error estándar de hasta { $error }.
shap_dependence_mean = Valor SHAP medio
