"""Each model against its equations, written out for one sentence in float64 NumPy."""

import numpy as np
import pytest

from tests.models import CLASSIC, random_ids, random_model


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def softmax(x):
    e = np.exp(x - x.max())
    return e / e.sum()


def norm(x):
    return (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)


class Equations:
    def __init__(self, model):
        self.w = {name: value.astype("float64") for name, value in model.weight_values().items()}
        self.c = model.config.model

    def dense(self, name, x):
        return x @ self.w[f"{name}/kernel"] + self.w.get(f"{name}/bias", 0)

    def f(self, name, state, x):
        (h, c), a = state, self.dense(f"{name}/input", x)
        b = h @ self.w[f"{name}/recurrent_kernel"]
        if self.c.cell == "rnn":
            return np.tanh(a + b), c
        if self.c.cell == "gru":
            (az, ar, ah), (bz, br, bh) = np.split(a, 3), np.split(b, 3)
            z = sigmoid(az + bz)
            return z * h + (1 - z) * np.tanh(ah + sigmoid(ar + br) * bh), c
        i, forget, g, o = np.split(a + b, 4)
        c = sigmoid(forget) * c + sigmoid(i) * np.tanh(g)
        return sigmoid(o) * np.tanh(c), c

    def read(self, name, xs):
        state = (np.zeros(len(self.w[f"{name}/recurrent_kernel"])),) * 2
        hs = [(state := self.f(name, state, x))[0] for x in xs]
        return np.array(hs), state

    def feed_forward(self, name, x):
        hidden = np.maximum(self.dense(f"{name}/feed_forward/expand", norm(x)), 0)
        return x + self.dense(f"{name}/feed_forward/contract", hidden)

    def embed(self, ids):
        table = np.vstack([self.w["embeddings/target"], self.w["embeddings/source"]])
        return table[ids] * np.sqrt(table.shape[1])

    def encode(self, source):
        x, finals = self.embed(source[::-1] if self.c.reverse_source else source), []
        for layer in (f"encoder/layer_{i}" for i in range(self.c.encoder_layers)):
            inputs = norm(x) if self.c.blocks else x
            h, state = self.read(f"{layer}/cell_0", inputs)
            if self.c.bidirectional:
                back, back_state = self.read(f"{layer}/cell_1", inputs[::-1])
                h = np.hstack([h, back[::-1]])
                state = tuple(map(np.hstack, zip(state, back_state, strict=True)))
            x = self.feed_forward(layer, x + h) if self.c.blocks else h
            finals.append(state)
        return norm(x) if self.c.blocks else x, finals

    def context(self, s, h):
        name = "decoder/attention"
        if self.c.context == "bahdanau" or self.c.score == "concat":
            matrix = np.vstack([self.w[f"{name}/additive/{k}/kernel"] for k in ("query", "key")])
            bias, v = self.w[f"{name}/additive/key/bias"], self.w[f"{name}/additive/energy/kernel"]
            e = [np.tanh(np.hstack([s, hi]) @ matrix + bias) @ v[:, 0] for hi in h]
        else:
            matrix = self.w[f"{name}/key/kernel"].T if self.c.score == "general" else np.eye(len(s))
            e = [s @ matrix @ hi for hi in h]
        return softmax(np.array(e)) @ h

    def heads(self, name, s, h):
        parts = [self.dense(f"{name}/{k}", x) for k, x in (("query", s), ("key", h), ("value", h))]
        split = zip(*(np.split(part, self.c.heads, -1) for part in parts), strict=True)
        contexts = [softmax(k @ q / np.sqrt(len(q))) @ v for q, k, v in split]
        return self.dense(f"{name}/merge", np.hstack(contexts))

    def first_states(self, finals):
        states = [(np.zeros(self.c.units),) * 2] * self.c.decoder_layers
        handed = {"none": [], "top": finals[-1:], "layers": finals}[self.c.hand_over]
        if "decoder/bridge_0/kernel" in self.w:
            handed = [tuple(self.dense(f"decoder/bridge_{i}", handed[0][i]) for i in (0, 1))]
        return handed + states[len(handed) :]

    def probabilities(self, source, target):
        h, finals = self.encode(source)
        states, fed, rows = self.first_states(finals), np.zeros(self.c.units), []
        for y in self.embed([3 if self.c.start_token == "end" else 2, *target[:-1]]):
            x = y
            if self.c.context == "fixed":
                x = np.hstack([y, np.tanh(self.dense("decoder/summarize", finals[-1][0]))])
            if self.c.context == "bahdanau":
                x = np.hstack([y, self.context(states[-1][0], h)])
            if self.c.input_feeding:
                x = np.hstack([y, fed])
            for i, layer in enumerate(f"decoder/layer_{i}" for i in range(len(states))):
                states[i] = self.f(f"{layer}/cell", states[i], norm(x) if self.c.blocks else x)
                x = x + states[i][0] if self.c.blocks else states[i][0]
                if self.c.blocks:
                    x = self.feed_forward(layer, x + self.heads(f"{layer}/attention", norm(x), h))
            if self.c.blocks:
                x = norm(x) * self.w["decoder/gain"]
            elif self.c.context == "luong":
                x = fed = np.tanh(self.dense("decoder/combine", np.hstack([x, self.context(x, h)])))
            table = self.w.get("embeddings/output", self.w["embeddings/target"])
            rows.append(softmax(table @ x + self.w["embeddings/bias"]))
        return np.array(rows)


STACKED = {"model.encoder_layers": 2, "model.decoder_layers": 2}
CASES = [(preset, {"model.cell": cell}) for preset in CLASSIC for cell in ("rnn", "lstm", "gru")]
CASES += [
    ("default", {"model.encoder_layers": 3, "model.decoder_layers": 2}),
    ("luong", {"model.score": "dot", "model.input_feeding": True}),
    ("luong", {"model.score": "concat", "model.reverse_source": True, **STACKED}),
    ("luong", {"model.encoder_units": 12, "model.bidirectional": False}),
    ("vanilla", {"model.hand_over": "layers", **STACKED}),
    ("bahdanau", {"model.tie_output": True, **STACKED}),
    ("context", {"model.bidirectional": True, **STACKED}),
]


@pytest.mark.parametrize(("preset", "settings"), CASES)
def test_a_padded_batch_and_single_steps_both_follow_the_equations(preset, settings):
    model = random_model(preset, settings)
    source, target = random_ids([6, 2, 4], 30), random_ids([3, 5, 1], 20, seed=1)
    logits = model((source, target)).numpy()

    memory, state = model.encode(source)
    previous = np.full((3, 1), model.start_id, "int32")
    for time in range(target.shape[1]):
        stepped, state, _ = model.step(previous, state, memory)
        np.testing.assert_allclose(stepped[:, 0], logits[:, time], atol=2e-5)
        previous = target[:, time : time + 1]

    for row_source, row_target, row in zip(source, target, logits, strict=True):
        expected = Equations(model).probabilities(
            row_source[row_source > 0], row_target[row_target > 0]
        )
        np.testing.assert_allclose([softmax(x) for x in row[: len(expected)]], expected, atol=1e-5)
