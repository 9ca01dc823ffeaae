"""What Hugging Face's tokenizers, torchtext and str.split make of awkward texts.

Writes tests/fixtures/networks/tokens/torch.json. Install torchtext with --no-deps: only one file of it is run.
"""

import json
import runpy
import string
from importlib.util import find_spec
from pathlib import Path

from awkward_texts import FITTED, IS_LARGE, TEXTS, save
from tokenizers import AddedToken, BertWordPieceTokenizer, Tokenizer

cases = {}
basic_english = runpy.run_path(Path(find_spec("torchtext").origin).parent / "data/utils.py")["get_tokenizer"](
    "basic_english"
)
for name, split, card in [
    ("basic_english", basic_english, {"tokeniser": "basicEnglish"}),
    ("split", str.split, {"tokeniser": "split", "lower": False}),
    ("lower and split", lambda text: text.lower().split(), {"tokeniser": "split", "lower": True}),
]:
    words = dict.fromkeys(["<pad>", "<unk>", *(word for text in FITTED for word in split(text))])
    index = {word: place for place, word in enumerate(words)}
    indices = [[index.get(word, 1) for word in split(text)] for text in TEXTS]
    cases[name] = {"saved": index, "card": card, "unknown": "<unk>", "indices": indices}

WORDS = (
    "the The patient was with fever and sept ##ica ##emia found no wound leg cafe Café ##ver ##aa nyha 患 发 热 。 «"
)
LETTERS = string.ascii_letters + string.digits + "éÉßσςοδφı한かが\U0001d165\U0001d16d"
TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split(), *".,-#[]'", *LETTERS]
TOKENS += [f"##{letter}" for letter in LETTERS]


def bert(**options):
    own = BertWordPieceTokenizer({token: index for index, token in enumerate(TOKENS)}, **options)
    return Tokenizer.from_str(own.to_str())


tokenizers = {
    "uncased": bert(),
    "cased": bert(lowercase=False),
    "uncased with accents": bert(strip_accents=False, handle_chinese_chars=False),
    "added": bert(),
    "cut at the end": bert(),
    "cut at the start": bert(),
}
tokenizers["added"].add_tokens(["COVID-19", "covid", "heart failure", AddedToken("leg", normalized=False)])
tokenizers["added"].add_tokens([AddedToken("cafes", normalized=False), AddedToken("clean", normalized=False)])
for name, direction in [("cut at the end", "right"), ("cut at the start", "left")]:
    tokenizers[name].enable_truncation(16, direction=direction)
    tokenizers[name].enable_padding(length=16, direction=direction)
if IS_LARGE:
    for name in ["bert-base-uncased", "bert-base-cased", "bert-base-multilingual-cased"]:
        tokenizers[name] = Tokenizer.from_pretrained(f"google-bert/{name}")

for name, tokenizer in tokenizers.items():
    encodings = tokenizer.encode_batch(TEXTS)
    cases[name] = {"saved": json.loads(tokenizer.to_str()), "indices": [own.ids for own in encodings]}
    if name in ["uncased", "added", "cut at the start", "bert-base-uncased"]:
        cases[name]["offsets"] = [own.offsets for own in encodings]

save("torch.json", {"texts": TEXTS, "cases": cases})
