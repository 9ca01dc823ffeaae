doctor_method = Doctor XAI
doctor_needs_history = Hace falta un historial de visitas codificadas.
doctor_no_samples = No se buscó ninguna regla, porque el modelo no admitió la mayoría de los historiales simulados.
doctor_code = { $has_name ->
    [yes] { $name } ({ $is_group ->
        [yes] cualquier código de { $code }
       *[no] { $code }
    })
   *[no] { $is_group ->
        [yes] Cualquier código de { $code }
       *[no] { $code }
    }
}
doctor_latest = { $count ->
    [one] en la última visita
   *[other] en las últimas { $count } visitas
}
doctor_condition = { $name }: { $test ->
    [recorded] { $is_timed ->
        [yes] consta { doctor_latest }
       *[no] consta en alguna visita
    }
    [absent] { $is_timed ->
        [yes] no consta { doctor_latest }
       *[no] no consta nunca
    }
    [atLeast] consta en { $count } visitas o más
   *[atMost] { $count ->
        [one] consta en una visita como máximo
       *[other] consta en { $count } visitas como máximo
    }
}
doctor_for_all = En casi todos los historiales como este, { noun_article } { rule_subject } está { rule_side }. Ningún código lo decide por sí solo.
doctor_lead = { $count ->
    [0] Las etiquetas quedan como sigue en casi todos los historiales como este.
    [one] Las etiquetas quedan como sigue cuando se cumple esto:
   *[other] Las etiquetas quedan como sigue cuando se cumple todo esto:
}
doctor_labels = Qué concluye la regla
doctor_label_column = Etiqueta
doctor_side_column = Resultado
doctor_right_column = La regla acertó
doctor_other_labels = { $count ->
    [one] Otra etiqueta queda por debajo de su umbral.
   *[other] Otras { $count } etiquetas quedan por debajo de sus umbrales.
}
doctor_unreliable = Ninguna regla breve de códigos describe el modelo de forma fiable para este paciente.
doctor_held = Es una estimación: la regla acertó { $labels ->
    [one] en
   *[other] las { $labels } etiquetas a la vez en
} el { $precision } de { $count } historiales simulados que la cumplen ({ $interval }).
doctor_caution = Describe el modelo cerca de este paciente, y no es una regla clínica.
doctor_made = { $count ->
    [0] Sin casos de referencia, los historiales se simularon solo a partir de este.
    [one] Los historiales se simularon a partir de este y del caso de referencia más parecido.
   *[other] Los historiales se simularon a partir de este y de los { $count } casos de referencia más parecidos.
}
