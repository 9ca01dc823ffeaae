concepts_from = Concepts
concepts_every_column = Every column of yes and no
concepts_count = Groups to look for
concepts_up_to = Up to { $count }
