"""A second opinion on each hypothesis: how well its letters fit the sound, frame by frame.

Whisper hears words, and in an echoing room it guesses at them. A CTC model hears letters, and knows
little English. Their mistakes differ, and CTC must account for every frame once and in order, so it
also counts against words that are skipped or repeated.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from keeper.speech.recognisers.recogniser import Floats

ALPHABET = "_abcdefghijklmnopqrstuvwxyz"  # the first is the gap between letters
_IMPOSSIBLE = -1e6
_WORST = 7.0


class LetterFit(NamedTuple):
    """For each frame, the best score of a text that is spelt out by then. A perfect fit scores 0."""

    on_letter: Floats  # still sounding its last letter
    in_gap: Floats
    last: int
    so_far: float  # if more may follow

    @property
    def whole(self) -> float:
        return float(max(self.on_letter[-1], self.in_gap[-1]))


class Letters:
    def __init__(self, logits: Floats, worst: float = _WORST) -> None:
        """`logits` are frames by ALPHABET. No frame counts against a letter by more than `worst`."""
        costs = np.maximum(logits - logits.max(axis=1, keepdims=True), -worst)
        self._totals = np.ascontiguousarray(np.pad(costs.cumsum(axis=0), ((1, 0), (0, 0))).T, np.float32)
        self.has_an_opinion = bool(logits.argmax(axis=1).any())
        self.start = LetterFit(np.full_like(self._totals[0], _IMPOSSIBLE), self._totals[0], 0, 0.0)

    def fit_of(self, text: str) -> float:
        letters = [ALPHABET.index(letter) for letter in text.lower() if letter in ALPHABET[1:]]
        return self.extend([self.start], [letters])[0].whole

    def extend(self, fits: Sequence[LetterFit], texts: Sequence[Sequence[int]]) -> list[LetterFit]:
        """Each fit after the letters of its text. They are done together, since numpy is slow to call."""
        order = sorted(range(len(texts)), key=lambda at: -len(texts[at]))
        on_letter = np.array([fits[at].on_letter for at in order])
        in_gap = np.array([fits[at].in_gap for at in order])
        last = np.array([fits[at].last for at in order])
        for position in range(len(texts[order[0]])):
            letters = np.array([texts[at][position] for at in order if len(texts[at]) > position])
            count = len(letters)
            # A doubled letter needs a gap, or it would be one long one.
            doubled = (letters == last[:count])[:, None]
            ready = np.where(doubled, in_gap[:count], np.maximum(in_gap[:count], on_letter[:count]))
            on_letter[:count] = _held(ready, self._totals[letters])
            in_gap[:count] = _held(on_letter[:count], self._totals[:1])
            last[:count] = letters
        best = np.maximum(on_letter.max(axis=1), in_gap.max(axis=1)).tolist()
        extended = dict(zip(order, map(LetterFit, on_letter, in_gap, last.tolist(), best), strict=True))
        return [extended[at] for at in range(len(texts))]


def _held(ready: Floats, totals: Floats) -> Floats:
    """The best score at each frame for a symbol that began earlier: Viterbi, as a running maximum."""
    held = np.full_like(ready, _IMPOSSIBLE)
    held[:, 1:] = np.maximum.accumulate(ready - totals, axis=1)[:, :-1] + totals[:, 1:]
    return held
