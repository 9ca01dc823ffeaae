"""Networks on visits, text and DNA whose lengths are free and unmasked, with PyTorch's and Captum's answers."""

import json

import numpy as np
import torch
from captum import attr
from oracle import FIXTURES
from torch import nn

FOLDER = FIXTURES / "content"
CODES = [f"A{number:02}" for number in range(30)]
LABELS = [f"B{number // 10:02}.{number % 10}" for number in range(300)]
WORDS = ["[PAD]", "[UNK]", *"no chest pain at rest fever and cough since monday".split()]


def listed(values):
    return [float(f"{value:.7g}") for value in values.detach().flatten()]


def export(model, name, example, axes):
    path = FOLDER / f"{name}.onnx"
    torch.onnx.export(model.eval(), example, path, input_names=list(axes), dynamic_axes=axes, dynamo=False)


class NextVisit(nn.Module):
    """Hundreds of labels, from indices by visit and an age."""

    def __init__(self):
        super().__init__()
        self.embedding = nn.Embedding(len(CODES) + 1, 4)
        self.recurrent = nn.GRU(4, 4, batch_first=True)
        self.head = nn.Linear(5, len(LABELS))

    def forward(self, codes, age):
        states, _ = self.recurrent(self.embedding(codes).sum(2))
        return self.head(torch.cat([states[:, -1], age], 1))


class Note(nn.Module):
    def __init__(self):
        super().__init__()
        self.embedding = nn.Embedding(len(WORDS), 4)
        self.convolution = nn.Conv1d(4, 4, 3, padding=1)
        self.head = nn.Linear(4, 1)

    def forward(self, words):
        return 4 * self.head(self.convolution(self.embedding(words).transpose(1, 2)).tanh().mean(2))


def integrated(model, indices, *others, target):
    """The embedding of index 0 is the baseline. Further inputs go from zero too."""
    embedding = attr.configure_interpretable_embedding_layer(model, "embedding")
    inputs = (embedding.indices_to_embeddings(indices), *others)
    baselines = (embedding.indices_to_embeddings(0 * indices), *(0 * own for own in others))
    values = attr.IntegratedGradients(model).attribute(inputs, baselines, target=target, n_steps=200)
    attr.remove_interpretable_embedding_layer(model, embedding)
    return listed(values[0].sum(-1))


def visits(random):
    model = NextVisit()
    codes, ages = random.integers(0, len(CODES) + 1, (3, 4, 3)), random.normal(size=(3, 1)).astype("f4")
    np.savez(FOLDER / "visits.npz", codes=codes.astype("i2"), age=ages, y=np.arange(3))
    inputs = torch.tensor(codes), torch.tensor(ages)
    export(model, "visits", tuple(own[:1] for own in inputs), {"codes": {1: "visits"}, "age": {}})

    lines, risks = ["patient,date,code,age,B00.7,prediction"], []
    for patient in range(60):
        history = [sorted(random.choice(20, 3, replace=False)) for _ in range(random.integers(2, 6))]
        age = int(random.integers(30, 90))
        risk = model(torch.tensor([history]) + 1, torch.tensor([[(age - 60) / 15]]))[0, 7].sigmoid().item()
        risks.append(risk)
        outcome = int(random.random() < risk)
        for visit, own in enumerate(history):
            lines += [f"P{patient},2020-0{visit + 1}-15,{CODES[code]},{age},{outcome},{risk:.5f}" for code in own]
    (FOLDER / "histories.csv").write_text("\n".join(lines) + "\n")
    return {"margins": listed(model(*inputs)[:, ::50]), "map": integrated(model, *inputs, target=7), "risks": risks}


def text(random):
    model = Note()
    words = random.integers(0, len(WORDS), (3, 9))
    np.save(FOLDER / "text.npy", words.astype("u1"))
    words = torch.tensor(words)
    export(model, "text", (words[:1],), {"words": {1: "length"}})
    notes = ["no chest pain", "fever and cough since monday and chest pain at rest"]
    risks = {note: model(torch.tensor([[WORDS.index(w) for w in note.split()]])).sigmoid().item() for note in notes}
    return {"margins": listed(model(words)), "map": integrated(model, words, target=0), "risks": risks, "words": WORDS}


def sequence(random):
    model = nn.Sequential(nn.Conv1d(4, 4, 3), nn.Tanh(), nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(4, 1))
    bases = np.eye(4, dtype="i1")[random.integers(0, 4, (3, 11))].transpose(0, 2, 1)
    np.save(FOLDER / "sequence.npy", np.ascontiguousarray(bases))
    bases = torch.tensor(bases, dtype=torch.float32)
    export(model, "sequence", (bases[:1],), {"bases": {2: "length"}})
    return {"margins": listed(model(bases)), "map": listed(attr.IntegratedGradients(model).attribute(bases, target=0))}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    expected = {kind.__name__: kind(random) for kind in (visits, text, sequence)}
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n")
