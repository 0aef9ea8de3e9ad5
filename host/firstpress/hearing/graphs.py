"""Whisper's published weights as two graphs for onnxruntime, in 8 bits.

The usual graphs take 30 s of sound and follow one text. These take a few seconds, and follow a
whole tree of texts at once: each token says by a mask which earlier ones it comes after.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnxruntime import InferenceSession, SessionOptions, disable_telemetry_events
from safetensors import safe_open

from firstpress.hearing.speech import Floats

HEAD = 64  # the width of an attention head, in every size of Whisper
_ROWS = 4096  # are read at a time, to keep the peak of memory low


class Weights:
    def __init__(self, path: Path) -> None:
        self._path = path
        with safe_open(path, "np") as file:
            names = file.keys()
            self.shapes = {n.removeprefix("model."): file.get_slice(n).get_shape() for n in names}
        self.width: int = self.shapes["encoder.conv1.bias"][0]
        self.layers = sum(n.startswith("decoder.") and n.endswith("fc1.bias") for n in self.shapes)

    def read(self, name: str, first: int = 0, count: int = _ROWS) -> Floats:
        # An open file keeps all that was read from it in memory.
        with safe_open(self._path, "np") as file:
            rows = file.get_slice(f"model.{name}")[first : min(first + count, self.shapes[name][0])]
            return np.asarray(rows, np.float32)

    def bytes_of(self, name: str) -> tuple[NDArray[np.uint8], Floats]:
        """Return a matrix as bytes about 128, and the scale of each row."""
        rows, scales = [], []
        for first in range(0, self.shapes[name][0], _ROWS):
            block = self.read(name, first)
            scales.append(np.abs(block).max(axis=1) / 127 + 1e-12)
            rows.append((np.rint(block / scales[-1][:, None]) + 128).astype(np.uint8))
        return np.concatenate(rows), np.concatenate(scales)


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.heads = weights.width // HEAD
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        graph = helper.make_graph([], "whisper", [], [])
        self._model = helper.make_model(graph, opset_imports=opsets, ir_version=8)

    def given(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._model.graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        graph = self._model.graph
        name, names = f"n{len(graph.node)}", []
        for at, each in enumerate(inputs):
            if not isinstance(each, str):
                graph.initializer.append(numpy_helper.from_array(each, each := f"{name}.{at}"))
            names.append(each)
        graph.node.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def linear(self, x: str, name: str) -> str:
        rows, scales = self.weights.bytes_of(f"{name}.weight")
        bias = [self.weights.read(each) for each in {f"{name}.bias"} & self.weights.shapes.keys()]
        zeros = np.full(len(rows), 128, np.uint8)
        inputs: tuple[NDArray[Any], ...] = (rows.T, scales, zeros, *bias)
        return self.op("DynamicQuantizeMatMul", x, *inputs, domain="com.microsoft")

    def _both(self, name: str) -> list[Floats]:
        return [self.weights.read(f"{name}.{part}") for part in ("weight", "bias")]

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, *self._both(name))

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain="com.microsoft")

    def convolve(self, x: str, name: str, stride: int) -> str:
        return self.gelu(self.op("Conv", x, *self._both(name), pads=[1, 1], strides=[stride]))

    def split(self, x: str, name: str) -> str:
        """Project to heads, tokens and features."""
        heads = self.op("Reshape", self.linear(x, name), np.array([-1, self.heads, HEAD]))
        return self.op("Transpose", heads, perm=[1, 0, 2])

    def keys_and_values(self, x: str, name: str) -> list[str]:
        return [self.split(x, f"{name}.{part}_proj") for part in "kv"]

    def attend(self, x: str, name: str, keys: str, values: str, mask: str = "") -> str:
        queries = self.split(x, f"{name}.q_proj")
        fit = self.op(
            "FusedMatMul", queries, keys, transB=1, alpha=HEAD**-0.5, domain="com.microsoft"
        )
        shares = self.op("Softmax", self.op("Add", fit, mask) if mask else fit)
        heads = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        joined = self.op("Reshape", heads, np.array([-1, self.weights.width]))
        return self.linear(joined, f"{name}.out_proj")

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.op("Add", x, self.linear(self.gelu(wide), f"{layer}.fc2"))

    def session(self, outputs: Sequence[str]) -> InferenceSession:
        self._model.graph.output.extend(
            helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs
        )
        model = self._model.SerializeToString()
        del self._model
        disable_telemetry_events()  # which on Windows no variable does
        options = SessionOptions()
        options.intra_op_num_threads = 1  # The other cores are the table's.
        options.log_severity_level = 3
        return InferenceSession(model, options, ["CPUExecutionProvider"])


def encoder(weights: Weights) -> InferenceSession:
    """Return the graph from a spectrogram and its positions to the decoder's keys and values."""
    g = _Graph(weights)
    x = g.convolve(g.convolve(g.given("mel"), "encoder.conv1", 1), "encoder.conv2", 2)
    x = g.op("Transpose", g.op("Squeeze", x, np.array([0])), perm=[1, 0])
    x = g.op("Add", x, g.given("positions"))
    for layer in (f"encoder.layers.{n}" for n in range(weights.layers)):
        own, name = g.norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn"
        x = g.op("Add", x, g.attend(own, name, *g.keys_and_values(own, name)))
        x = g.feed_forward(x, layer)
    x = g.norm(x, "encoder.layer_norm")
    names = (f"decoder.layers.{n}.encoder_attn" for n in range(weights.layers))
    return g.session([each for name in names for each in g.keys_and_values(x, name)])


def decoder(weights: Weights) -> InferenceSession:
    """Return the graph from new tokens to what may follow them, in logarithms, and the past."""
    g = _Graph(weights)
    x, mask, past = g.given("tokens"), g.given("mask"), []
    for n in range(weights.layers):
        layer, pair = f"decoder.layers.{n}", (2 * n, 2 * n + 1)
        own, name = g.norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn"
        for at, new in zip(pair, g.keys_and_values(own, name), strict=True):
            past.append(g.op("Concat", g.given(f"past{at}"), new, axis=1))
        x = g.op("Add", x, g.attend(own, name, past[-2], past[-1], mask))
        own, name = g.norm(x, f"{layer}.encoder_attn_layer_norm"), f"{layer}.encoder_attn"
        x = g.op("Add", x, g.attend(own, name, *(g.given(f"sound{at}") for at in pair)))
        x = g.feed_forward(x, layer)
    x = g.norm(g.op("Gather", x, g.given("wanted", TensorProto.INT64)), "decoder.layer_norm")
    return g.session([g.op("LogSoftmax", g.linear(x, "decoder.embed_tokens")), *past])
