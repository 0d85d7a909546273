"""The files that OpenAI publishes for a Whisper model, read without PyTorch."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from keeper.speech.recognisers.recogniser import Floats

SOURCE_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")


class Weights:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.width: int = config["d_model"]
        self.heads: int = config["decoder_attention_heads"]
        self.encoder_layers: int = config["encoder_layers"]
        self.decoder_layers: int = config["decoder_layers"]
        generation = json.loads((folder / "generation_config.json").read_text(encoding="utf-8"))
        # The layers and heads whose attention follows the speech as it is spoken.
        self.following_heads: list[list[int]] = generation["alignment_heads"]

    def __getitem__(self, name: str) -> Floats:
        # Opened anew each time, or the whole mapped file would end up counted as our memory.
        with safe_open(self.folder / "model.safetensors", "np") as tensors:
            return np.asarray(tensors.get_tensor(f"model.{name}"), dtype=np.float32)

    def linear(self, *names: str) -> tuple[Floats, Floats]:
        """The matrix (outputs by inputs) and bias of one layer, or of several that share an input."""
        matrices = [self[f"{name}.weight"] for name in names]
        biases = [
            np.zeros(len(matrix), np.float32) if name.endswith("k_proj") else self[f"{name}.bias"]
            for name, matrix in zip(names, matrices, strict=True)
        ]
        return np.concatenate(matrices), np.concatenate(biases)


def to_int8(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers, and for each row the step that one unit stands for."""
    steps = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / 127
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps.astype(np.float32)
