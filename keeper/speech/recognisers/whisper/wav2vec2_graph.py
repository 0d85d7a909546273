"""wav2vec2-base, which spells what it hears, as an ONNX graph. Cut to eight layers, it no longer spells."""

from pathlib import Path

import numpy as np

from keeper.speech.recognisers.whisper.graph import KEY_ORDER, VALUE_ORDER, Graph
from keeper.speech.recognisers.whisper.weights import Tensors

_WIDTH, _HEADS, _LAYERS, _CONVOLUTIONS = 768, 12, 12, 7
_FIRST_AXIS = np.array([0], np.int64)


def write_wav2vec2_graph(source: Path, path: Path) -> None:
    graph = Graph(Tensors(source, "wav2vec2", _WIDTH, _HEADS))
    frames = _frames(graph, graph.input("samples", 1, 1, "length"))
    projection = graph.weights.linear("feature_projection.projection")
    state = graph.normed_linear(frames, "feature_projection.layer_norm", *projection)
    state = graph.normed(graph.add("Add", state, _positions(graph, state)), "encoder.layer_norm")
    for index in range(_LAYERS):
        state = _layer(graph, state, f"encoder.layers.{index}")
    graph.output("logits", graph.linear(state, *graph.weights.linear("lm_head")))
    graph.save(path)


def _frames(graph: Graph, samples: str) -> str:
    name = "feature_extractor.conv_layers"
    rows = graph.add("Conv", samples, graph.weights[f"{name}.0.conv.weight"], strides=[5])
    rows = graph.gelu(graph.add("InstanceNormalization", rows, *graph.weights.linear(f"{name}.0.layer_norm")))
    rows = graph.add("Transpose", graph.add("Squeeze", rows, _FIRST_AXIS))
    # The other convolutions are written as matrix products, which run faster in eight bits.
    for index in range(1, _CONVOLUTIONS):
        kernel = graph.weights[f"{name}.{index}.conv.weight"]
        channels, _, taps = kernel.shape
        bounds = [(tap, tap - taps + 1 or 2**62, 0, 2) for tap in range(taps)]
        # Copies in eight bits take a quarter of the memory.
        rows, step, zero = graph.parts("DynamicQuantizeLinear", rows, 3)
        shifted = [graph.add("Slice", rows, *np.array(each, np.int64)[:, None]) for each in bounds]
        matrix = kernel.transpose(0, 2, 1).reshape(channels, -1)
        rows = graph.gelu(graph.product(graph.add("Concat", *shifted, axis=1), step, zero, matrix))
    return rows


def _positions(graph: Graph, state: str) -> str:
    direction, length, bias = (
        graph.weights[f"encoder.pos_conv_embed.conv.{part}"] for part in ("weight_v", "weight_g", "bias")
    )
    kernel = direction * length / np.sqrt(np.square(direction).sum(axis=(0, 1), keepdims=True))
    channels = graph.add("Unsqueeze", graph.add("Transpose", state), _FIRST_AXIS)
    mixed = graph.add("Conv", channels, kernel, bias, group=16, pads=[64, 63])
    return graph.gelu(graph.add("Transpose", graph.add("Squeeze", mixed, _FIRST_AXIS)))


def _layer(graph: Graph, state: str, name: str) -> str:
    linear = graph.weights.linear
    fused = linear(*(f"{name}.attention.{part}_proj" for part in "qkv"))
    queries, keys, values = graph.parts("Split", graph.linear(state, *fused), 3, axis=-1)
    attention = graph.add("Softmax", graph.likeness(queries, graph.by_head(keys, KEY_ORDER)))
    heard = graph.gather_values(attention, graph.by_head(values, VALUE_ORDER), f"{name}.attention.out_proj")
    state = graph.normed(graph.add("Add", state, heard), f"{name}.layer_norm")
    hidden = graph.gelu(graph.linear(state, *linear(f"{name}.feed_forward.intermediate_dense")))
    fed = graph.linear(hidden, *linear(f"{name}.feed_forward.output_dense"))
    return graph.normed(graph.add("Add", state, fed), f"{name}.final_layer_norm")
