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
