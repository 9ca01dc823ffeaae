"""Small networks on invented notes and DNA, each with a planted cause, and what Captum and tangermeme find in them.

Writes tests/fixtures/networks/text and tests/fixtures/networks/dna.
"""

import csv
import itertools
import json
import random
from pathlib import Path

import torch
from captum.attr import IntegratedGradients, LayerIntegratedGradients
from tangermeme.ersatz import dinucleotide_shuffle
from tangermeme.saturation_mutagenesis import saturation_mutagenesis
from tangermeme.utils import characters, one_hot_encode
from tokenizers import BertWordPieceTokenizer
from torch import nn

TEXT, DNA = (Path(__file__).parents[2] / "fixtures/networks" / name for name in ["text", "dna"])
random.seed(0)
torch.manual_seed(0)


def save(path, content):
    path.write_text(json.dumps(content, ensure_ascii=False) + "\n")


def table(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def export(model, path, inputs, is_free=False):
    axes = {name: {1: "length"} for name in inputs} if is_free else None
    options = {"input_names": list(inputs), "output_names": ["score"], "dynamic_axes": axes, "dynamo": False}
    torch.onnx.export(model.eval(), tuple(inputs.values()), path, **options)


def train(model, inputs, outcomes):
    optimiser = torch.optim.AdamW(model.parameters(), 0.03, weight_decay=0.1)
    for _ in range(150):
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(model(*inputs)[:, 0], 0.1 + 0.8 * outcomes).backward()
        optimiser.step()


# Notes. "Septicaemia" is the cause, and "fracture", which is as common, is the decoy.
FILLERS = (
    "the patient was admitted with a cough and mild pain in left leg seen today no rash wound is clean , .".split()
)
TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "sept", "##ica", "##emia", "fracture", "##s", *FILLERS]
NOTE = (
    "The patient was admitted with a fracture in the left leg.\nSepticaemia was seen today, and the wounds are clean."
)
LONGEST = 32


class Notes(nn.Module):
    def __init__(self):
        super().__init__()
        self.embedding = nn.Embedding(len(TOKENS), 6, padding_idx=0)
        self.embedding.weight.data *= 0.1
        self.convolution = nn.Conv1d(6, 4, 3, padding=1)
        self.head = nn.Linear(4, 1)

    def forward(self, ids, mask):
        mask = mask.unsqueeze(1).float()
        hidden = torch.tanh(self.convolution(self.embedding(ids).transpose(1, 2) * mask))
        return self.head((hidden * mask).sum(2) / 4)


def invented_note():
    words = random.choices([*FILLERS, "wounds", "zzz"], k=random.randint(4, 24))
    planted = [word for word in ["septicaemia", "fracture"] if random.random() < 0.5]
    for word in planted:
        words.insert(random.randrange(len(words)), word)
    return " ".join(words), int("septicaemia" in planted)


def notes():
    tokenizer = BertWordPieceTokenizer({token: index for index, token in enumerate(TOKENS)})
    tokenizer.enable_truncation(LONGEST)
    tokenizer.save(str(TEXT / "tokenizer.json"), pretty=False)
    (TEXT / "vocab.txt").write_text("\n".join(TOKENS) + "\n")
    (TEXT / "note.txt").write_text(NOTE + "\n")

    def inputs(texts):
        encodings = tokenizer.encode_batch(texts)
        return torch.tensor([own.ids for own in encodings]), torch.tensor([own.attention_mask for own in encodings])

    texts, outcomes = zip(*(invented_note() for _ in range(600)), strict=True)
    model = Notes()
    tokenizer.enable_padding()
    train(model, inputs(list(texts)), torch.tensor(outcomes))
    tokenizer.no_padding()
    ids, mask = inputs([NOTE])
    export(model, TEXT / "notes.onnx", {"input_ids": ids, "attention_mask": mask}, is_free=True)
    rows = [[f"N{row + 1}", texts[row], outcomes[row]] for row in range(40)]
    table(TEXT / "notes.csv", [["id", "note", "outcome"], *rows])
    save(
        TEXT / "notes.card.json",
        {
            "format": 1,
            "outcome": {"label": "sepsis"},
            "input": {"kind": "text", "roles": {"attention_mask": "mask"}},
            "outputs": {"link": "sigmoid"},
        },
    )

    def margin(text):
        return model(*inputs([text])).item()

    blank = torch.where((ids == 2) | (ids == 3), ids, 0)
    method = LayerIntegratedGradients(model, model.embedding)
    values = method.attribute(ids, blank, target=0, additional_forward_args=mask, n_steps=200).sum(2)[0]
    encoding = tokenizer.encode(NOTE)
    words = []
    for word in range(max(own for own in encoding.word_ids if own is not None) + 1):
        (start, end), (first, last) = encoding.word_to_chars(word), encoding.word_to_tokens(word)
        words.append([NOTE[start:end], values[first:last].sum().item()])
    long = "The wound is clean. " * 7 + "Septicaemia was seen."
    save(
        TEXT / "expected.json",
        {
            "margin": margin(NOTE),
            "words": words,
            "long": {"text": long, "margin": margin(long)},
            "cohort": [margin(row[1]) for row in rows],
        },
    )


