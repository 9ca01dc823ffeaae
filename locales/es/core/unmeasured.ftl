unmeasured_unused = El modelo no usa los valores que faltan.
unmeasured_widest = { $feature } es el dato ausente que más incertidumbre deja en { the_noun }.
unmeasured_if = Si fuera
unmeasured_then = { noun_article_first } { noun } sería
unmeasured_any_category = cualquier categoría
unmeasured_unknown = Se desconocen sus valores probables
unmeasured_apart = Un rango puede no incluir { the_noun } actual, { $now }. El modelo trata un dato ausente a su manera, que puede no equivaler a ningún valor medido.
unmeasured_source = { $has_cohort ->
    [yes] Cada uno se prueba por separado, con los valores que tienen 9 de cada 10 pacientes de comparación.
   *[no] Cada uno se prueba por separado, con sus valores posibles.
}
unmeasured_more = Hay { $count } más, de menor influencia.
