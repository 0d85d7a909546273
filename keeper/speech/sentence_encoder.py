"""A sentence as a vector, so that two which mean much the same lie close together."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

_MOST_TOKENS = 64
_REMEMBERED = 4096  # topics share examples, and a remark is put to several topics


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text(encoding="utf-8"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores belong to the recogniser
        # Without this, eight-bit products overflow on x86 processors that lack VNNI.
        options.add_session_config_entry("session.x64quantprecision", "1")
        model = str(folder / "onnx" / "model_quantized.onnx")
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._remembered = lru_cache(_REMEMBERED)(self._encode)

    def encode(self, sentence: str) -> NDArray[np.float32]:
        return self._remembered(sentence)

    def _encode(self, sentence: str) -> NDArray[np.float32]:
        """One at a time, because in eight bits a vector would depend on the others in its batch."""
        tokens = np.array([self._tokenizer.encode(sentence).ids], np.int64)
        inputs = {"input_ids": tokens, "attention_mask": tokens * 0 + 1, "token_type_ids": tokens * 0}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
