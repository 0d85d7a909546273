"""The yardstick: faster-whisper as it comes, on a full conversion of multilingual Whisper base."""

import json
import shutil
from pathlib import Path

from ctranslate2.specs import WhisperSpec
from faster_whisper import WhisperModel
from tokenizers import Tokenizer

from keeper.host.table import Said
from keeper.language.expect import Expect
from keeper.speech.audio import RATE, Audio
from keeper.speech.models.store import fetch
from keeper.speech.recognisers.whisper import encoder_spec
from keeper.speech.recognisers.whisper.weights import Weights, to_int8
from keeper.speech.worker import usual_threads


class Stock:
    def __init__(self) -> None:
        source = fetch("whisper-multilingual")
        folder = source / "faster-whisper"
        if not (folder / "tokenizer.json").exists():
            _convert(source, folder)
        self._model = WhisperModel(
            str(folder), device="cpu", compute_type="int8", cpu_threads=usual_threads()
        )

    def hear(self, audio: Audio, expect: Expect) -> Said:
        segments, _ = self._model.transcribe(audio.at_rate(RATE).samples, language="en")
        return Said("".join(segment.text for segment in segments).strip())


def _convert(source: Path, folder: Path) -> None:
    weights = Weights(source)
    spec = WhisperSpec(weights.encoder_layers, weights.heads, weights.decoder_layers, weights.heads)
    encoder_spec.fill_encoder(spec.encoder, weights)
    decoder = spec.decoder
    table, steps = to_int8(weights["decoder.embed_tokens.weight"])
    for part in (decoder.embeddings, decoder.projection):
        part.weight, part.weight_scale = table, 1 / steps
    decoder.position_encodings.encodings = weights["decoder.embed_positions.weight"]
    encoder_spec.fill_norm(decoder.layer_norm, weights, "decoder.layer_norm")
    for index, layer in enumerate(decoder.layer):
        encoder_spec.fill_layer(layer, weights, f"decoder.layers.{index}")
        name = f"decoder.layers.{index}.encoder_attn"
        encoder_spec.fill_norm(layer.attention.layer_norm, weights, f"{name}_layer_norm")
        for linear, parts in zip(layer.attention.linear, (["q"], ["k", "v"], ["out"]), strict=True):
            encoder_spec.fill_linear(linear, weights, *(f"{name}.{part}_proj" for part in parts))
    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    times = [f"<|{step * 0.02:.2f}|>" for step in range(len(table) - len(ids))]
    spec.register_vocabulary([*sorted(ids, key=ids.__getitem__), *times])
    generation = json.loads((source / "generation_config.json").read_text(encoding="utf-8"))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = weights.following_heads
    encoder_spec.save(spec, folder)
    shutil.copy(source / "tokenizer.json", folder)
