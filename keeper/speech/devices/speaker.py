"""The one output stream. Times are when the sound leaves the speaker."""

import itertools
import statistics
from collections import deque
from dataclasses import dataclass

import numpy as np

from keeper.speech.audio import Audio, Samples, silence
from keeper.speech.devices.clock import Clock
from keeper.speech.devices.device import Device
from keeper.speech.worker import Message

_WAKING_SECONDS = 1.0  # Bluetooth and HDMI outputs lose whatever comes first


@dataclass(eq=False)
class Clip:
    """`start` is only a plan until the clip has `begun`."""

    number: int
    audio: Audio
    stream: int
    position: int
    start: float
    seconds: float
    begun: bool = False

    @property
    def end(self) -> float:
        return self.start + self.seconds


class Speaker(Device):
    kind = "speaker"
    _direction = "output"

    def __init__(self, wanted: str | None = None, clock: Clock | None = None) -> None:
        self.volume = 1.0
        self.recent: tuple[Clip, ...] = ()
        self._numbers = itertools.count()
        self._origins: deque[float] = deque(maxlen=15)
        self._origin = 0.0  # when sample 0 sounded
        super().__init__(wanted, clock)

    def play(self, audio: Audio, since: Clip | float = 0.0, gap: float = 0.0) -> Clip:
        """Start `gap` seconds after a clip's end or a time; or, if that has passed, as soon as may be."""
        if isinstance(since, Clip) and not self.was_lost(since):
            position = since.position + round((since.seconds + gap) * self.rate)
        else:
            position = round((self.time_of(since) + gap - self._origin) * self.rate)
        position = max(position, round(_WAKING_SECONDS * self.rate))
        start = max(self.clock.now(), self._origin + position / self.rate)
        stream = self.failures if self.working else -1
        clip = Clip(next(self._numbers), audio, stream, position, start, audio.seconds)
        self.recent = (*self.recent[-7:], clip)
        if stream >= 0:  # a new stream counts from 0, and would play this long afterwards
            samples = self._at_volume(audio.at_rate(self.rate).samples)
            self._worker.send(samples, number=clip.number, start=position)
        return clip

    def stop(self, clip: Clip) -> None:
        self._worker.send(drop=clip.number)
        # What the device has already been handed will still sound.
        clip.seconds = min(clip.seconds, max(0.0, self.clock.now() + 0.15 - clip.start))

    def was_lost(self, clip: Clip) -> bool:
        return clip.stream != self.failures or not self.working

    def time_of(self, moment: Clip | float) -> float:
        return moment.end if isinstance(moment, Clip) else moment

    def is_over(self, clip: Clip) -> bool:
        return self.was_lost(clip) or (clip.begun and self.clock.now() >= clip.end)

    def _at_volume(self, samples: Samples) -> Samples:
        scaled: Samples = samples * np.float32(self.volume)
        return np.tanh(scaled) if self.volume > 1 else scaled

    def _opened(self) -> None:
        self._origins.clear()
        self.recent = ()
        self.blocks.begin(self.rate)
        self._reported = 0

    def _take(self, report: Message) -> None:
        self._origins.append(report["time"] - report["position"] / self.rate)
        self._origin = statistics.median(self._origins)
        skipped = silence(max(0, report["position"] - self._reported) / self.rate, self.rate)
        self._reported = report["position"] + len(report.samples)
        self.blocks.add(np.concatenate([skipped, report.samples]), self._origin)
        starts = dict(report["begun"])
        for clip in self.recent:
            if clip.number in starts:
                clip.position = starts[clip.number]
            # Following the stream's clock keeps the end true when the device falters in mid-clip.
            if clip.number in starts or (clip.begun and clip.end > self.clock.now()):
                clip.start = self._origin + clip.position / self.rate
                clip.begun = True
