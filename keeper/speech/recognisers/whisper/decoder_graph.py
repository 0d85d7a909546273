"""Whisper's decoder as two ONNX graphs, so that a search of our own can drive it a step at a time.

The memory graph turns the encoder's output into each layer's keys and values, once per utterance.
The step graph takes any number of new tokens. Each sees only the earlier tokens that its row of `mask`
allows, so all the hypotheses of a search share one cache and nothing is ever reordered.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from keeper.speech.recognisers.recogniser import Floats
from keeper.speech.recognisers.whisper.weights import Weights, to_int8

HEAD_WIDTH = 64
_CONTRIB = "com.microsoft"
_KEY_ORDER, _VALUE_ORDER = [1, 2, 0], [1, 0, 2]


def write_memory_graph(weights: Weights, path: Path) -> None:
    graph = _Graph(weights)
    sound = graph.input("sound", "frames", weights.width)
    for index in range(weights.decoder_layers):
        name = f"decoder.layers.{index}.encoder_attn"
        keys = graph.linear(sound, *weights.linear(f"{name}.k_proj"))
        values = graph.linear(sound, *weights.linear(f"{name}.v_proj"))
        graph.output(f"sound_keys_{index}", graph.by_head(keys, _KEY_ORDER))
        graph.output(f"sound_values_{index}", graph.by_head(values, _VALUE_ORDER))
    graph.save(path)


def write_step_graph(weights: Weights, written: Sequence[int], path: Path) -> None:
    """`written` lists the tokens that get a column in the output."""
    graph = _Graph(weights)
    embeddings = weights["decoder.embed_tokens.weight"]
    state = _embed(graph, embeddings)
    mask = graph.input("mask", "new", "all")
    following = []
    for index in range(weights.decoder_layers):
        name = f"decoder.layers.{index}"
        state = graph.add("Add", state, _attend_to_text(graph, state, mask, index))
        heard, attention = _attend_to_sound(graph, state, index)
        state = graph.add("Add", state, heard)
        if heads := [head for layer, head in weights.following_heads if layer == index]:
            following.append(graph.add("Gather", attention, np.array(heads, np.int64)))
        hidden = graph.normed_linear(state, f"{name}.final_layer_norm", *weights.linear(f"{name}.fc1"))
        hidden = graph.add("Gelu", hidden, domain=_CONTRIB)
        state = graph.add("Add", state, graph.linear(hidden, *weights.linear(f"{name}.fc2")))
    # A shift common to every token changes no probability, and wastes the range of eight bits.
    columns = embeddings[list(written)]
    columns -= columns.mean(axis=0)
    logits = graph.normed_linear(state, "decoder.layer_norm", columns, np.zeros(len(columns), np.float32))
    graph.output("scores", graph.add("LogSoftmax", logits, axis=-1))
    graph.output(
        "focus", graph.add("ReduceMean", graph.add("Concat", *following, axis=0), axes=[0], keepdims=0)
    )
    graph.save(path)


def _embed(graph: "_Graph", embeddings: Floats) -> str:
    tokens = graph.input("tokens", "new", kind=TensorProto.INT64)
    positions = graph.input("positions", "new", kind=TensorProto.INT64)
    table, steps = to_int8(embeddings)
    rows = graph.add("Cast", graph.add("Gather", table, tokens), to=TensorProto.FLOAT)
    rows = graph.add("Mul", rows, graph.add("Gather", steps[:, None], tokens))
    places = graph.add("Gather", graph.weights["decoder.embed_positions.weight"], positions)
    return graph.add("Add", rows, places)


def _attend_to_text(graph: "_Graph", state: str, mask: str, index: int) -> str:
    name, heads = f"decoder.layers.{index}.self_attn", graph.weights.heads
    fused = graph.weights.linear(*(f"{name}.{part}_proj" for part in "qkv"))
    queries, *new = graph.split(graph.normed_linear(state, f"{name}_layer_norm", *fused), 3)
    cache = []
    for part, rows in zip(("keys", "values"), new, strict=True):
        past = graph.input(f"past_{part}_{index}", heads, "past", HEAD_WIDTH)
        cache.append(graph.add("Concat", past, graph.by_head(rows, _VALUE_ORDER), axis=1))
        graph.output(f"{part}_{index}", cache[-1])
    likeness = graph.likeness(queries, cache[0], transB=1)
    attention = graph.add("Softmax", graph.add("Add", likeness, mask))
    return graph.gather_values(attention, cache[1], f"{name}.out_proj")


def _attend_to_sound(graph: "_Graph", state: str, index: int) -> tuple[str, str]:
    name, heads = f"decoder.layers.{index}.encoder_attn", graph.weights.heads
    keys = graph.input(f"sound_keys_{index}", heads, HEAD_WIDTH, "frames")
    values = graph.input(f"sound_values_{index}", heads, "frames", HEAD_WIDTH)
    queries = graph.normed_linear(state, f"{name}_layer_norm", *graph.weights.linear(f"{name}.q_proj"))
    attention = graph.add("Softmax", graph.likeness(queries, keys))
    return graph.gather_values(attention, values, f"{name}.out_proj"), attention


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._model = helper.make_model(
            helper.make_graph([], "whisper", [], []),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)],
            ir_version=8,
        )
        self._graph = self._model.graph

    def input(self, name: str, *shape: str | int, kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def add(self, operation: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node, whose inputs are names or arrays, and return the name of its result."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"value_{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operation, names, [result], **attributes))
        return result

    def split(self, value: str, count: int) -> list[str]:
        parts = [f"{value}_{index}" for index in range(count)]
        self._graph.node.append(helper.make_node("Split", [value], parts, axis=-1))
        return parts

    def linear(self, value: str, matrix: Floats, bias: Floats) -> str:
        numbers, steps = to_int8(matrix)
        return self.add("DynamicQuantizeMatMul", value, numbers.T, steps, "", bias, domain=_CONTRIB)

    def normed_linear(self, value: str, norm: str, matrix: Floats, bias: Floats) -> str:
        gain, shift = self.weights.linear(norm)
        return self.linear(self.add("LayerNormalization", value, gain, shift), matrix, bias)

    def by_head(self, rows: str, order: list[int]) -> str:
        shape = np.array([-1, self.weights.heads, HEAD_WIDTH], np.int64)
        return self.add("Transpose", self.add("Reshape", rows, shape), perm=order)

    def likeness(self, queries: str, keys: str, **attributes: int) -> str:
        queries = self.by_head(queries, _VALUE_ORDER)
        return self.add("FusedMatMul", queries, keys, alpha=HEAD_WIDTH**-0.5, domain=_CONTRIB, **attributes)

    def gather_values(self, attention: str, values: str, projection: str) -> str:
        mixed = self.add("MatMul", attention, values)
        shape = np.array([-1, self.weights.width], np.int64)
        rows = self.add("Reshape", self.add("Transpose", mixed, perm=_VALUE_ORDER), shape)
        return self.linear(rows, *self.weights.linear(projection))

    def save(self, path: Path) -> None:
        onnx.save(self._model, path)

    def _constant(self, array: Any) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(np.ascontiguousarray(array), name))
        return name
