"""The texts on which tokenisers are compared, and where the results go.

`SCRIPT FOLDER TABLE` adds the last column of a CSV file and every character of Unicode, and writes to that folder.
Then `TOKENS_FIXTURES=FOLDER cargo test -p bedside-tokens` compares them all.
"""

import csv
import json
import sys
from pathlib import Path

IS_LARGE = len(sys.argv) > 2
FOLDER = Path(sys.argv[1]) if IS_LARGE else Path(__file__).parents[2] / "fixtures/networks/tokens"

TEXTS = [
    "The patient was admitted with fever, and septicaemia was found.",
    'No fever. The patient\'s wound (left leg) is "clean"; follow-up: 2.5 weeks?!',
    "Café au lait, Ménière and Sjögren; ÉRYTHÈME and cafe\u0301, Ångström \u212b 5 µg 37°C",
    "ΟΔΟΣ ΣΟΦΟΣ, Σ İstanbul ıI Straße ǅ ﬁbrosis fever",
    "患者有发热fever症状。한국어 がぎ fever\U00020000\uf900",
    "fe\x00ver\x07 a\u200bb \ufeffwound \ufffd so\u00adft \ue000 leg",
    "fever\u00a0and\u2003wound\u3000leg\x0bthe\x0cno\x1cwas\x85is\u2028left\r\nclean\tweeks",
    "fever " + "a" * 100 + " " + "a" * 101 + " " + "é" * 100 + " wound",
    "[CLS] fever[SEP]wound [MASK] [mask] [UNK] [PAD] ##ver ## # <unk> <pad>",
    'fever<br />wound <BR /> leg<br "/>the<br/>no <br  /> is',
    "COVID-19 and covid-19x, precovid-19 Heart Failure heart  failure NYHA nyha",
    "«fever» — ‘wound’… ¿no? a+b=c $5 ^_^ 😀 fever👩‍⚕️ x\U0001d16d\u0301\U0001d165y",
    "  fever  ",
    "fever and wound " * 12,
]
FITTED = TEXTS[:4] + [TEXTS[6]]
if IS_LARGE:
    with open(sys.argv[2], newline="") as table:
        real = [row[-1] for row in csv.reader(table)]
    points = [chr(point) for point in range(0x110000) if not 0xD800 <= point < 0xE000]
    TEXTS += real + ["fever " + " ".join(f"a{c}b" for c in points[at : at + 64]) for at in range(0, len(points), 64)]
    FITTED += real[:1000]


def save(name, content):
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / name).write_text(json.dumps(content, separators=(",", ":")) + "\n")
