# Translated from en.ftl by a language model. No person has checked it.

language = Idioma
translated = Traducido por un modelo de inteligencia artificial. Ninguna persona ha revisado la traducción.
not-in-language = Algunos nombres no están en español porque el autor no los tradujo.

## The form

form-title = Responda unas preguntas
form-intro = Sus respuestas se quedan en este aparato. Nadie más las verá.
form-choose = Elija una opción
form-unit = Unidad de { $measure }
form-unknown = No lo sé
form-check = Revise esta respuesta y su unidad.
form-ambiguous = Este número se puede leer de dos maneras. ¿Cuál quiere decir?
form-needed = El modelo necesita este dato. Su médico o enfermera puede ayudarle a obtenerlo.
form-empty = Responda esta pregunta.
form-too-few = Necesitamos más respuestas para hacer el cálculo.
form-next = Siguiente
form-back = Cambiar mis respuestas
ask-title = ¿Quiere ver su resultado?
ask-text = Es un cálculo basado en otras personas. Puede ser difícil de leer. Quizá prefiera verlo con su médico o enfermera.
ask-yes = Sí, quiero verlo
ask-no = Ahora no
print = Imprimir
yes = Sí
no = No

## The handout. An outcome is a plural verb in the future, with what follows it.

title-chance = ¿Cuántas personas como yo { $outcome }{ $within }?
title-chance-label = ¿Qué tan probable es este resultado{ $within }: { $label }?
title-chance-unnamed = ¿Qué tan probable es el resultado que busca este modelo{ $within }?
title-value = ¿Qué espera el modelo en mi caso?
has-result = tendrán este resultado: { $label }
has-unnamed-result = tendrán ese resultado
unnamed = El modelo no dice cuál es este resultado. Pregunte a su médico o enfermera.
within = {" "}en { $horizon }
name = Nombre
date = Fecha

count =
    { $edge ->
        [none] menos de 1
        [all] más de { $most }
       *[other] cerca de { $count }
    }
out-of =
    De cada { $all } personas con resultados como los suyos, { $count } { $outcome }{ $within }{ $edge ->
        [other] , y { $rest } no.
       *[edge] .
    }
range-out-of = De cada { $all } personas con resultados como los suyos, entre { $low } y { $high } { $outcome }{ $within }.
range = La respuesta del modelo para usted puede estar entre { $low } y { $high }.
range-why = Es un intervalo porque no se conocen algunos de sus valores. Su médico o enfermera puede medirlos y darle un solo número.
in-all = { $count } de cada { $all }
estimate = En su caso, el modelo espera cerca de { $value }{ $within }.
estimate-group = Para el grupo del estudio, espera cerca de { $value }.
not-a-chance = Este número no es una probabilidad. Pregunte a su médico o enfermera qué significa para usted.
topic = Se trata de esto{ $within }: { $label }.
score = Su puntuación es { $value }, en una escala de 0 a 1.
score-why =
    La puntuación no dice a cuántas personas les pasará. { $cause ->
        [resampling] El modelo aprendió de un grupo donde esto se hizo más o menos común que en la vida real.
       *[other] El modelo se hizo para dar más peso a los resultados poco comunes.
    }
standing =
    { $standing ->
        [high] Su puntuación es más alta que la de la mayoría del grupo del estudio.
        [low] Su puntuación es más baja que la de la mayoría del grupo del estudio.
       *[middle] Su puntuación está cerca del centro del grupo del estudio.
    }
rank = Este modelo da una puntuación que solo compara a unas personas con otras.
rank-why = No puede decir qué tan probable es en su caso, ni cuándo podría pasar.
class = La respuesta del modelo en su caso es: { $value }.
class-why = Solo responde sí o no, y puede equivocarse.
withheld = El modelo no puede dar un número útil en su caso.
ask-meaning = Pregunte a su médico o enfermera qué significa esto para usted.
like-you = Personas como usted
group = Todo el grupo del estudio
group-narrowed = El grupo del estudio: { $who }
over = más de { $amount }
up-to = { $amount } o menos
key = Cada figura oscura es una persona a la que le pasará. Cada figura clara es una a la que no.

reasons-fixed = Otras cosas que cuentan
reasons-beside = Esto le compara con personas así: { $who }.
reasons-note = Son patrones en grupos de personas. Puede que no sean causas.
reasons-changeable = Cosas que pueden cambiar
raises =
    { $tone ->
        [bad] sube su riesgo
        [value] sube el número
        [score] sube su puntuación
       *[other] sube su probabilidad
    }
lowers =
    { $tone ->
        [bad] baja su riesgo
        [value] baja el número
        [score] baja su puntuación
       *[other] baja su probabilidad
    }

scenarios = Si sus resultados fueran otros
scenario = { $changes }: { $result }.
scenario-note = Eso dice el modelo de personas así. Un tratamiento puede lograr más o menos.

limits = Lo que esta página no puede decirle
limit-one = No puede decir qué le pasará a usted. Habla de grupos de personas.
limit-data = Aprendió de este grupo: { $population }
limit-other = Aprendió de otras personas, que quizá no sean como usted.
limit-told = Solo conoce los datos que están al pie de esta página.
limit-missing = No se le dijo: { $measures }.
limit-unusual = Algunos de sus resultados son antiguos o poco comunes, así que es menos seguro.

questions = Preguntas que puede hacer
question-mean = ¿Qué significa esto para mí?
question-do = ¿Qué puedo hacer y cuánto ayudaría?
question-again = ¿Cuándo debemos revisarlo otra vez?
plan = Lo que acordamos
medicines = No empiece, deje ni cambie un medicamento por esta página. Hable primero con su médico.

footer-model = Modelo: { $title }, versión { $version }.
footer-values = Datos usados: { $values }.
footer-caution = Esta herramienta no ha sido probada ni aprobada para la atención médica.

## Units that are words

unit-years = { $count ->
        [one] año
       *[other] años
    }
unit-months = { $count ->
        [one] mes
       *[other] meses
    }
unit-weeks = { $count ->
        [one] semana
       *[other] semanas
    }
unit-days = { $count ->
        [one] día
       *[other] días
    }
