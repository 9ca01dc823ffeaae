handout_language = Print in
handout_card_untranslated = The card has no words in this language, so its names stay as they are.
handout_translated = {""}
handout_not_in_language = {""}

## A hand-over page's first question

who_title = Who is using this page?
who_patient = I am a patient
who_patient_about = Answer a few questions, and get your result in plain words.
who_clinician = I am a clinician
who_clinician_about = Open a record or type the values, and see the result and its reasons.
who_change = You can change this at any time.

## The form

own_title = Answer a few questions
own_about = This page works out how likely it is that you will { $outcome }{ $within }.
own_intro = Your answers stay on this device. No one else will see them.
own_population = It is based on this group: { $population }
own_instead = Let the patient answer
own_choose = Choose one
own_unit = Unit for { $measure }
own_unknown = I don't know
own_coded = This answer is a code. Ask your doctor or nurse which one is yours.
own_worked_out = We work this out from: { $measures }.
own_not_yet = Not known yet
own_next = Next

## Help with one answer. An amount is a number with its unit.

own_empty = Type your answer, or choose "I don't know".
own_empty_choice = Choose an answer, or "I don't know".
own_needed = There can be no result without this one. Carry on, and we will list what to ask your doctor or nurse for.
own_ambiguous = This number can be read in two ways. Which do you mean?
own_range = This must be from { $low } to { $high }.
own_unusual = { $amount } would be unusual.
own_did_you_mean = Did you mean { $amount }?
own_use = Use { $amount }
own_keep = Keep { $amount }
own_other_unit = We cannot use that unit. Please give this in { $unit }.
own_numbers_only = Please use numbers only.
own_no_number = Please use numbers only. If you do not have the number, choose "I don't know".
own_none = If you mean none, type 0. If you do not have the number, choose "I don't know".
own_one_number = Please type just one number. If you have more than one, use the newest.
own_date = That looks like a date. Please type the age, in years.
own_feet =
    Did you mean { $feet } feet { $inches ->
        [one] 1 inch
       *[other] { $inches } inches
    }? That is { $amount }.
own_stones =
    Did you mean { $stones } stone { $pounds ->
        [one] 1 pound
       *[other] { $pounds } pounds
    }? That is { $amount }.
own_both_pressures = That looks like both numbers of a blood pressure. Each box takes just one.
own_swapped = The top number must be more than the bottom number. Are they the wrong way round?
own_swap = Swap them
own_unlikely = This is far from any value that the model can use. Please check it, or choose "I don't know".
own_unlisted = The model does not know this answer. Check how it is spelled, or choose "I don't know".
own_impossible_together = These answers give a value for "{ $measure }" that is not possible. Please check: { $measures }.
own_rule = Some of your answers do not fit together.
own_rule_check = Please check: { $measures }.
own_rule_above = "{ $higher }" must be more than "{ $lower }". Please check both.
own_rule_not_below = "{ $higher }" cannot be less than "{ $lower }". Please check both.

## After the form

own_lacking_title = We cannot work out your result yet
own_lacking_needed = The model needs to know this first:
own_lacking_many = Too much is not known. Try to find out some of this:
own_lacking_other = The model cannot use these answers. Please show this page to your doctor or nurse.
own_lacking_next = Your doctor or nurse can measure it or look it up. Print this page or write it down, and take it with you.
own_so_far = Your answers so far
own_answer = { $measure }: { $answer }
own_yours = Your page
own_back = Change my answers
own_ask_title = Do you want to see your result?
own_ask_text = It is an estimate based on other people. It may be upsetting. You may want to see it with your doctor or nurse.
own_ask_yes = Yes, show me
own_ask_no = Not now
handout_print = Print
handout_yes = Yes
handout_no = No
handout_code = Code { $code }

## The handout

handout_title_chance = How likely is it that I will { $outcome }{ $within }?
handout_title_chance_label = How likely is { $label }{ $within }?
handout_title_chance_unnamed = How likely is the result that this model looks for{ $within }?
handout_title_value = What does the model expect for me?
handout_has_result = have this result: { $label }
handout_has_unnamed_result = have that result
handout_unnamed = The model does not say what this result is. Ask your doctor or nurse.
handout_within = {" "}within { $horizon }
handout_time_units = { $time } time units
handout_estimated_baseline = The level of this chance was estimated from a group of other patients, not by the model's authors.
handout_recalibrated = This chance has been adjusted (recalibrated) to match what happened to a group of other patients.
handout_unstudied = The study did not cover this: { $values }. So the result may not hold for you.
handout_name = Name
handout_date = Date

