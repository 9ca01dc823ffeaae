## What texts and DNA share

tokens_key_unsuited = "{ $key }" does not suit the rest of the card
tokens_shape_unsuited = "{ $key }" does not suit the model's input, whose shape is { $shape }
tokens_role_unsuited = the input { $name } cannot have that role in a model of text or DNA
tokens_not_in_vocabulary = the vocabulary has no { $token }
tokens_key_unsaid = The model card does not give "{ $key }". Its author must add it.
tokens_not_a_vocabulary = This is not a vocabulary. Open vocab.txt, vocab.json or tokenizer.json.
tokens_vocabulary_unusable = This vocabulary cannot be used: { $cause }.
tokens_vocabulary_differs = This file does not agree with the model card, or with another file, about "{ $key }".
tokens_unusable = This cannot be used: { $cause }.
tokens_other_kind = { $is_dna ->
    [yes] This is for a DNA sequence.
   *[no] This is for a text.
}
tokens_empty = { $is_dna ->
    [yes] There are too few bases for the model to read.
   *[no] There are no words that the model can read.
}
tokens_too_large = { $is_dna ->
    [yes] The sequence has more than { $most } bases. Open only the stretch that the model is for.
   *[no] The text has more than { $most } bytes. Open one note, or a table with a note in each row.
}
tokens_length = { $is_dna ->
    [yes] The sequence's length is { $found }
   *[no] The text's length in tokens is { $found }
}
tokens_too_long = { tokens_length }, and the model takes at most { $expected }. Its card does not say which end to cut off ("input.truncation").
tokens_too_short = { tokens_length }, and the model takes { $expected }. Its card does not say where to add padding ("input.padding").
tokens_unknown_unsaid = { $is_dna ->
    [yes] The sequence has N or another ambiguous code (count: { $count }). The model card does not say what stands for one ("input.dna.ambiguous" or "input.unknownToken").
   *[no] The text has words that the model does not know (count: { $count }). Its card does not say what stands for one ("input.unknownToken" or "input.text.skipUnknown").
}
tokens_several_tables = There are several tables. Open one, with a row for each case.
tokens_ragged = Row { $number } of the table does not have one cell for each column. A cell that has a comma or a line break must be in quotes.
tokens_no_header = { $is_dna ->
    [yes] The table needs a row of column names, such as "sequence", and then a row for each case.
   *[no] The table needs a row of column names, such as "text", and then a row for each case.
}
tokens_no_column = { $is_dna ->
    [yes] No column of the table holds sequences. Name it "sequence", or open the files that it lists too.
   *[no] No column of the table holds text. Name it "text", or open the files that it lists too.
}
tokens_which_column = { $is_dna ->
    [yes] Several columns hold sequences. Which is for the model?
   *[no] Several columns hold text. Which is for the model?
}
tokens_step_cut = { $at_start ->
    [yes] Cut at the start to a length of { $length }
   *[no] Cut at the end to a length of { $length }
}
tokens_step_padded = { $at_start ->
    [yes] Padded at the start to a length of { $length }
   *[no] Padded at the end to a length of { $length }
}

## Texts

text_takes = a text
text_takes_up_to = a text of up to { $length } tokens
text_step_lower = In lower case
text_step_split = Split as by { $tokeniser }, with a vocabulary of { $count }
text_unknown = The model does not know { $count } of the { $all } words. The meaning of such a word plays no part.
text_mostly_unknown = The model does not know { $count } of the { $all } words. The text may be in another language, or the vocabulary may be another model's.
text_cut = The text is too long for the model. It did not read { $count ->
    [one] { $at_start ->
        [yes] the first word
       *[no] the last word
    }
   *[other] { $at_start ->
        [yes] the first { $count } words
       *[no] the last { $count } words
    }
}.
text_marked_up = This seems to be { $format }. Save it as plain text, or paste its text in.
text_not_text = This is not plain text.
text_no_document = This JSON has no FHIR DocumentReference. Save each note as plain text, or all as a CSV column named "text".
text_document_marked = The document is marked { $mark }, so it is not used.
text_document_not_plain = The document does not hold exactly one attachment in plain text. Bedside follows no link to one.
text_title = Word by word
text_caution = Shading shows what moved the model, not what matters clinically. A model can miss a "no", or whom a word is about.
text_key_unknown = Unknown to the model
text_key_unread = Not read

## DNA

dna_takes = a DNA sequence
dna_takes_bases = { $is_fixed ->
    [yes] a sequence of { $count } bases
   *[no] a sequence of up to { $count } bases
}
dna_step_one_hot = One-hot, in the order { $alphabet }
dna_step_indices = { $count ->
    [one] An index for each base
   *[other] An index for each { $count }-mer
}
dna_not_a_base = Line { $line }, character { $column } is not a base or an IUPAC code.
dna_unclear_lines = These { $lines } lines could be one sequence or several. Put a line that starts with ">" above each sequence.
dna_ambiguous = Bases that are N or another ambiguous code: { $count } of { $all }.
dna_mostly_ambiguous = Most bases are N or another ambiguous code: { $count } of { $all }.
dna_unknown_tokens = Parts of the sequence that the model's vocabulary lacks: { $count }.
dna_cut = The model read only bases { $from } to { $to } of { $all }.
dna_padded = The sequence is shorter than the model's input, so it was padded.
dna_item = { $bases } at { $position }
dna_base = Base
dna_positions = Bases { $from } to { $to }
dna_logo_title = Base by base
dna_logo_guide = A letter's height is what it adds, against { $baseline }. Above the line it raises the { noun }, and below the line it lowers it.
section_substitution = What if one base were different?
dna_substitution_method = each base substituted in turn
dna_substitution_guide = Each cell is the change in the { noun } with that letter in that place. A dot is the sequence's own base.
dna_substitution_part = Bases { $from } to { $to } were tried.
dna_substitution_caution = This is how the model responds. It does not say whether a variant is harmful.
dna_substituted = { $is_own ->
    [yes] { $base } at { $position }, as it is
   *[no] { $base } to { $letter } at { $position }
}
dna_outside = Choose positions from { $from } to { $to }, which the model reads.
