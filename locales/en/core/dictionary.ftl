## A data dictionary

dictionary_variables = { $count ->
        [one] { $count } variable
       *[other] { $count } variables
    }
