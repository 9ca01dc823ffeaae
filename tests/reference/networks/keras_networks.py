"""Small Keras networks, in Keras' own files and through tf2onnx.

    python tests/reference/networks/keras_networks.py 3 [NAME...]
    python tests/reference/networks/keras_networks.py 2 [NAME...]    # needs tf_keras
    python tests/reference/networks/keras_networks.py 3-12 masked words joined    # with Keras 3.12, whose masks differ

NAME.json has Keras' own outputs and input gradients, for every file that begins with NAME.
"""

import importlib
import sys
import zipfile

import numpy as np
import tensorflow as tf
from oracle import FIXTURES, invented, record, weighting

RELEASE = int(sys.argv[1][0])
keras = importlib.import_module("keras" if RELEASE == 3 else "tf_keras")
L = keras.layers


def residual():
    signal, age = keras.Input((30, 3), name="signal"), keras.Input((1,), name="age")
    x = L.Activation("relu")(L.BatchNormalization()(L.Conv1D(4, 4, padding="same", use_bias=False)(signal)))
    skip = L.Conv1D(5, 1)(L.MaxPooling1D(4, padding="same")(x))
    x = L.SpatialDropout1D(0.2)(L.Conv1D(4, 3, padding="causal", dilation_rate=2, activation="elu")(x))
    x = L.ReLU(negative_slope=0.1)(L.Add()([L.Conv1D(5, 6, strides=4, padding="same")(x), skip]))
    x = L.Multiply()([x, L.Dense(5, activation="sigmoid")(L.GlobalAveragePooling1D()(x))])
    x = L.Concatenate()([L.Flatten()(L.AveragePooling1D(3, 2, padding="same")(x)), L.GlobalMaxPooling1D()(x), age])
    return keras.Model([signal, age], [L.Dense(2, activation="sigmoid", name="risk")(x), L.Dense(1, name="years")(x)])


def mobile():
    base = keras.Sequential(
        [
            keras.Input((11, 10, 3)),
            L.ZeroPadding2D(((0, 1), (1, 0))),
            L.Conv2D(4, 3, strides=2, padding="same", activation="swish"),
            L.DepthwiseConv2D(3, depth_multiplier=2, padding="same", name="block"),
            L.BatchNormalization(name="block/norm" if RELEASE == 2 else None),
            L.ReLU(6),
            L.SeparableConv2D(4, (2, 3), depth_multiplier=2, activation="hard_sigmoid"),
        ]
    )
    base.layers[1].trainable = False
    return keras.Sequential(
        [
            keras.Input((11, 10, 3)),
            L.Rescaling(0.5, offset=-0.25),
            base,
            L.PReLU(shared_axes=[1, 2]),
            L.MaxPooling2D(2, 1),
            L.LayerNormalization(),
            L.GlobalAveragePooling2D(),
            L.Dense(3, activation="softmax"),
        ]
    )


def decoder():
    picture = keras.Input((6, 6, 2))
    standard = L.Normalization(mean=[0.1, 0.2], variance=[0.5, 2.0])(picture)
    low = L.Conv2D(4, 2, strides=2, groups=2, activation="tanh")(L.RandomFlip()(standard))
    ups = [
        L.UpSampling2D()(low),
        L.UpSampling2D(interpolation="bilinear")(low),
        L.Conv2DTranspose(2, 3, strides=2, padding="same")(low),
    ]
    x = L.GroupNormalization(2)(L.Cropping2D(((1, 0), (0, 2)))(L.Concatenate()(ups)))
    x = L.Permute((2, 1))(L.Reshape((-1, 10))(x))
    x = L.SeparableConv1D(2, 3, padding="same")(L.Conv1DTranspose(3, 2, strides=3)(L.Cropping1D((3, 2))(x)))
    x = L.DepthwiseConv1D(2)(L.ZeroPadding1D((2, 1))(L.UpSampling1D()(x)))
    return keras.Model(picture, L.Dense(2)(L.Flatten()(x)))


def lstm():
    return keras.Sequential(
        [
            keras.Input((6, 2)),
            L.Bidirectional(L.LSTM(3, return_sequences=True)),
            L.TimeDistributed(L.Dense(4, activation="relu")),
            L.LSTM(3, go_backwards=True),
            L.Dense(1, activation="sigmoid"),
        ]
    )


