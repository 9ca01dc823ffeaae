language = Language
translated = {""}
not-in-language = {""}

## The form

form-title = Answer a few questions
form-intro = Your answers stay on this device. No one else will see them.
form-choose = Choose one
form-unit = Unit for { $measure }
form-unknown = I don't know
form-check = Please check this answer and its unit.
form-ambiguous = This number can be read in two ways. Which do you mean?
form-needed = The model needs this one. Your doctor or nurse can help you find it.
form-empty = Please answer this one.
form-too-few = We need more of your answers to work this out.
form-next = Next
form-back = Change my answers
ask-title = Do you want to see your result?
ask-text = It is a guess based on other people. It can be hard to read. You may want to see it with your doctor or nurse.
ask-yes = Yes, show me
ask-no = Not now
print = Print
yes = Yes
no = No

## The handout

title-chance = How likely is it that I will { $outcome }{ $within }?
title-chance-label = How likely is { $label }{ $within }?
title-chance-unnamed = How likely is the result that this model looks for{ $within }?
title-value = What does the model expect for me?
has-result = have this result: { $label }
has-unnamed-result = have that result
unnamed = The model does not say what this result is. Ask your doctor or nurse.
within = {" "}within { $horizon }
name = Name
date = Date

count =
    { $edge ->
        [none] fewer than 1
        [all] more than { $most }
       *[other] about { $count }
    }
out-of =
    Out of { $all } people with results like yours, { $count } will { $outcome }{ $within }{ $edge ->
        [other] , and { $rest } will not.
       *[edge] .
    }
range-out-of = Out of { $all } people with results like yours, from { $low } to { $high } will { $outcome }{ $within }.
range = The model's answer for you may be from { $low } to { $high }.
range-why = This is a range because some of your values are not known. Your doctor or nurse can check them and give you one number.
in-all = { $count } in { $all }
estimate = The model expects about { $value } for you{ $within }.
estimate-group = For the study group, it expects about { $value }.
not-a-chance = This number is not a chance. Ask your doctor or nurse what it means for you.
topic = This is about { $label }{ $within }.
score = Your score is { $value }, on a scale from 0 to 1.
score-why =
    The score does not say how many people this will happen to. { $cause ->
        [resampling] The model learned from a group where it was made more or less common than in real life.
       *[other] The model was built to give extra weight to rare results.
    }
standing =
    { $standing ->
        [high] Your score is higher than most in the study group.
        [low] Your score is lower than most in the study group.
       *[middle] Your score is near the middle of the study group.
    }
rank = This model gives a score that only compares people.
rank-why = It cannot say how likely this is for you, or when it may happen.
class = The model's answer for you is: { $value }.
class-why = It only answers yes or no, and it can be wrong.
withheld = The model cannot give a useful number for you.
ask-meaning = Ask your doctor or nurse what this means for you.
like-you = People like you
group = Everyone in the study group
group-narrowed = The study group: { $who }
over = more than { $amount }
up-to = { $amount } or less
key = Each dark shape is one person who will. Each light shape is one who will not.

reasons-fixed = Other things that count
reasons-beside = This compares you with people who are like this: { $who }.
reasons-note = These are patterns in groups of people. They may not be causes.
reasons-changeable = Things that can change
raises =
    { $tone ->
        [bad] makes your risk higher
        [value] makes the number higher
        [score] makes your score higher
       *[other] makes your chance higher
    }
lowers =
    { $tone ->
        [bad] makes your risk lower
        [value] makes the number lower
        [score] makes your score lower
       *[other] makes your chance lower
    }

scenarios = If your results were different
scenario = { $changes }: { $result }.
scenario-note = This is what the model says for such people. A treatment may do more or less.

limits = What this page cannot tell you
limit-one = It cannot say what will happen to you. It tells you about groups of people.
limit-data = It learned from this group: { $population }
limit-other = It learned from other people, who may not be like you.
limit-told = It knows only the things at the foot of this page.
limit-missing = It was not told: { $measures }.
limit-unusual = Some of your results are old or not common, so it is less sure.

questions = Questions to ask
question-mean = What does this mean for me?
question-do = What can I do, and how much would it help?
question-again = When should we check again?
plan = What we agreed
medicines = Do not start, stop or change a medicine because of this page. Talk to your doctor first.

footer-model = Model: { $title }, version { $version }.
footer-values = Values used: { $values }.
footer-caution = This tool has not been tested or approved for use in care.

## Units that are words

unit-years = { $count ->
        [one] year
       *[other] years
    }
unit-months = { $count ->
        [one] month
       *[other] months
    }
unit-weeks = { $count ->
        [one] week
       *[other] weeks
    }
unit-days = { $count ->
        [one] day
       *[other] days
    }
