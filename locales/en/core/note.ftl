## The lines of a note for a patient's chart

note_as_of = values up to { $date }
note_headline = { $title }: { $figure }.
note_why = Why:
note_reason = - { $reason }
note_scenario = What if: { $changes }: { $figure }.
note_model = Model: { $model }.
note_version = version { $version }
note_identity = { $name } (file fingerprint { $digest })