def gru():
    return keras.Sequential(
        [
            keras.Input((5, 2)),
            L.GRU(3, return_sequences=True),
            L.Bidirectional(L.GRU(2, return_sequences=True, reset_after=False), merge_mode="sum"),
            L.SimpleRNN(3, return_sequences=True),
            L.Bidirectional(L.GRU(2)),
            L.Dense(2),
        ]
    )


def transformer():
    codes, signal = keras.Input((5,), dtype="int32", name="codes"), keras.Input((5, 4), name="signal")
    x = L.Embedding(7, 4)(codes) + signal * 0.5
    x = L.LayerNormalization(epsilon=1e-6)(x + L.MultiHeadAttention(2, 3)(x, x))
    x = L.MultiHeadAttention(2, 2, value_dim=3)(x, signal, use_causal_mask=True)
    return keras.Model([codes, signal], L.Dense(2)(L.GlobalAveragePooling1D()(L.Dense(4, activation="gelu")(x))))


def states():
    signal = keras.Input((4, 5, 2))
    x = L.TimeDistributed(keras.Sequential([keras.Input((5, 2)), L.Conv1D(3, 2), L.BatchNormalization(), L.Flatten()]))(
        signal
    )
    steps, last, cell = L.LSTM(3, return_sequences=True, return_state=True, recurrent_activation="hard_sigmoid")(x)
    shared = L.Dense(3)
    x = L.LSTM(3, return_sequences=True, activation="relu")(
        L.RepeatVector(4)(shared(last)), initial_state=[last, shared(cell)]
    )
    x = L.Dot(1)([L.Softmax(axis=1)(L.Dense(1)(x)), L.Attention()([x, steps])])
    return keras.Model(signal, L.Flatten()(x))


def shared():
    lead = keras.Input((None, 1))
    features = L.LeakyReLU()(L.Conv1D(2, 3, name="inner")(lead))
    encoder = keras.Model(lead, [L.GlobalMaxPooling1D()(features), L.GlobalAveragePooling1D()(features)])
    first, second = keras.Input((None, 1), name="first"), keras.Input((None, 1), name="second")
    adapted = L.Normalization()
    adapted.adapt(invented((5, 9, 1), 0))
    (a, b), (c, d) = encoder(adapted(first)), encoder(second)
    x = L.Concatenate()([L.Subtract()([a, c]), L.Average()([b, d]), L.Maximum()([a, d]), (1.0 - b) / 3.0])
    return keras.Model([first, second], L.Dense(2)(x))


def own_code():
    twice = lambda x: x * 2  # noqa: E731
    # Keras saves the bytecode, which names its file.
    twice.__code__ = twice.__code__.replace(co_filename="train.py")
    return keras.Sequential([keras.Input((6, 2)), L.Conv1D(2, 3), L.Lambda(twice), L.Flatten(), L.Dense(1)])


def masked():
    layers = [L.Masking(), L.Dense(3), L.GRU(3, return_sequences=True), L.LSTM(2, go_backwards=True)]
    return keras.Sequential([keras.Input((7, 2)), *layers])


def words():
    layers = [L.Bidirectional(L.LSTM(3, return_sequences=True)), L.Dropout(0.2), L.Bidirectional(L.LSTM(2))]
    embedding = L.Embedding(9, 4, mask_zero=True)
    return keras.Sequential([keras.Input((7,), dtype="int32"), embedding, *layers, L.Dense(1, activation="sigmoid")])


def notes():
    codes, facts = keras.Input((7,), dtype="int32", name="codes"), keras.Input((3,), name="facts")
    x = L.Embedding(9, 4, mask_zero=True)(codes)
    x = L.LayerNormalization()(L.Add()([x, L.MultiHeadAttention(2, 3)(x, x)]))
    x = L.Concatenate()([x, L.MultiHeadAttention(1, 2, dropout=0.1)(x, x, use_causal_mask=True)])
    steps = L.GRU(3, return_sequences=True)(x, initial_state=facts)
    parts = [L.GlobalAveragePooling1D()(L.Attention()([steps, steps])), L.Flatten()(x), L.Flatten()(steps)]
    return keras.Model([codes, facts], L.Dense(2)(L.Concatenate()(parts)))


