## The files of histories, texts and DNA

items_record_hint = { $kind ->
   *[visits] A table of patient, date and code, or FHIR
    [text] A text file, or a table of texts
    [sequence] FASTA, or a table of sequences
}
items_cohort_hint = Optional: the same for many patients, with outcomes
items_card_hint = Its vocabulary, and how its input is prepared
items_vocabulary = Vocabulary
items_vocabulary_hint = { $kind ->
    [visits] If the card lacks them: the codes, or their tree
   *[other] If the card lacks it: vocab.txt or tokenizer.json
}
items_cohort_absent = Choose a file of many patients above as the reference cohort. With their outcomes, this also shows how well the network works.
items_hand_over_about = One file that works offline. Try it here: choose a record whose answer you know.
items_hand_over_contents = { $hasCohort ->
    [yes] The network's weights, the card with its vocabulary, and a self-test. With enough reference cases, also summary figures of them and invented scores that resemble theirs. It has no patient's record.
   *[no] The network's weights, the card with its vocabulary, and a self-test. It has no patient's record.
}
items_no_disclosures = It holds no patient's record.
items_no_cohort = With no reference cohort, it will have no comparison group, and cannot warn of unfamiliar records.

## Many patients, and many labels

finder_label = Find a patient
finder_count = Found: { $count }.
outputs_find = Find by name or code
outputs_found = { $isAll ->
    [yes] Found: { $count }.
   *[no] The { $listed } highest of { $count }.
}

## What if a history were different

history_invitation = Remove, move or add a code to see the effect.
history_undo = Undo
history_visit = Visit
history_remove = Remove
history_remove_all = Remove all { $count }
history_move_to = Move to…
history_move_code = Move to another visit: { $code }
history_move = Move
history_add = Add a code
history_search = Its code or name
history_unlisted = { $count } more. Type more to narrow them.
history_no_match = The model knows no such code, or this visit already has it.

## The example

example_visits = Heart failure from diagnoses
example_visits_about = A network that reads a history of visits
example_visits_credit = { example_caution } So are its reference cases, and the rule that the network learned. The codes' titles are from ICD-10-CM (US National Center for Health Statistics).