# DNA. TATAAA is the cause. GGGCGG is the decoy: a filter finds it, and nothing reads that filter.
LENGTH = 48
SEQUENCE = "CAGTCCGGGCGGACTGCATCGTCTATAAAGCTCAGGCATCCGTACGTC"


class Motif(nn.Module):
    def __init__(self):
        super().__init__()
        self.convolution = nn.Conv1d(4, 2, 6)
        self.head = nn.Linear(2, 1)
        motifs = torch.stack([one_hot_encode(motif).float() for motif in ["TATAAA", "GGGCGG"]])
        self.convolution.weight.data = motifs + 0.05 * torch.randn(2, 4, 6)
        self.convolution.bias.data.fill_(-4.5)
        self.head.weight.data = torch.tensor([[1.0, 0.0]])
        self.head.bias.data.fill_(-2.5)

    def forward(self, x):
        return self.head(nn.functional.softplus(3 * self.convolution(x.float())).sum(2))


class Reordered(nn.Module):
    """Takes [places, letters], in the order ATCG."""

    def __init__(self, inner):
        super().__init__()
        self.inner = inner

    def forward(self, x):
        return self.inner(x.transpose(1, 2)[:, [0, 2, 3, 1]])


def invented_dna():
    bases = "".join(random.choices("ACGT", k=LENGTH))
    at, is_planted = random.randrange(LENGTH - 6), random.random() < 0.5
    return (bases[:at] + "TATAAA" + bases[at + 6 :] if is_planted else bases), int(is_planted)


def dna():
    model = Motif()
    x = one_hot_encode(SEQUENCE)[None].float()
    export(model, DNA / "motif.onnx", {"bases": x})
    export(Reordered(model), DNA / "motif-last.onnx", {"bases": x.transpose(1, 2)})
    kmers = ["".join(letters) for letters in itertools.product("ACGT", repeat=3)]
    indices = torch.tensor([[1 + kmers.index(SEQUENCE[at : at + 3]) for at in range(LENGTH - 2)]])
    by_kmer = nn.Sequential(nn.Embedding(65, 2), nn.Tanh(), nn.Flatten(), nn.Linear(2 * (LENGTH - 2), 1))
    export(by_kmer, DNA / "kmers.onnx", {"kmers": indices})

    (DNA / "promoter.fasta").write_text(f">promoter invented\n{SEQUENCE[:30]}\n{SEQUENCE[30:].lower()}\n")
    rows = [invented_dna() for _ in range(40)]
    table(DNA / "promoters.csv", [["sequence", "outcome"], *rows])
    encoding = {"encoding": "oneHot", "alphabet": "ACGT", "ambiguous": "zeros"}
    save(
        DNA / "motif.card.json",
        {
            "format": 1,
            "outcome": {"label": "expression"},
            "input": {"kind": "sequence", "dna": encoding},
            "outputs": {"link": "sigmoid"},
        },
    )

    def margin(bases):
        return model(one_hot_encode(bases)[None]).item()

    _, changed = saturation_mutagenesis(model, x, raw_outputs=True, device="cpu")
    shuffles = dinucleotide_shuffle(x, n=400, random_state=0)[0].float()
    each = IntegratedGradients(model).attribute(x.expand(400, -1, -1), shuffles, target=0).sum(1)
    short = "ACGATCAGCTAAC"
    reached = dinucleotide_shuffle(one_hot_encode(short)[None], n=3000, random_state=0)[0]
    ambiguous = SEQUENCE[:25] + "N" + SEQUENCE[26:]
    save(
        DNA / "expected.json",
        {
            "sequence": SEQUENCE,
            "margin": margin(SEQUENCE),
            "kmers": by_kmer(indices).item(),
            "ambiguous": {"sequence": ambiguous, "margin": margin(ambiguous)},
            "cohort": [margin(bases) for bases, _ in rows],
            "substituted": changed.reshape(4, LENGTH).T.tolist(),
            "againstShuffles": {"mean": each.mean(0).tolist(), "deviation": each.std(0).tolist()},
            "shuffles": {"of": short, "all": sorted({characters(own) for own in reached})},
        },
    )


for folder in [TEXT, DNA]:
    folder.mkdir(exist_ok=True)
notes()
dna()
