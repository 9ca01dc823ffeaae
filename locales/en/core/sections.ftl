## About one patient

section_why = Why
section_over_time = Over time
section_over_time_question = What about sooner, or later?
section_over_time_hint = The curve through follow-up
section_not_measured = Could a missing value change it?
section_what_if = What if
section_what_if_hint = The model's response, not the effect of a treatment
section_course = How has the result changed?
section_course_hint = Through the dates of the record
section_rules = Is there a simple rule?
section_rules_hint = Anchors and LORE
section_firmness = How firm is this?
section_firmness_hint = Checks on the reasons

## About a cohort

section_reliance = What does it rely on?
section_effects = How does each feature act?
section_simplicity = Can it be said simply?
section_performance = Does it work here?
section_comparison = How do the models compare?
section_groups = For whom does it fail?
section_change = Has anything changed?
