"""From the microphone to the utterances of other people, timed by time.monotonic()."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from keeper.speech.audio import Audio
from keeper.speech.devices.microphone import Block, Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.speech.listening.endpointing import Endpointer, Utterance
from keeper.speech.listening.own_sound import OwnSound

_RINGING_SECONDS = 0.4  # how long a hard room holds on to keeper's last word
_CLIPPED_SHARE = 0.01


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
