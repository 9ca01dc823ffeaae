## The author's step for a history, a text or DNA

coding_vocabulary = Vocabulary
coding_vocabulary_hint = { $kind ->
    [visits] The codes in the model's order. Add a list of codes and names, or their tree, and each code is shown by its name.
   *[text] Your tokeniser's own file, or the tokens in the model's order.
}
coding_open = Open a vocabulary file
coding_entries = { $count ->
    [one] One entry
   *[other] { $count } entries
}
coding_pad_token = Entry for padding
coding_unknown_token = Entry for what it lacks
coding_length = Length
coding_length_hint = { $kind ->
    [visits] Leave both numbers empty if the model fixes the length, or takes each history at its own. A history's start is its oldest visits.
   *[text] Leave both numbers empty if the model fixes the length, or takes each case at its own.
}
coding_fixed_length = Every case is brought to
coding_most = Or is cut to at most
coding_padding = A short case is padded at
coding_truncation = A long case loses
coding_side = { $side ->
    [start] The start
   *[end] The end
}
coding_role = What “{ $name }” has
coding_role_choice = { $role ->
    [mask] 1, and 0 for padding
    [paddingMask] 1 for padding
    [lengths] The case's length
    [segments] Segments
    [positions] Each place's number
    [visitNumbers] Each code's visit
    [daysBetween] Days since the visit before
    [daysSinceFirst] Days since the first visit
    [daysBeforeLast] Days until the last visit
    [ages] The age at each visit
    [measures] The measures
    [measureMask] 1 where measured
   *[others] Other values
}

## A history

coding_codes = Codes
coding_system = Their system
coding_system_choice = { $system ->
    [icd9] ICD-9 diagnoses
    [icd10] ICD-10 diagnoses
    [icd9Procedures] ICD-9 procedures
    [icd10Procedures] ICD-10 procedures
    [snomed] SNOMED CT
    [cpt] CPT
    [rxnorm] RxNorm
    [atc] ATC
    [ndc] NDC
   *[other] Another
}
coding_prefixes = Or a system for each prefix
coding_characters = Characters kept of a diagnosis
coding_visits = Visits
coding_encoding = Given as
coding_encoding_choice = { $how ->
   *[multiHot] 0 or 1 for each code, by visit
    [indices] The codes' indices, by visit
    [list] One list of indices
    [bag] One bag of codes
}
coding_counts = A code's visits are counted
coding_order = Order
coding_order_choice = { $order ->
    [newestFirst] The newest first
   *[oldestFirst] The oldest first
}
coding_keep_empty = A visit with no known code is kept
coding_start = Entry before the list
coding_separator = Entry after each visit
coding_days_per = Days are divided by
coding_days_log = Then log(1 + x) is taken
coding_age_offset = Added to each age
coding_measures = Measures
coding_measures_hint = Only if the model takes numbers at each visit, such as a heart rate.
coding_measure_names = Their names, in the model's order
coding_measure_unit = { $name }: unit
coding_measure_mean = { $name }: mean taken away
coding_measure_std = { $name }: then divided by
coding_measure_fill = { $name }: where it is missing
coding_measure_aliases = { $name }: other names, LOINC
coding_fill_choice = { $how ->
    [forward] Its last value, or else the mean
    [mean] The mean
   *[zero] Zero
}

## A text

coding_words = Words
coding_tokeniser = Split by
coding_tokeniser_choice = { $name ->
    [wordPiece] WordPiece, as in BERT
    [kerasTokenizer] Keras' Tokenizer
    [textVectorization] Keras' TextVectorization
    [basicEnglish] torchtext's basic_english
   *[split] Python's split()
}
coding_lower = Put in lower case
coding_before = Tokens before a case
coding_after = Tokens after it

## DNA

coding_bases = Bases
coding_dna_choice = { $how ->
   *[oneHot] A channel for each base
    [indices] Indices
}
coding_alphabet = Letters, in the model's order
coding_k = Bases in a token
coding_stride = Bases from one token to the next
coding_first_index = First index, with no vocabulary
coding_ambiguous = An N is given as
coding_ambiguous_choice = { $how ->
   *[zeros] Zeros
    [uniform] A quarter for each base
    [shared] Equal shares, by IUPAC's codes
}