def joined():
    codes = keras.Input((7,), dtype="int32", name="codes")
    x = L.Embedding(9, 4, mask_zero=True)(codes)
    steps = L.GRU(3, return_sequences=True)(L.Concatenate()([x, L.Dense(2)(x)]))
    return keras.Model(codes, L.Dense(1)(L.GlobalAveragePooling1D()(steps)))


def bags():
    codes = keras.Input((4, 3), dtype="int32")
    total, mean = (keras.ops.sum, keras.ops.mean) if RELEASE == 3 else (tf.reduce_sum, tf.reduce_mean)
    visits = total(L.Embedding(9, 4)(codes), axis=2)
    weights = L.Softmax(axis=1)(L.Dense(1)(L.GRU(3, return_sequences=True)(visits)))
    return keras.Model(codes, L.Dense(1)(mean(L.Multiply()([weights, visits]), axis=1)))


def filters():
    layers = [L.Embedding(9, 4, mask_zero=True), L.Conv1D(3, 3, activation="relu"), L.GlobalAveragePooling1D()]
    return keras.Sequential([keras.Input((7,), dtype="int32"), *layers, L.Dense(2)])


GAPS = np.array([[0, 1, 1, 0, 1, 1, 0]])
WORDS = np.array([[0, 7, 5, 0, 3, 8, 0]], "int32")
# The first input, where padding matters.
PADDED = {
    masked: invented((1, 7, 2), 0) * GAPS[..., None].astype("float32"),
    words: WORDS,
    notes: WORDS,
    joined: WORDS,
    filters: WORDS,
}


NETWORKS = {
    residual: "keras h5 onnx",
    mobile: "keras h5 onnx",
    decoder: "keras",
    lstm: "keras h5 onnx",
    gru: "keras h5 onnx",
    transformer: "keras h5 onnx",
    states: "keras h5",
    shared: "keras h5",
    own_code: "keras",
    masked: "keras h5 onnx",
    words: "keras h5 onnx",
    notes: "keras onnx",
    joined: "keras",
    bags: "keras onnx",
    filters: "keras onnx",
}


def compress(path):
    """Most of a small model's archive is HDF5's empty space."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)


def make(build, endings):
    keras.utils.set_random_seed(1)
    model = build()
    for seed, weights in enumerate(model.weights):
        if "float" in str(weights.dtype):
            noise = 0.2 * invented(tuple(weights.shape), seed)
            weights.assign(weights + (abs(noise) if "variance" in weights.name else noise))
    for layer in model.layers:
        if isinstance(layer, L.Normalization):
            layer.finalize_state()
    arrays = [
        invented([1, *(length or 9 for length in value.shape[1:])], place) for place, value in enumerate(model.inputs)
    ]
    arrays = [
        abs(array * 3).astype("int32") % 7 if "int" in str(value.dtype) else array
        for array, value in zip(arrays, model.inputs, strict=True)
    ]
    arrays[0] = PADDED.get(build, arrays[0])
    inputs = [tf.constant(array) for array in arrays]
    given = inputs if len(inputs) > 1 else inputs[0]
    with tf.GradientTape() as tape:
        tape.watch([value for value in inputs if value.dtype.is_floating])
        outputs = tf.nest.flatten(model(given, training=False))
        total = sum(tf.reduce_sum(output * weighting(output.shape)) for output in outputs)
    tables = [layer.embeddings for layer in model.layers if isinstance(layer, L.Embedding)]
    gradients, rows = tape.gradient(total, [inputs, tables])
    if tables:
        # A table's gradient has a row for each lookup.
        vectors = tf.gather(tables[0], rows[0].indices)
        gradients[0] = tf.reshape(tf.reduce_sum(vectors * rows[0].values, -1), arrays[0].shape)
    for ending in endings.split():
        if ending == "onnx" and sys.argv[1] != "3":
            continue
        stem = FIXTURES / ("onnx" if ending == "onnx" else "keras") / f"keras{sys.argv[1]}-{build.__name__}"
        record(stem.with_suffix(".json"), arrays, outputs, gradients)
        path = stem.with_suffix(f".{ending}")
        if ending == "onnx":
            model.export(str(path), format="onnx", verbose=False)
        else:
            model.save(str(path))
        if ending == "keras":
            compress(path)


if __name__ == "__main__":
    for build, endings in NETWORKS.items():
        if build.__name__ in sys.argv[2:] or not sys.argv[2:]:
            make(build, endings)
