concepts_from = Concepts
concepts_every_column = All yes/no columns
concepts_count = Groups to look for
concepts_up_to = Up to { $count }
