"""keeper's two short sounds. They use only two pure notes, so the listener can filter them out."""

import numpy as np

from keeper.speech.audio import Audio

NOTES = (_LOW, _HIGH) = (784.0, 1175.0)
_RATE = 24_000


def tones(*pitches: float, each: float = 0.1, loudness: float = 0.25) -> Audio:
    times = np.arange(round(each * _RATE)) / _RATE
    swell = loudness * np.hanning(len(times))
    notes = [swell * np.sin(2 * np.pi * pitch * times) for pitch in pitches]
    return Audio(np.concatenate(notes).astype(np.float32), _RATE)


LISTENING = tones(_LOW, _HIGH)
CLOSED = tones(_HIGH, _LOW, each=0.13)
