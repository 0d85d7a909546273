"""A model's published weights, read without PyTorch."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from keeper.speech.recognisers.recogniser import Floats


class Tensors:
    """A folder's model.safetensors, for a Transformer of this width."""

    def __init__(self, folder: Path, prefix: str, width: int, heads: int) -> None:
        self._path, self._prefix = folder / "model.safetensors", prefix
        self.width, self.heads = width, heads

    def __getitem__(self, name: str) -> Floats:
        # Opened anew each time, or the whole mapped file would end up counted as our memory.
        with safe_open(self._path, "np") as tensors:
            key = name if name.startswith("lm_head") else f"{self._prefix}.{name}"
            return np.asarray(tensors.get_tensor(key), dtype=np.float32)

    def linear(self, *names: str) -> tuple[Floats, Floats]:
        """The matrix (outputs by inputs) and bias of one layer, or of several that share an input."""
        matrices = [self[f"{name}.weight"] for name in names]
        # Whisper's keys have no bias.
        biases = [
            np.zeros(len(matrix), np.float32) if name.endswith("attn.k_proj") else self[f"{name}.bias"]
            for name, matrix in zip(names, matrices, strict=True)
        ]
        return np.concatenate(matrices), np.concatenate(biases)


class Weights(Tensors):
    """A Whisper model."""

    def __init__(self, folder: Path) -> None:
        config, generation = (
            json.loads((folder / name).read_bytes()) for name in ("config.json", "generation_config.json")
        )
        if config["num_mel_bins"] != 80:
            raise ValueError("it does not take 80 mel bands")
        super().__init__(folder, "model", config["d_model"], config["decoder_attention_heads"])
        self.encoder_layers: int = config["encoder_layers"]
        self.decoder_layers: int = config["decoder_layers"]
        # The layers and heads whose attention follows the speech as it is spoken.
        self.following_heads: list[list[int]] = generation["alignment_heads"]


def to_int8(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Whole numbers, and for each row the step that one unit stands for."""
    steps = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / 127
    return np.rint(matrix / steps[:, None]).astype(np.int8), steps.astype(np.float32)
