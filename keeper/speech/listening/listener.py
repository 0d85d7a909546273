"""From the microphone to utterances, timed by the clock, with keeper's own sound taken out."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from keeper.speech.audio import decibels
from keeper.speech.devices.blocks import Block
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.speech.listening.background import Background
from keeper.speech.listening.endpointing import Endpointer, Utterance
from keeper.speech.listening.own_sound import Frame, OwnSound

_CLIPPED_SHARE = 0.01
_LONGEST_WAIT_FOR_THE_SPEAKER = 0.5
_PAUSE_IN_A_REPLY = 0.55  # words this long before the first that was heard would belong to it
_BETWEEN_WORDS = 0.15
_CLEAR_OF_KEEPER_DB, _WELL_CLEAR_DB = 6, 20
_NOVEL_SHARE = 0.15


@dataclass(frozen=True, eq=False)
class Speech:
    utterance: Utterance
    lost: bool  # part of it went missing, or may have been under keeper's voice
    clipped: bool
    faint: bool  # not far above what is left of keeper's voice
    may_be_a_scrap: bool = False  # of keeper's voice, that the system's own echo control let through
    may_be_murmur: bool = False


class Listener:
    def __init__(self, microphone: Microphone, speaker: Speaker) -> None:
        self.background = Background()
        self.endpointer = Endpointer(background=self.background)
        self.own_sound = OwnSound()
        self.heard_until = 0.0
        self.levels: deque[tuple[float, float]] = deque(maxlen=200)  # of the latest blocks, with their times
        self._microphone, self._speaker = microphone, speaker
        self._frames: deque[Frame] = deque(maxlen=2000)
        self._offset = self._lost_at = 0.0
        self._clipped = 0

    @property
    def speaking_since(self) -> float | None:
        """When the utterance now under way began."""
        since = self.endpointer.speaking_since
        return None if since is None else since + self._offset

    @property
    def quiet_until(self) -> float:
        """Nobody began a new utterance before this, even if the microphone has died."""
        overdue = self._microphone.clock.now() - 2 * _LONGEST_WAIT_FOR_THE_SPEAKER
        return self.speaking_since or max(self.heard_until - 0.1, overdue)

    def is_lull(self, speech: Speech) -> bool:
        """Whether this is still all there is of the utterance under way."""
        return self.endpointer.is_lull(speech.utterance.audio)

    def catch_up(self) -> Iterator[Speech]:
        """Through all that the microphone has heard since the last call."""
        for block in self._microphone.blocks.take(self._has_its_echo_been_played):
            self.levels.append((block.start, decibels(block.samples)))
            self._lost_at = block.start if block.lost else self._lost_at
            self._clipped = (self._clipped if self.speaking_since is not None else 0) + block.clipped
            for frame in self.own_sound.remove_from(block):
                if frame.upset:
                    self.endpointer.finish()
                    self._lost_at = frame.start
                self._frames.append(frame)
                self._offset = frame.start - self.endpointer.seconds
                yield from filter(
                    None, map(self._speech, self.endpointer.feed(frame.samples, frame.only_keeper))
                )
            self.heard_until = block.end
        if last := self.endpointer.end_if_due() if self._microphone.working else self.endpointer.finish():
            yield from filter(None, [self._speech(last)])

    def _has_its_echo_been_played(self, block: Block) -> bool:
        for played in self._speaker.blocks.take(lambda played: played.start < block.end + 0.3):
            self.own_sound.reference.add(played)
        overdue = self._microphone.clock.now() > block.end + _LONGEST_WAIT_FOR_THE_SPEAKER
        return block.end <= self.own_sound.needs_until or overdue or not self._speaker.working

    def _speech(self, found: Utterance) -> Speech | None:
        """None if it may all be keeper's own voice, come back by a new path, or a murmur under it."""
        utterance = replace(found, start=found.start + self._offset, end=found.end + self._offset)
        first, last = utterance.start - _PAUSE_IN_A_REPLY, utterance.end + 0.05
        frames = [frame for frame in self._frames if first < frame.start < last]
        powers = np.array([frame.samples @ frame.samples for frame in frames])
        if powers @ [frame.novelty for frame in frames] <= _NOVEL_SHARE * powers.sum():
            return None
        margin = utterance.level - max(frame.masking for frame in frames)
        mangled = [frame.mangled for frame in frames if frame.start > utterance.start]
        lost = margin < _CLEAR_OF_KEEPER_DB or first < self._lost_at < last + 0.15 or any(mangled)
        if lost and self.background.is_murmur(utterance.level):
            return None
        faint = any(f.masking > utterance.level - _WELL_CLEAR_DB for f in frames if f.start > utterance.start)
        faint = faint or any(f.mangled for f in frames if f.start > utterance.start - _BETWEEN_WORDS)
        clipped = self._clipped > _CLIPPED_SHARE * len(utterance.audio.samples)
        far = self.background.may_be_murmur(utterance.level, utterance.level - utterance.above_room)
        return Speech(utterance, lost, clipped, faint, all(mangled), far)
