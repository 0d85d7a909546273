"""From the microphone to utterances, timed by time.monotonic(), with keeper's own sound taken out."""

import statistics
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from keeper.speech.audio import RATE, Audio, Samples
from keeper.speech.devices.chimes import NOTES
from keeper.speech.devices.microphone import Block, Microphone
from keeper.speech.devices.speaker import Clip, Speaker
from keeper.speech.listening.endpointing import Endpointer, Utterance

_RINGING_SECONDS = 0.4  # how long a hard room holds on to keeper's last word
_CLIPPED_SHARE = 0.01
_LONGEST_DELAY = 0.7
_USUAL_DELAY = 0.1
_MARGIN = 0.06
_CHIME_RINGS = 0.5
_STEP = 0.01
_TAPS = 769
_NOTCH_HERTZ = 75


@dataclass(frozen=True, eq=False)
class Speech:
    utterance: Utterance
    lost: bool  # part of it went missing
    clipped: bool


class Listener:
    def __init__(self, microphone: Microphone, speaker: Speaker, on_speech: Callable[[Speech], None]) -> None:
        """`on_speech` is called on the microphone's thread, so it must only queue."""
        self.endpointer = Endpointer()
        self.own_sound = OwnSound(lambda: speaker.recent)
        self.heard_until = 0.0
        self._on_speech = on_speech
        self._lock = threading.Lock()
        self._offset = self._opened_at = self._lost_at = 0.0
        self._deaf = False
        self._clipped = 0
        microphone.on_block = self.take

    @property
    def speaking_since(self) -> float | None:
        """When the utterance now under way began."""
        with self._lock:
            since = self.endpointer.speaking_since
            return None if since is None else since + self._offset

    def so_far(self) -> Audio | None:
        with self._lock:
            return self.endpointer.so_far()

    def take(self, raw: Block) -> None:
        with self._lock:
            block = self.own_sound.remove_from(raw)
            if block is None:
                if not self._deaf and (utterance := self.endpointer.finish()):
                    self._pass_on(utterance)
                self._deaf = True
            else:
                self._feed(block)
            self.heard_until = raw.end

    def _feed(self, block: Block) -> None:
        if self._deaf:
            self._deaf, self._opened_at = False, block.start
        if block.lost:
            self._lost_at = block.start
        self._offset = block.start - self.endpointer.seconds
        self._clipped = (self._clipped if self.endpointer.speaking_since is not None else 0) + block.clipped
        for utterance in self.endpointer.feed(block.samples):
            self._pass_on(utterance)

    def _pass_on(self, found: Utterance) -> None:
        utterance = replace(found, start=found.start + self._offset, end=found.end + self._offset)
        ringing = (
            utterance.start < self._opened_at + 0.1 and utterance.end < self._opened_at + _RINGING_SECONDS
        )
        if ringing:
            return
        lost = utterance.start - 0.3 < self._lost_at < utterance.end + 0.2
        clipped = self._clipped > _CLIPPED_SHARE * len(utterance.audio.samples)
        self._on_speech(Speech(utterance, lost, clipped))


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
