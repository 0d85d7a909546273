"""Keeping keeper's own voice and chimes out of what it hears."""

import statistics
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from keeper.speech.audio import RATE, Samples
from keeper.speech.devices.chimes import NOTES
from keeper.speech.devices.microphone import Block
from keeper.speech.devices.speaker import Clip

_LONGEST_DELAY = 0.7
_USUAL_DELAY = 0.1
_MARGIN = 0.06
_CHIME_RINGS = 0.5
_STEP = 0.01
_TAPS = 769
_NOTCH_HERTZ = 75


class OwnSound:
    """Deaf while keeper's voice is in the room. Under a chime it only removes the chime's two notes.

    The voice comes back late, by a third of a second with Bluetooth, so the delay is measured on every line.
    """

    def __init__(self, played: Callable[[], tuple[Clip, ...]]) -> None:
        self.delay = _USUAL_DELAY
        self.hears_itself = False
        self._played = played
        self._delays: deque[float] = deque(maxlen=3)
        self._history: deque[Block] = deque(maxlen=300)
        self._measured = -1
        self._tail = np.zeros(_TAPS - 1, np.float32)
        self._notch = _notch()

    def remove_from(self, block: Block) -> Block | None:
        self._history.append(block)
        padded = np.concatenate([self._tail, block.samples])
        self._tail = padded[-(_TAPS - 1) :]
        clips = [clip for clip in self._played() if clip.begun and clip.seconds > 0]
        speech = [clip for clip in clips if not clip.is_chime]
        for clip in speech:
            if clip.number > self._measured and block.end >= min(clip.end + self.delay, clip.start + 2.5):
                self._measure(clip)
        start = block.start - _TAPS // 2 / RATE
        if any(clip.start < block.end and start < clip.end + self.delay + _MARGIN for clip in speech):
            return None
        if any(clip.start < block.end and start < clip.end + self.delay + _CHIME_RINGS for clip in clips):
            return replace(block, samples=np.convolve(padded, self._notch, "valid"), start=start)
        return replace(block, samples=padded[_TAPS // 2 :][: len(block.samples)], start=start)

    def _measure(self, clip: Clip) -> None:
        """Slide the loudness of what was played along the loudness of what was heard."""
        self._measured = clip.number
        blocks = [block for block in self._history if block.end > clip.start]
        heard = _loudness(np.concatenate([block.samples for block in blocks]), RATE)
        played = _loudness(clip.audio.samples[: round(clip.seconds * clip.audio.rate)], clip.audio.rate)
        played = np.concatenate([played, np.zeros(len(heard))])
        lags = range(min(round(_LONGEST_DELAY / _STEP), len(heard) - 60))
        likeness = [_likeness(heard[lag:], played[: len(heard) - lag]) for lag in lags]
        if likeness and max(likeness) > 0.7:
            self._delays.append(max(0.0, blocks[0].start - clip.start + _STEP * int(np.argmax(likeness))))
            self.delay, self.hears_itself = statistics.median_high(self._delays), True


def _loudness(samples: Samples, rate: int) -> Samples:
    edges = (np.arange(int(len(samples) / rate / _STEP)) * _STEP * rate).astype(int)
    return np.sqrt(np.add.reduceat(np.square(samples), edges)) if len(edges) else samples[:0]


def _likeness(first: Samples, second: Samples) -> float:
    first, second = first - first.mean(), second - second.mean()
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-12))


def _notch() -> Samples:
    times = (np.arange(_TAPS) - _TAPS // 2) / RATE
    band = 4 * _NOTCH_HERTZ / RATE * np.sinc(2 * _NOTCH_HERTZ * times) * np.kaiser(_TAPS, 6)
    taps = (times == 0) - band * sum(np.cos(2 * np.pi * note * times) for note in NOTES)
    return np.asarray(taps, np.float32)
