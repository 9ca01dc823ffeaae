concepts_from = Conceptos
concepts_every_column = Todas las columnas de sí y no
concepts_count = Grupos que buscar
concepts_up_to = Hasta { $count }
