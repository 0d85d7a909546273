"""Whisper's decoder as two ONNX graphs, so that a search of our own can drive it a step at a time.

The memory graph turns the encoder's output into each layer's keys and values, once per utterance.
The step graph takes any number of new tokens. Each sees only the earlier tokens that its row of `mask`
allows, so all the hypotheses of a search share one cache and nothing is ever reordered.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from onnx import TensorProto

from keeper.speech.recognisers.recogniser import Floats
from keeper.speech.recognisers.whisper.graph import HEAD_WIDTH, KEY_ORDER, VALUE_ORDER, Graph
from keeper.speech.recognisers.whisper.weights import Weights, to_int8


def write_memory_graph(weights: Weights, path: Path) -> None:
    graph = Graph(weights)
    sound = graph.input("sound", "frames", weights.width)
    for index in range(weights.decoder_layers):
        name = f"decoder.layers.{index}.encoder_attn"
        keys = graph.linear(sound, *weights.linear(f"{name}.k_proj"))
        values = graph.linear(sound, *weights.linear(f"{name}.v_proj"))
        graph.output(f"sound_keys_{index}", graph.by_head(keys, KEY_ORDER))
        graph.output(f"sound_values_{index}", graph.by_head(values, VALUE_ORDER))
    graph.save(path)


def write_step_graph(weights: Weights, written: Sequence[int], path: Path) -> None:
    """`written` lists the tokens that get a column in the output."""
    graph = Graph(weights)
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
        hidden = graph.gelu(hidden)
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


def _embed(graph: Graph, embeddings: Floats) -> str:
    tokens = graph.input("tokens", "new", kind=TensorProto.INT64)
    positions = graph.input("positions", "new", kind=TensorProto.INT64)
    table, steps = to_int8(embeddings)
    rows = graph.add("Cast", graph.add("Gather", table, tokens), to=TensorProto.FLOAT)
    rows = graph.add("Mul", rows, graph.add("Gather", steps[:, None], tokens))
    places = graph.add("Gather", graph.weights["decoder.embed_positions.weight"], positions)
    return graph.add("Add", rows, places)


def _attend_to_text(graph: Graph, state: str, mask: str, index: int) -> str:
    name, heads = f"decoder.layers.{index}.self_attn", graph.weights.heads
    fused = graph.weights.linear(*(f"{name}.{part}_proj" for part in "qkv"))
    queries, *new = graph.parts("Split", graph.normed_linear(state, f"{name}_layer_norm", *fused), 3, axis=-1)
    cache = []
    for part, rows in zip(("keys", "values"), new, strict=True):
        past = graph.input(f"past_{part}_{index}", heads, "past", HEAD_WIDTH)
        cache.append(graph.add("Concat", past, graph.by_head(rows, VALUE_ORDER), axis=1))
        graph.output(f"{part}_{index}", cache[-1])
    likeness = graph.likeness(queries, cache[0], transB=1)
    attention = graph.add("Softmax", graph.add("Add", likeness, mask))
    return graph.gather_values(attention, cache[1], f"{name}.out_proj")


def _attend_to_sound(graph: Graph, state: str, index: int) -> tuple[str, str]:
    name, heads = f"decoder.layers.{index}.encoder_attn", graph.weights.heads
    keys = graph.input(f"sound_keys_{index}", heads, HEAD_WIDTH, "frames")
    values = graph.input(f"sound_values_{index}", heads, "frames", HEAD_WIDTH)
    queries = graph.normed_linear(state, f"{name}_layer_norm", *graph.weights.linear(f"{name}.q_proj"))
    attention = graph.add("Softmax", graph.likeness(queries, keys))
    return graph.gather_values(attention, values, f"{name}.out_proj"), attention