handout_count =
    { $edge ->
        [none] fewer than 1
        [all] more than { $most }
       *[other] about { $count }
    }
handout_out_of =
    Out of { $all } people with results like yours, { $count } will { $outcome }{ $within }{ $edge ->
        [other] , and { $rest } will not.
       *[edge] .
    }
handout_end =
    { $edge ->
        [none] fewer than 1
        [all] more than { $most }
       *[other] { $count }
    }
handout_range_in_all = { $low } to { $high } in { $all }
handout_range_out_of = Out of { $all } people with results like yours, from { $low } to { $high } will { $outcome }{ $within }.
handout_range = The model's answer for you may be from { $low } to { $high }.
handout_range_why = This is a range because some of your values are not known.
handout_range_widest = The value that would narrow it most is: { $measure }.
handout_range_ask = Your doctor or nurse can check what is missing and give you one number.
handout_in_all = { $count } in { $all }
handout_estimate = The model expects about { $value } for you{ $within }.
handout_estimate_group = For the study group, it expects about { $value }.
handout_not_a_chance = This number is not a chance. Ask your doctor or nurse what it means for you.
handout_topic = This is about { $label }{ $within }.
handout_score = Your score is { $value }, on a scale from 0 to 1.
handout_score_why =
    The score does not say how many people this will happen to. { $cause ->
        [resampling] The model learned from a group where it was made more or less common than in real life.
       *[other] The model was built to give extra weight to rare results.
    }
handout_standing =
    { $standing ->
        [high] Your score is higher than most in the study group.
        [low] Your score is lower than most in the study group.
       *[middle] Your score is near the middle of the study group.
    }
handout_rank = This model gives a score that only compares people.
handout_rank_why = It cannot say how likely this is for you, or when it may happen.
handout_class = The model's answer for you is: { $value }.
handout_class_why = It only answers yes or no, and it can be wrong.
handout_withheld = The model cannot give a useful number for you.
handout_ask_meaning = Ask your doctor or nurse what this means for you.
handout_like_you = People like you
handout_group = Everyone in the study group
handout_group_narrowed = The study group: { $who }
handout_over = more than { $amount }
handout_up_to = { $amount } or less
handout_key = Each dark shape is one person who will. Each light shape is one who will not.
handout_key_range = The grey ones could go either way.

handout_reasons = Things that count
handout_reasons_fixed = Other things that count
handout_reasons_beside = This compares you with people who are like this: { $who }.
handout_reasons_note = These are patterns in groups of people. They may not be causes.
handout_reasons_changeable = Things that can change
handout_raises =
    { $tone ->
        [bad] makes your risk higher
        [value] makes the number higher
        [score] makes your score higher
       *[other] makes your chance higher
    }
handout_lowers =
    { $tone ->
        [bad] makes your risk lower
        [value] makes the number lower
        [score] makes your score lower
       *[other] makes your chance lower
    }

handout_scenarios = If your results were different
handout_scenario = { $changes }: { $result }.
handout_scenario_note = This is what the model says for such people. A treatment may do more or less.

handout_limits = What this page cannot tell you
handout_limit_one = It cannot say what will happen to you. It tells you about groups of people.
handout_limit_data = It learned from this group: { $population }
handout_limit_other = It learned from other people, who may not be like you.
handout_limit_told = It knows only the things at the foot of this page.
handout_limit_missing = It was not told: { $measures }.
handout_limit_unusual = Some of your results are old or not common, so it is less sure.

handout_questions = Questions to ask
handout_question_mean = What does this mean for me?
handout_question_do = What can I do, and how much would it help?
handout_question_again = When should we check again?
handout_plan = What we agreed
handout_medicines = Do not start, stop or change a medicine because of this page. Talk to your doctor first.

handout_footer_model = Model: { $title }, version { $version }.
handout_footer_values = Values used: { $values }.
handout_footer_caution = This tool has not been tested or approved for use in care.

## Units that are words

handout_unit_years = { $count ->
        [one] year
       *[other] years
    }
handout_unit_months = { $count ->
        [one] month
       *[other] months
    }
handout_unit_weeks = { $count ->
        [one] week
       *[other] weeks
    }
handout_unit_days = { $count ->
        [one] day
       *[other] days
    }
