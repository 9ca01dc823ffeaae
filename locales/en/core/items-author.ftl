## What is proposed for the card of a model of visits, text or DNA

propose_kind_listed = The vocabulary looks like that of { $kind }.
propose_kind_shown = Each case looks like { $kind }.
propose_vocabulary = The files that were opened as the vocabulary have { $count } entries.
propose_no_vocabulary = { $kind ->
    [visits] Open the vocabulary too: the codes in the model's order, one on each line or each with its index.
   *[text] Open the vocabulary too: vocab.txt, tokenizer.json, or the words in the model's order.
}
propose_unsettled = Your own predictions do not settle this: more than one choice gives them.
propose_token = { $is_empty ->
    [yes] No entry of the vocabulary has the index 0, which is usually kept for padding.
   *[no] The vocabulary has { $token } at index { $index }.
}
propose_encoding = { $takes_indices ->
    [yes] The model looks up indices, in the shape { $shape }.
   *[no] The model takes plain numbers, in the shape { $shape }.
}
propose_ask_padding = { $kind ->
    [visits] Where did your code pad a short history?
   *[text] Where did your code pad a short case?
}
propose_padding = { $side ->
    [start] At the start of the input
   *[end] At the end of the input
}
propose_ask_most = The model takes at most { $most } tokens. To how many did your code cut a text?
propose_ask_truncation = { $kind ->
    [visits] What did a history that was too long lose? Its start is its oldest visits.
   *[text] What did a case that was too long lose?
}
propose_truncation = { $side ->
    [start] Its start
   *[end] Its end
}
propose_attention = By their names, these outputs are the model's attention: { $names }.
propose_role = The input { $name } is taken by its name and its shape.
propose_ask_role = What does the input { $name } have?
propose_role_choice = { $role ->
    [mask] 1 for what is there, and 0 for padding
    [paddingMask] 1 for padding
    [visitNumbers] Each code's visit: 0, 0, 1, 1…
    [positions] Each place: 0, 1, 2…
    [daysBetween] The days since the visit before
    [daysBeforeLast] The days until the last visit
   *[daysSinceFirst] The days since the first visit
}

## A history

propose_system = The system is taken from the form of codes such as { $codes }.
propose_characters = No diagnosis in the vocabulary goes past its category, so a record's are cut to theirs.
propose_tree = The groups follow from the codes themselves. Open a list of codes and names as the vocabulary, and the codes will have names too.
propose_ask_order = In what order did your code give the visits to the network?
propose_order = { $order ->
    [newestFirst] The newest first
   *[oldestFirst] The oldest first
}
propose_ask_counts = What did your code give for a code that the patient has?
propose_counts = { $counts ->
    [true] The number of visits with it
   *[false] 1
}

## A text

propose_pieces = { $count } of the vocabulary's tokens begin with ##, as WordPiece's do.
propose_ask_tokeniser = What split your texts into words?
propose_tokeniser = { $name ->
    [kerasTokenizer] Keras' Tokenizer
    [textVectorization] Keras' TextVectorization
    [basicEnglish] torchtext's basic_english
   *[split] Python's split()
}
propose_lower = { $has_capitals ->
    [yes] Some of the vocabulary's words have capitals, so a text's are kept.
   *[no] None of the vocabulary's words has a capital, so a text is put in lower case.
}

## DNA

propose_ask_alphabet = In what order did your code number the bases?
propose_ask_ambiguous = What did your code give for an N?
propose_ambiguous = { $how ->
    [zeros] Zeros
   *[uniform] A quarter for each base
}
propose_k = The vocabulary's tokens have { $count } bases.
propose_ask_stride = Do the tokens overlap?
propose_stride = { $overlaps ->
    [yes] Yes: one begins at each base
   *[no] No: each begins where the last ends
}
