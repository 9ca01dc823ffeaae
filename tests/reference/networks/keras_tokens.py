"""What Keras' two tokenisers make of awkward texts. Writes tests/fixtures/networks/tokens/keras.json."""

import json

import keras
from awkward_texts import FITTED, IS_LARGE, TEXTS, save
from tensorflow.keras.preprocessing.text import Tokenizer

cases = {}
for name, options in {
    "Tokenizer": {},
    "Tokenizer with few words": {"num_words": 2000 if IS_LARGE else 12, "oov_token": "<OOV>"},
    "cased Tokenizer": {"lower": False, "filters": ".,", "oov_token": "<OOV>"},
}.items():
    tokenizer = Tokenizer(**options)
    tokenizer.fit_on_texts(FITTED)
    saved = json.loads(tokenizer.to_json())
    for counts in ["word_counts", "word_docs", "index_docs", "index_word"]:
        saved["config"][counts] = "{}"
    cases[name] = {"saved": saved, "indices": tokenizer.texts_to_sequences(TEXTS)}

for standardize, card in {
    "lower_and_strip_punctuation": {},
    "lower": {"filters": ""},
    "strip_punctuation": {"lower": False},
}.items():
    layer = keras.layers.TextVectorization(standardize=standardize, ragged=True)
    layer.adapt(FITTED)
    cases[f"TextVectorization, {standardize}"] = {
        "saved": [str(token) for token in layer.get_vocabulary()],
        "card": {"tokeniser": "textVectorization", **card},
        "indices": layer(TEXTS).to_list(),
    }

save("keras.json", {"texts": TEXTS, "cases": cases})
