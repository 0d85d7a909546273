"""Runs wav2vec2: sound in, and a score for each letter in each frame out."""

import json
import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from keeper.speech.audio import RATE
from keeper.speech.models.conversion import converted
from keeper.speech.recognisers.recogniser import Floats
from keeper.speech.recognisers.whisper.features import loud_frames
from keeper.speech.recognisers.whisper.letters import ALPHABET
from keeper.speech.recognisers.whisper.network import open_session
from keeper.speech.worker import usual_threads

_GRAPH = "speller.onnx"
_GAP_BIAS = 0.7  # in an echoing room it hears gaps for letters, which would favour short words
_SHORTEST = RATE // 10
_FRAME = RATE // 50
_LONGEST_PIECE = 6 * RATE  # it takes 15 MB for each second that it hears at once
_CONTEXT = 30 * _FRAME
_FEWEST_LETTERS = 0.2  # for each loud frame; speech seldom has under 0.3
_HISS = 0.1  # beside the whole utterance


class Wav2Vec2:
    def __init__(self, source: Path) -> None:
        self._session = open_session(converted_wav2vec2(source) / _GRAPH, usual_threads())
        columns = json.loads((source / "vocab.json").read_bytes())
        self._letters = [columns[letter.upper()] for letter in ALPHABET[1:]]
        # Where one word ends and the next begins is left to Whisper.
        self._gaps = [columns[mark] for mark in ("<pad>", "|", "'")]

    def logits(self, samples: Floats) -> Floats:
        """Frames by ALPHABET."""
        level = (samples - samples.mean()) / (samples.std() + 1e-7)
        level = np.pad(level, (0, max(0, _SHORTEST - len(level))))
        logits = self._spelt(level)
        if _letters_in(logits) >= _FEWEST_LETTERS * loud_frames(level).sum():
            return logits
        # In eight bits, the silences of a quiet room can blank out the words too. Hiss fills them,
        # and costs less accuracy across a table than quantising each frame by itself.
        hiss = np.random.default_rng(0).normal(0, _HISS, len(level)).astype(np.float32)
        return max(logits, self._spelt(level + hiss), key=_letters_in)

    def _spelt(self, level: Floats) -> Floats:
        logits = np.concatenate([*self._piece_by_piece(level)])
        return np.column_stack([logits[:, self._gaps].max(axis=1) - _GAP_BIAS, logits[:, self._letters]])

    def _piece_by_piece(self, level: Floats) -> Iterator[Floats]:
        count = math.ceil(len(level) / _LONGEST_PIECE)
        bounds = [len(level) * index // count // _FRAME for index in range(count + 1)]
        for first, last in pairwise(bounds):
            start = max(0, first * _FRAME - _CONTEXT)
            (logits,) = self._session.run(
                None, {"samples": level[None, None, start : last * _FRAME + _CONTEXT]}
            )
            yield logits[first - start // _FRAME : last - start // _FRAME]


def _letters_in(logits: Floats) -> int:
    return int(np.count_nonzero(logits.argmax(axis=1)))


def converted_wav2vec2(source: Path) -> Path:
    return converted(source / "model.safetensors", lambda draft: _write(source, draft))


def _write(source: Path, folder: Path) -> None:
    from keeper.speech.recognisers.whisper.wav2vec2_graph import write_wav2vec2_graph

    write_wav2vec2_graph(source, folder / _GRAPH)
