## A network's files

network_record_hint = { $kind ->
    [signal] WFDB, EDF, aECG, DICOM, CSV or .npy
    [image] PNG, JPEG, DICOM or .npy
   *[either] A signal, an image or .npy
}
network_cohort_hint = Optional: recordings, and a CSV of outcomes
network_card_hint = How a recording is prepared
network_rival_hint = Another network, with its card
network_others_unprinted = This shows other patients, so it is not printed.
network_all_labels = One rule for all labels
network_encoder = Encoder
network_decoder = Decoder
network_pair_hint = ONNX, with any .onnx.data
network_marks = An expert's marks
network_marks_hint = A mask, or a file of annotations
# $takes is such as "12 leads, 10 s at 100 Hz".
network_no_record = Choose a patient record. This network takes: { $takes }.
network_takes = What it takes
network_cohort_absent = Choose recordings above as the reference cohort. With a CSV of their outcomes, this also shows how well the network works.
network_scoring_cases = Scoring the reference cases…

## The result

network_regions = { $isRough ->
    [yes] Main regions (first estimate)
   *[no] Main regions
}
# Beside that heading. $baseline is such as "a flat line".
network_against = against { $baseline }
# A part of a long recording. A list of them follows.
network_window = Part shown
network_window_choice = { $label }: { $figure }
network_window_withheld = withheld
network_replace = Region to replace
network_replace_largest = Each of the largest
network_methods = Maps to show
network_method_unusable = { $name }: { $obstacle }

## Under a trace or a picture

network_overlay = Show the map
network_overlay_marks = Show the marks
network_layout = Layout
# The two controls of an image's window, as radiologists name them.
network_level = Level
network_width = Width
network_window_reset = Reset

## The author: what it predicts

network_outputs = The network's scores
network_outputs_hint = Its file does not name them.
network_labels = Their names, in order
network_output_name = The network's output that has them
network_link = What makes predictions of them
network_link_choice = { $link ->
   *[sigmoid] Sigmoid: each is its own yes or no
    [softmax] Softmax: one class among them
    [none] Nothing: they are the predictions
}

## The author: handing over

network_hand_over_about = One file that works offline. Try it here: choose a recording whose answer you know.
network_hand_over_contents = { $hasCohort ->
    [yes] The network's weights, the card, and a self-test. With enough reference cases, also summary figures of them and invented scores that resemble theirs. It has no recording.
   *[no] The network's weights, the card, and a self-test. It has no recording.
}
network_no_disclosures = It holds no recording, and nothing from a recording's header.
network_no_predictions = Not checked, so a slip in the preparation would go unseen. Add what your own code predicts to the cohort's CSV, as a column called “prediction”.
network_no_card = With no model card, it will open only input that is already prepared, as .npy.
network_no_cohort = With no reference cohort, it will have no comparison group, and cannot warn of unfamiliar recordings.
