"""The input stream, as timed blocks at the rate that the detector and the recognisers take."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from keeper.speech.audio import RATE, Samples
from keeper.speech.devices.device import Device
from keeper.speech.worker import Message

_NOTHING = 3.5 / 32768  # a real microphone's own hiss is louder than this
_STALL_SECONDS = 1.0


@dataclass(frozen=True, eq=False)
class Block:
    samples: Samples
    start: float  # by time.monotonic()
    lost: bool = False  # some sound went missing just before it
    clipped: int = 0  # how many samples hit full scale

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE


class Microphone(Device):
    kind = "microphone"
    _direction = "input"

    def __init__(self, wanted: str | None = None) -> None:
        self.on_block: Callable[[Block], None] = lambda block: None
        self.last_sound: float | None = None
        self.hisses = False  # whether it has ever given unbroken sound; some give zeros between words
        self._last_silence = time.monotonic()
        self._origins: deque[float] = deque(maxlen=200)
        super().__init__(wanted)

    def _opened(self) -> None:
        import soxr

        self._resampler = soxr.ResampleStream(self.rate, RATE, 1, quality="MQ")
        self._taken = self._given = self._clipped = 0
        self._lost = self.failures > 0
        self._last_block = 0.0
        self._origins.clear()

    def _take(self, report: Message) -> None:
        samples = np.nan_to_num(report.samples)
        self._check_level(samples, report["time"])
        stalled = self._taken > 0 and report["time"] - self._last_block > _STALL_SECONDS
        self._last_block = report["time"]
        if report["lost"] or stalled:
            self._lost = True
            self._origins.clear()
        # A block can come late but never early, so the earliest origin is the true one.
        self._taken += len(samples)
        self._origins.append(report["time"] - self._taken / self.rate)
        resampled = self._resampler.resample_chunk(samples)
        if len(resampled):
            start = min(self._origins) + self._given / RATE
            self.on_block(Block(resampled, start, self._lost, self._clipped * RATE // self.rate))
            self._given += len(resampled)
            self._lost, self._clipped = False, 0

    def _check_level(self, samples: Samples, now: float) -> None:
        sizes = np.abs(samples)
        self._clipped += int(np.count_nonzero(sizes > 0.985))
        if sizes.max(initial=0) > _NOTHING:
            self.last_sound = now
            self.hisses = self.hisses or now - self._last_silence > 8
        else:
            self._last_silence = now
