"""Whisper's encoder as a CTranslate2 model."""

from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec

from keeper.speech.recognisers.whisper.weights import Weights, to_int8

_SPECIAL_TOKENS = ["<|endoftext|>", "<|startoftranscript|>", "<|nocaptions|>", "<|notimestamps|>"]


def write_encoder(weights: Weights, folder: Path) -> None:
    spec = WhisperSpec(weights.encoder_layers, weights.heads, 1, 1)
    fill_encoder(spec.encoder, weights)
    _fill_unused_decoder(spec.decoder)
    spec.register_vocabulary(_SPECIAL_TOKENS)
    save(spec, folder)


def save(spec: Any, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    spec.validate()
    spec.save(str(folder))


def fill_encoder(encoder: Any, weights: Weights) -> None:
    for name in ("conv1", "conv2"):
        convolution = getattr(encoder, name)
        convolution.weight, convolution.bias = weights.linear(f"encoder.{name}")
    encoder.position_encodings.encodings = weights["encoder.embed_positions.weight"]
    fill_norm(encoder.layer_norm, weights, "encoder.layer_norm")
    for index, layer in enumerate(encoder.layer):
        fill_layer(layer, weights, f"encoder.layers.{index}")


def fill_layer(layer: Any, weights: Weights, name: str) -> None:
    """Self-attention and the feed-forward block."""
    attention = layer.self_attention
    fill_norm(attention.layer_norm, weights, f"{name}.self_attn_layer_norm")
    fill_linear(attention.linear[0], weights, *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
    fill_linear(attention.linear[1], weights, f"{name}.self_attn.out_proj")
    fill_norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")
    fill_linear(layer.ffn.linear_0, weights, f"{name}.fc1")
    fill_linear(layer.ffn.linear_1, weights, f"{name}.fc2")


def fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights.linear(name)


def fill_linear(linear: Any, weights: Weights, *names: str) -> None:
    matrix, linear.bias = weights.linear(*names)
    linear.weight, steps = to_int8(matrix)
    linear.weight_scale = 1 / steps


def _fill_unused_decoder(decoder: Any) -> None:
    """CTranslate2 loads no Whisper without a decoder, so it is given the smallest there can be."""
    size = len(_SPECIAL_TOKENS)
    matrix, vector = np.ones((size, size), np.float32), np.ones(size, np.float32)
    (layer,) = decoder.layer
    decoder.position_encodings.encodings = matrix
    linears = [*layer.self_attention.linear, *layer.attention.linear, layer.ffn.linear_0, layer.ffn.linear_1]
    for part in (decoder.embeddings, decoder.projection, *linears):
        part.weight = matrix
    for part in (decoder, layer.self_attention, layer.attention, layer.ffn):
        part.layer_norm.gamma = part.layer_norm.beta = vector
