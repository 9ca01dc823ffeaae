# The language's name for itself. A language that has it is offered.
language_name = English
language_switch = Language
# Shown on every screen of a translation, and never in English. It must fit one line of a phone.
language_translated = Translated by an AI model, and not checked by a person.

## What is wrong with a typed number

number_unread = Type a number.
number_ambiguous = This could be { $whole } or { $decimal }. Type the one that you mean.
number_too_low = The lowest allowed is { $min }.
number_too_high = The highest allowed is { $max }.

## In the editor, each before the name of a language

language_label = Name for a clinician
language_warning = “{ $warning }”
