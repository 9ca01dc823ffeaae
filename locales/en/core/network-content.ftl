## Histories, texts and DNA

input_kind = { $kind ->
    [signal] a signal
    [image] an image
    [visits] a history of visits
    [text] a text
   *[sequence] a DNA sequence
}
network_takes_items = numbers in the shape { $shape }, which stand for codes, words or bases
case_items_need_card = This model takes numbers that stand for codes or words. Open its model card too: it comes from the model's author, and says which number is which.
case_no_items = This is for a model of visits, text or DNA.
case_input_undescribed = The model card does not say what the model's input { $name } is. Its author must name it in "input.roles" or "input.others".
case_other_shapes = The case has the shapes { $found }, and the model takes { $expected }.
cases_not_items = This file is a signal or an image, and the model takes { $kind }.
item_number = No. { $number }
item_position = Position { $number }
baseline_no_measures = the same visits with { $has_codes ->
    [yes] no codes and each measure
   *[no] each measure
} { $is_centred ->
    [yes] at its mean
   *[no] at its mean, or at zero if the card gives none
}
baseline_blank = { $kind ->
    [visits] the same visits with no codes
    [text] a blank text of the same length
   *[sequence] a sequence with no bases
}
vocabulary_needs_card = A vocabulary goes with the card of a model of visits, text or DNA. Open that card too.
vocabulary_summary = { $count ->
    [one] { $count } entry
   *[other] { $count } entries
}
case_not_whole = The model's input { $name } takes whole numbers, and some of these are not.
case_index_outside = The model's input { $name } takes indices from 0 to { $last }, and some of these are outside that range.

## Input that is unlike the reference cases

unfamiliar_case = This case is unlike the { $count } reference cases, so the model may be wrong about it.
unfamiliar_count = It is much { $is_higher ->
    [yes] longer
   *[no] shorter
}: its length is { $count }, and theirs is mostly from { $low } to { $high }.
unfamiliar_new = Of its { $count } codes or words, { $new } are in none of them.

## Handing over

disclosure_words = the model's list of words: if it was gathered from patients' notes, it can have their names, dates and record numbers
disclosure_codes = the model's list of codes: if it was gathered from patients' records, a rare code shows that one of them had it
network_hand_over_unprepared = The page could not read a patient's record yet.
network_hand_over_keras = A Keras model whose length is free cannot be handed over. Export it to ONNX, or give the length that it was trained on as the card's "input.length".
network_label_only_arrays = This page takes only input that is already prepared for the network, as a .npy or .npz file.
