handout_turned_off = La ficha de este modelo desactiva la vista para el paciente.
handout_left_out = Se excluye: { $changes }.
handout_no_usable_number = El modelo no da ninguna cifra que un paciente pueda usar.
handout_no_number = Al paciente no se le muestra ninguna cifra de este modelo.
