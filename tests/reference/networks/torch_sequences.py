"""Small networks of coded visits, text and DNA, as people write them, from both of PyTorch's exporters.

    python tests/reference/networks/torch_sequences.py [NAME...]    # needs transformers

NAME.json has PyTorch's own outputs, and for each index its vector times that vector's gradient. A network with a free
length is exported at another length than the one that is recorded.
"""

import sys

import numpy as np
import torch
import torch.nn.functional as F
from oracle import invented, record, weighting
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from torch_networks import FOLDER, Net, NetOfTwo, shrink

CODES = 9
VISITS = np.array([[[3, 8, 0], [1, 0, 0], [5, 2, 7], [4, 4, 0], [0, 0, 0], [0, 0, 0]]])
WORDS = np.array([[2, 7, 5, 8, 3, 0, 0]])
REAL = (WORDS > 0).astype("int64")


class NetOfThree(Net):
    def forward(self, x, y, z):
        return self.run(self, x, y, z)


class OneHot(nn.Module):
    def forward(self, x):
        return F.one_hot(x, 4).float()


def embedding(width=4, rows=CODES):
    return nn.Embedding(rows, width, padding_idx=0)


def visits_retain():
    """With packed sequences and a masked softmax."""

    def forward(m, codes, lengths):
        x = m.embed(codes).sum(2)
        # The exporter needs a packing for each unpacking.
        states = [gru(pack_padded_sequence(x, lengths, batch_first=True))[0] for gru in [m.first, m.second]]
        g, h = (pad_packed_sequence(own, batch_first=True, total_length=x.shape[1])[0] for own in states)
        is_real = torch.arange(g.shape[1])[None] < lengths[:, None]
        alpha = m.alpha(g).masked_fill(~is_real[..., None], -1e9).softmax(1)
        return m.head(torch.bmm(alpha.transpose(1, 2), m.beta(h).tanh() * x).squeeze(1))

    grus = {name: nn.GRU(4, 3, batch_first=True) for name in ["first", "second"]}
    dense = {"alpha": nn.Linear(3, 1), "beta": nn.Linear(3, 4), "head": nn.Linear(4, 2)}
    return NetOfTwo(forward, embed=embedding(), **grus, **dense), [VISITS, np.array([4])]


def dipole():
    def forward(m, visits, mask):
        states = m.gru(m.embed(visits).relu())[0]
        last = states[torch.arange(states.shape[0]), mask.sum(1).long() - 1]
        scores = torch.bmm(m.general(last)[:, None], states.transpose(1, 2))
        context = torch.bmm(scores.masked_fill(mask[:, None] == 0, float("-inf")).softmax(-1), states)
        return m.head(m.join(torch.cat([context[:, 0], last], 1)).tanh())

    dense = {"embed": nn.Linear(CODES, 4), "general": nn.Linear(6, 6), "join": nn.Linear(12, 4)}
    net = NetOfTwo(forward, gru=nn.GRU(4, 3, batch_first=True, bidirectional=True), head=nn.Linear(4, 2), **dense)
    return net, [(invented((1, 6, CODES), 0) > 0.5).astype("float32"), VISITS.any(2)]


def bags():
    def forward(m, codes):
        x = m.embed(codes.flatten(0, 1)).view(codes.shape[0], codes.shape[1], -1)
        states = m.gru(x)[0]
        last = ((codes != 0).any(2).sum(1) - 1).clamp(min=0)
        return m.head(states.gather(1, last[:, None, None].expand(-1, 1, 3))[:, 0])

    embed = nn.EmbeddingBag(CODES, 4, mode="mean")
    return Net(forward, embed=embed, gru=nn.GRU(4, 3, batch_first=True), head=nn.Linear(3, 2)), [VISITS]


def packed():
    def forward(m, words, lengths):
        x = pack_padded_sequence(m.embed(words), lengths, batch_first=True, enforce_sorted=False)
        states, (last, _) = m.lstm(x)
        states = pad_packed_sequence(states, batch_first=True, total_length=words.shape[1])[0]
        return m.head(torch.cat([last[-2], last[-1], states.sum(1) / lengths[:, None]], 1))

    lstm = nn.LSTM(4, 2, 2, batch_first=True, bidirectional=True)
    return NetOfTwo(forward, embed=embedding(), lstm=lstm, head=nn.Linear(8, 2)), [WORDS, REAL.sum(1)]


def behrt():
    def forward(m, codes, ages, segments):
        visits = (codes == 5).long().cumsum(1)
        x = m.embed(codes) + m.ages(ages) + m.segments(segments) + m.places(visits)
        x = m.encoder(m.norm(x), src_key_padding_mask=codes == 0)
        return m.head(m.pool(x[:, 0]).tanh())

    layer = nn.TransformerEncoderLayer(4, 2, 6, activation="gelu", batch_first=True)
    tables = {"embed": embedding(), "ages": embedding(), "segments": embedding(rows=2), "places": embedding()}
    parts = {"norm": nn.LayerNorm(4), "pool": nn.Linear(4, 4), "head": nn.Linear(4, 3)}
    net = NetOfThree(forward, encoder=nn.TransformerEncoder(layer, 2, enable_nested_tensor=False), **tables, **parts)
    return net, [WORDS, np.array([[4, 4, 4, 6, 6, 0, 0]]), np.array([[0, 0, 0, 1, 1, 0, 0]])]


