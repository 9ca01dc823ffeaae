reasons_chart = Motivos
reasons_this_patient = Este paciente
reasons_changed = Con estos cambios
reasons_order_matters = Aquí cada valor se cuenta después de los que tiene encima, así que otro orden daría otras barras.
reasons_small_group = El grupo de referencia solo tiene { patients }, así que puede no ser representativo.
reasons_rough = Estas estimaciones aún son imprecisas. La tabla indica sus errores.
reasons_exact = Valores exactos, por { $method }.
reasons_estimates = Estimaciones por { $method }. La tabla indica sus errores.
reasons_error_in_points = Estimaciones, cada una con un error estándar máximo de { $error } puntos ({ $method }).
reasons_from_average = Parten de la media { of_the_noun } en { $group }.
reasons_other_sample = Otra muestra podría cambiar una barra más que su error.
reasons_from_reference = Se calculan comparando con { $group }.
reasons_from_raw_score = Parten de la puntuación bruta media del modelo en { $group }, que no equivale a la media { of_the_noun }.
reasons_training_patients = los pacientes con los que se entrenó el modelo

## The main reasons, under the figure

reasons_main_effect = { $is_shared ->
    [yes] { $raises ->
        [yes] a favor de la clase
       *[no] contra la clase
    }
   *[no] { $raises ->
        [yes] sube { reasons_main_noun }
       *[no] baja { reasons_main_noun }
    }
}
reasons_main_noun = { $noun ->
    [value] el resultado
   *[other] { the_noun }
}
reasons_main_none = Ningún valor destaca en este paciente.
reasons_main_rough = Las estimaciones son demasiado imprecisas para dar un motivo principal.
reasons_main_arbitrary = No se da un motivo principal, porque las barras parten de valores que quizá ningún paciente real tenga. Defina un paciente de referencia en «Comparado con» o añada una cohorte.
