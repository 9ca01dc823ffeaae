# Translated by a model. No person has reviewed it.
language_name = Español
language_switch = Idioma
language_translated = Traducido por un modelo de IA, sin revisión humana.

number_unread = Escriba un número.
number_ambiguous = Puede ser { $whole } o { $decimal }. Escriba el que quiere decir.
number_too_low = El mínimo permitido es { $min }.
number_too_high = El máximo permitido es { $max }.

language_label = Nombre para el personal clínico
language_warning = «{ $warning }»
