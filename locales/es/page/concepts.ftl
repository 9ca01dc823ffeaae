concepts_from = Conceptos
concepts_every_column = Las columnas de sí/no
concepts_count = Grupos que buscar
concepts_up_to = Hasta { $count }
