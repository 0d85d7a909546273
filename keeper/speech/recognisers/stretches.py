"""The parts of a recording that are worth a recogniser's time."""

import math

import numpy as np

from keeper.speech.audio import RATE, Audio
from keeper.speech.listening.endpointing import find_utterances
from keeper.speech.recognisers.recogniser import Floats

_BEFORE, _AFTER = 1.2, 0.8  # seconds kept around the speech, since the detector misses soft edges
_LONGEST = 12.0  # beyond this the search slows, and Whisper starts to skip words


def stretches_of_speech(audio: Audio) -> list[Floats]:
    """Sound at RATE, without the quiet at either end, cut at pauses if it is long. Noise gives none."""
    audio = audio.at_rate(RATE)
    spans: list[tuple[float, float]] = []
    for utterance in find_utterances(audio):
        if spans and utterance.end - spans[-1][0] <= _LONGEST:
            spans[-1] = (spans[-1][0], utterance.end)
        else:
            spans.append((utterance.start, utterance.end))
    stretches, taken = [], 0.0
    for index, (start, end) in enumerate(spans):
        halfway = (end + spans[index + 1][0]) / 2 if index + 1 < len(spans) else math.inf
        first, taken = max(taken, start - _BEFORE), min(halfway, end + _AFTER)
        stretches.append(np.ascontiguousarray(audio.samples[round(first * RATE) : round(taken * RATE)]))
    return stretches
