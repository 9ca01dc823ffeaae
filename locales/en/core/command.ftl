## What `bedside explain` prints

command_heading = { $patient }. { $title }: { $figure }
command_measure = Measure
command_value = Value
command_effect = Effect
command_margin = Margin
command_baseline = Starting point
command_patient = This patient
command_note = Note: { $message }
command_group = The patient is compared with { $group }, as in the saved result.
command_method = { $is_exact ->
    [yes] Method: { command_method_name }.
   *[no] Method: { command_method_name }, an estimate, with standard errors.
}
command_method_name = { $count ->
    [0] { $method }
   *[other] { $method } against { patients }
}

## What `bedside card` prints. Flags such as --label are not translated

command_card_written = Wrote { $path }, with { $inputs ->
        [one] one input
       *[other] { $inputs } inputs
    } and { $questions ->
        [0] no open question
        [one] one open question
       *[other] { $questions } open questions
    }. It is a proposal: check it before you use it.
command_card_outcome = What it predicts
command_card_inputs = Inputs
command_card_together = Groups, derived inputs and rules
command_card_remarks = Also check
command_card_questions = Questions. The card leaves these out until you run this again with an answer
command_card_unsaid = Still to say
command_card_next = Then write the clinic's page
command_card_unknown = not recognised
command_card_unsure = check this
command_card_likely = likely
command_card_sure = sure
command_card_column = Which column of the cohort is the outcome: --outcome COLUMN
command_card_class = Which class is the outcome: --class CLASS
command_card_label = What the outcome is called: --label "Death"
command_card_horizon = Within what period, if any: --period "30 days"
command_card_adverse = Whether it is bad or good for the patient: --bad or --good
command_card_names = The model's file does not name its inputs. List them in training order: --names A,B,C
command_card_baseline = The model's file has no baseline, so it gives no risk. To estimate one from the cohort: --baseline
