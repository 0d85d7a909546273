"""Placing clips on an endless stream of output, by sample count."""

import statistics
from collections import deque
from dataclasses import dataclass

import numpy as np

from keeper.speech.audio import Samples

# One step of 16-bit sound: too faint to hear, but Bluetooth and HDMI outputs fall asleep on pure silence.
_HISS = (np.random.default_rng(0).integers(-1, 2, 1 << 14) / 32768).astype(np.float32)
_STEADY_BLOCKS = 11
_JITTER_SECONDS = 0.02


@dataclass
class _Clip:
    number: int
    start: int
    samples: Samples
    begun: bool = False


class Mixer:
    """`add` and `drop` may be called from another thread than `next_block`."""

    def __init__(self, rate: int) -> None:
        self.position = 0
        self._jitter = _JITTER_SECONDS * rate
        self._lags: deque[float] = deque(maxlen=_STEADY_BLOCKS)
        self._usual_lag: float | None = None
        self._clips: list[_Clip] = []
        self._orders: deque[_Clip | int] = deque()

    def add(self, number: int, start: int, samples: Samples) -> None:
        """A clip that comes too late for `start` is played whole, at once."""
        self._orders.append(_Clip(number, start, samples))

    def drop(self, number: int) -> None:
        self._orders.append(number)

    def keep_time(self, clock: float) -> None:
        """`clock` is when the next block will sound, in samples.

        If the device has run dry, the time lost counts towards a pause, but never cuts a word. Devices do not
        reliably say when that happens, and give wild times just afterwards, so a median is watched for steps.
        """
        self._lags.append(clock - self.position)
        if len(self._lags) < _STEADY_BLOCKS:
            return
        lag, usual = statistics.median(self._lags), self._usual_lag
        if usual is not None and lag - usual > self._jitter and not any(clip.begun for clip in self._clips):
            self.position += round(lag - usual)
            self._lags.clear()
        elif max(self._lags) - min(self._lags) < 2 * self._jitter or any(clip.begun for clip in self._clips):
            self._usual_lag = lag

    def next_block(self, frames: int) -> tuple[Samples, list[tuple[int, int]]]:
        """The sound, and the number and position of each clip that begins in it."""
        self._take_orders()
        block: Samples = np.resize(np.roll(_HISS, -self.position), frames)
        begun = []
        for clip in self._clips:
            if not clip.begun and clip.start < self.position + frames:
                clip.start, clip.begun = max(clip.start, self.position), True
                begun.append((clip.number, clip.start))
            if clip.begun:
                into = max(0, clip.start - self.position)
                piece = clip.samples[self.position + into - clip.start :][: frames - into]
                block[into : into + len(piece)] += piece
        self.position += frames
        self._clips = [c for c in self._clips if not c.begun or c.start + len(c.samples) > self.position]
        return np.clip(block, -1, 1), begun

    def _take_orders(self) -> None:
        while self._orders:
            order = self._orders.popleft()
            if isinstance(order, _Clip):
                self._clips.append(order)
            else:
                self._clips = [clip for clip in self._clips if clip.number != order]