def text_cnn():
    def forward(m, words):
        x = m.embed(words).unsqueeze(1)
        maps = [conv(x).relu().squeeze(3) for conv in m.convs]
        return m.head(torch.cat([own.max(2).values for own in maps], 1))

    convs = nn.ModuleList(nn.Conv2d(1, 3, (size, 4)) for size in [2, 3])
    return Net(forward, embed=embedding(), convs=convs, head=nn.Linear(6, 2)), [WORDS]


def dna():
    def forward(m, bases):
        x = m.embed(bases).transpose(1, 2)
        return m.head(m.body(x) + m.body(x.flip(1, 2)))

    body = nn.Sequential(nn.Conv1d(4, 3, 3), nn.ReLU(), nn.MaxPool1d(2), nn.Flatten())
    return Net(forward, embed=OneHot(), body=body, head=nn.Linear(12, 1)), [np.array([[0, 3, 1, 2, 2, 0, 1, 3, 3, 0]])]


def bert():
    from transformers import BertConfig, BertForSequenceClassification

    sizes = {"hidden_size": 4, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 6}
    config = BertConfig(vocab_size=CODES, max_position_embeddings=12, initializer_range=0.5, **sizes)
    net = NetOfThree(lambda m, *given: m.model(*given).logits, model=BertForSequenceClassification(config))
    return net, [WORDS, REAL, np.array([[0, 0, 0, 1, 1, 0, 0]])]


def distilbert():
    from transformers import DistilBertConfig, DistilBertForSequenceClassification

    sizes = {"dim": 4, "n_layers": 2, "n_heads": 2, "hidden_dim": 6, "attn_implementation": "eager"}
    config = DistilBertConfig(vocab_size=CODES, max_position_embeddings=12, initializer_range=0.5, **sizes)
    net = NetOfTwo(lambda m, *given: m.model(*given).logits, model=DistilBertForSequenceClassification(config))
    return net, [WORDS, REAL]


NETWORKS = {
    visits_retain: "script-17-free",
    dipole: "script-17-free dynamo-20",
    bags: "script-17-free dynamo-20",
    packed: "script-17-free",
    behrt: "script-17 dynamo-20-free",
    text_cnn: "script-13-free dynamo-20-free",
    dna: "script-17 dynamo-20",
    bert: "script-17-free dynamo-20-free",
    distilbert: "script-14-free dynamo-20-free",
}


def export(net, inputs, path, variant):
    exporter, opset, *is_free = variant.split("-")
    names = [f"input{place}" for place in range(len(inputs))]
    options = {"dynamo": exporter == "dynamo", "opset_version": int(opset), "input_names": names, "verbose": False}
    if is_free:
        inputs = [torch.cat([own[:, :1], own], 1) if own.dim() > 1 else own + 1 for own in inputs]
        if exporter == "dynamo":
            options["dynamic_shapes"] = [{1: torch.export.Dim.DYNAMIC} for _ in inputs]
        else:
            options["dynamic_axes"] = {
                name: {1: "length"} for name, own in zip(names, inputs, strict=True) if own.dim() > 1
            }
    torch.onnx.export(net, tuple(inputs), path, **options)
    shrink(path)


def watch_vectors(net, inputs):
    """Fills a list with each lookup by an input: the input's place, and the vectors."""
    seen = []

    def note(part, given, vectors):
        is_bag = isinstance(part, nn.EmbeddingBag)
        for place, own in enumerate(inputs):
            if own.data_ptr() == given[0].data_ptr():
                vectors = (F.embedding(given[0], part.weight) if is_bag else vectors).detach().requires_grad_()
                seen.append((place, vectors))
                return vectors.mean(1) if is_bag else vectors

    tables = [part for part in net.modules() if isinstance(part, nn.Embedding | nn.EmbeddingBag | OneHot)]
    return seen, [part.register_forward_hook(note) for part in tables]


def make(build, variants):
    torch.manual_seed(1)
    net, arrays = build()
    for weights in net.eval().parameters():
        weights.data += 0.3 * torch.randn_like(weights)
    inputs = [torch.tensor(array, requires_grad=array.dtype == "float32") for array in arrays]
    seen, hooks = watch_vectors(net, inputs)
    output = net(*inputs)
    (output * torch.tensor(weighting(output.shape))).sum().backward()
    gradients = [own.grad if own.grad is None else own.grad.numpy() for own in inputs]
    for place, vectors in seen:
        gradients[place] = (vectors * vectors.grad).sum(-1).detach().numpy()
    record(FOLDER / f"{build.__name__}.json", arrays, [output.detach().numpy()], gradients)
    for hook in hooks:
        hook.remove()
    for variant in variants.split():
        export(net, [own.detach() for own in inputs], FOLDER / f"{build.__name__}.{variant}.onnx", variant)


if __name__ == "__main__":
    for build, variants in NETWORKS.items():
        if build.__name__ in sys.argv[1:] or not sys.argv[1:]:
            make(build, variants)
