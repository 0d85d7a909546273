"""Follows Whisper's attention through the sound.

On a window shorter than the 30 seconds it was trained on, Whisper is apt to start again from the
beginning. And since every word has a cost, a hard utterance is apt to be cut short.
"""

import math

import numpy as np

from keeper.speech.recognisers.recogniser import Floats

FRAMES_A_SECOND = 50
_SLACK = 5  # frames
_ON_TRACK = 0.4  # the least share of attention that a real word has on sound not yet used
_STRAYING_COST = 3.0
_LONGEST_WORD = 0.45  # seconds of loud sound
_SKIPPING_COST = 6.0  # for each further second


class Progress:
    def __init__(self, loud: Floats) -> None:
        """`loud` has 1 for each frame that is loud enough to be the speaker."""
        self.frames = len(loud)
        self._loud_seconds = np.cumsum(loud) / FRAMES_A_SECOND

    def next_token(self, reached: int, focus: Floats) -> tuple[int, float]:
        """The frame where the next token is heard, and its cost if Whisper is looking elsewhere."""
        first = max(0, reached - _SLACK)
        ahead = np.cumsum(focus[first : self.frames + _SLACK])
        share = max(float(ahead[-1]), 1e-6) if len(ahead) else 1e-6
        frame = first + int(np.searchsorted(ahead, share / 2))
        return frame, _STRAYING_COST * max(0.0, math.log(_ON_TRACK / share))

    def skipping(self, first: int, last: int) -> float:
        """The cost of having no word between these frames."""
        before, after = (self._loud_seconds[min(frame, self.frames - 1)] for frame in (first, last))
        return _SKIPPING_COST * max(0.0, float(after - before) - _LONGEST_WORD)
