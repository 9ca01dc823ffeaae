synergy_title = Do any values act together?
synergy_none = For this patient, each value acts on its own.
synergy_guide = What two values do together, beyond what each does alone. The bars above already include it.
synergy_table = Pairs
synergy_first = One value
synergy_second = The other
synergy_together = Extra effect together
