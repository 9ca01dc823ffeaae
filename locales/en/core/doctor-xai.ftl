doctor_method = Doctor XAI
doctor_needs_history = This needs a history of coded visits.
doctor_no_samples = No rule was sought, since the model could not take most of the simulated histories.
doctor_code = { $has_name ->
    [yes] { $name } ({ $is_group ->
        [yes] any code of { $code }
       *[no] { $code }
    })
   *[no] { $is_group ->
        [yes] Any code of { $code }
       *[no] { $code }
    }
}
doctor_latest = { $count ->
    [one] at the last visit
   *[other] in the last { $count } visits
}
doctor_condition = { $name }: { $test ->
    [recorded] { $is_timed ->
        [yes] recorded { doctor_latest }
       *[no] recorded at any visit
    }
    [absent] { $is_timed ->
        [yes] not recorded { doctor_latest }
       *[no] never recorded
    }
    [atLeast] recorded at { $count } or more visits
   *[atMost] { $count ->
        [one] recorded at one visit at most
       *[other] recorded at { $count } visits at most
    }
}
doctor_for_all = In nearly every history like this one, the { rule_subject } is { rule_side }. No one code decides it.
doctor_lead = { $count ->
    [0] The labels are as below in nearly every history like this one.
    [one] The labels are as below when this holds:
   *[other] The labels are as below when all of these hold:
}
doctor_labels = What the rule concludes
doctor_label_column = Label
doctor_side_column = Result
doctor_right_column = Rule was right
doctor_other_labels = { $count ->
    [one] One other label stays below its threshold.
   *[other] { $count } other labels stay below their thresholds.
}
doctor_unreliable = No short rule of codes describes the model reliably for this patient.
doctor_held = This is an estimate: the rule was right { $labels ->
    [one] for
   *[other] on all { $labels } labels at once for
} { $precision } of { $count } simulated histories that meet it ({ $interval }).
doctor_caution = It describes the model near this patient, and is no clinical rule.
doctor_made = { $count ->
    [0] With no reference cases, histories were simulated from this one alone.
    [one] Histories were simulated from this one and the most similar reference case.
   *[other] Histories were simulated from this one and the { $count } most similar reference cases.
}
