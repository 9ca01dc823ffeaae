## El paso del autor para una historia, un texto o ADN

coding_vocabulary = Vocabulario
coding_vocabulary_hint = { $kind ->
    [visits] Los códigos en el orden del modelo. Añada una lista de códigos y nombres, o su árbol, y cada código se mostrará por su nombre.
   *[text] El archivo de su tokenizador, o los tokens en el orden del modelo.
}
coding_open = Abrir un archivo de vocabulario
coding_entries = { $count ->
    [one] Una entrada
   *[other] { $count } entradas
}
coding_pad_token = Entrada para el relleno
coding_unknown_token = Entrada para lo desconocido
coding_length = Longitud
coding_length_hint = { $kind ->
    [visits] Deje vacíos ambos números si el modelo fija la longitud, o toma cada historia con la suya. El principio de una historia son sus visitas más antiguas.
   *[text] Deje vacíos ambos números si el modelo fija la longitud, o toma cada caso con la suya.
}
coding_fixed_length = Cada caso se lleva a
coding_most = O se recorta como máximo a
coding_padding = Un caso corto se rellena por
coding_truncation = Un caso largo pierde
coding_side = { $side ->
    [start] El principio
   *[end] El final
}
coding_role = Qué contiene «{ $name }»
coding_role_choice = { $role ->
    [mask] 1, y 0 en el relleno
    [paddingMask] 1 en el relleno
    [lengths] La longitud del caso
    [segments] Segmentos
    [positions] El número de cada posición
    [visitNumbers] La visita de cada código
    [daysBetween] Días desde la visita anterior
    [daysSinceFirst] Días desde la primera visita
    [daysBeforeLast] Días hasta la última visita
    [ages] La edad en cada visita
    [measures] Las medidas
    [measureMask] 1 donde se midió
   *[others] Otros valores
}

## Una historia

coding_codes = Códigos
coding_system = Su sistema
coding_system_choice = { $system ->
    [icd9] Diagnósticos de la CIE-9
    [icd10] Diagnósticos de la CIE-10
    [icd9Procedures] Procedimientos de la CIE-9
    [icd10Procedures] Procedimientos de la CIE-10
    [snomed] SNOMED CT
    [cpt] CPT
    [rxnorm] RxNorm
    [atc] ATC
    [ndc] NDC
   *[other] Otro
}
coding_prefixes = O un sistema para cada prefijo
coding_characters = Caracteres que conserva un diagnóstico
coding_visits = Visitas
coding_encoding = Se dan como
coding_encoding_choice = { $how ->
   *[multiHot] 0 o 1 por código, por visita
    [indices] Índices de los códigos, por visita
    [list] Una sola lista de índices
    [bag] Una bolsa de códigos
}
coding_counts = Se cuentan las visitas de cada código
coding_order = Orden
coding_order_choice = { $order ->
    [newestFirst] La más reciente primero
   *[oldestFirst] La más antigua primero
}
coding_keep_empty = Se conserva una visita sin códigos conocidos
coding_start = Entrada antes de la lista
coding_separator = Entrada tras cada visita
coding_days_per = Los días se dividen entre
coding_days_log = Después se toma log(1 + x)
coding_age_offset = Se suma a cada edad
coding_measures = Medidas
coding_measures_hint = Solo si el modelo recibe números en cada visita, como la frecuencia cardíaca.
coding_measure_names = Sus nombres, en el orden del modelo
coding_measure_unit = { $name }: unidad
coding_measure_mean = { $name }: media que se resta
coding_measure_std = { $name }: después se divide entre
coding_measure_fill = { $name }: si falta
coding_measure_aliases = { $name }: otros nombres, LOINC
coding_fill_choice = { $how ->
    [forward] Su último valor o, si no, la media
    [mean] La media
   *[zero] Cero
}

## Un texto

coding_words = Palabras
coding_tokeniser = Se dividen con
coding_tokeniser_choice = { $name ->
    [wordPiece] WordPiece, como en BERT
    [kerasTokenizer] Tokenizer, de Keras
    [textVectorization] TextVectorization, de Keras
    [basicEnglish] basic_english, de torchtext
   *[split] split(), de Python
}
coding_lower = Se pasan a minúsculas
coding_before = Tokens antes de un caso
coding_after = Tokens después de él

## ADN

coding_bases = Bases
coding_dna_choice = { $how ->
   *[oneHot] Un canal por base
    [indices] Índices
}
coding_alphabet = Letras, en el orden del modelo
coding_k = Bases por token
coding_stride = Bases de un token al siguiente
coding_first_index = Primer índice, si no hay vocabulario
coding_ambiguous = Una N se da como
coding_ambiguous_choice = { $how ->
   *[zeros] Ceros
    [uniform] Un cuarto para cada base
    [shared] Partes iguales, según la IUPAC
}
