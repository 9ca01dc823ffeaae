note_as_of = valores hasta { $date }
note_headline = { $title }: { $figure }.
note_why = Por qué:
note_reason = - { $reason }
note_scenario = Escenario hipotético: { $changes }: { $figure }.
note_model = Modelo: { $model }.
note_version = versión { $version }
note_identity = { $name } (huella del archivo { $digest })
