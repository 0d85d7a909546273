"""The input stream, and whether it is silent or overloaded."""

from collections import deque

import numpy as np

from keeper.speech.audio import Samples
from keeper.speech.devices.clock import Clock
from keeper.speech.devices.device import Device
from keeper.speech.worker import Message

_NOTHING = 3.5 / 32768  # a real microphone's own hiss is louder than this
_STALL_SECONDS = 1.0


class Microphone(Device):
    kind = "microphone"
    _direction = "input"

    def __init__(self, wanted: str | None = None, clock: Clock | None = None) -> None:
        self.last_sound: float | None = None
        self.hisses = False  # whether it has ever given unbroken sound; some give zeros between words
        self._origins: deque[float] = deque(maxlen=200)
        super().__init__(wanted, clock)

    def _opened(self) -> None:
        self.blocks.begin(self.rate)
        self._taken = 0
        self._last_block = self._last_silence = self.clock.now()
        self._origins.clear()

    def _take(self, report: Message) -> None:
        samples = np.nan_to_num(report.samples)
        self._check_level(samples, report["time"])
        broken = report["time"] - self._last_block > _STALL_SECONDS if self._taken else self.failures > 0
        self._last_block = report["time"]
        if lost := report["lost"] or broken:
            self._origins.clear()
        # A block can come late but never early, so the earliest origin is the true one.
        self._taken += len(samples)
        self._origins.append(report["time"] - self._taken / self.rate)
        self.blocks.add(samples, min(self._origins), lost, int(np.count_nonzero(np.abs(samples) > 0.985)))

    def _check_level(self, samples: Samples, now: float) -> None:
        if np.abs(samples).max(initial=0) > _NOTHING:
            self.last_sound = now
            self.hisses = self.hisses or now - self._last_silence > 8
        else:
            self._last_silence = now
