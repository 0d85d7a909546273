"""Turning the room's speech into words, in the background and as early as possible."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Protocol, TypeVar

import numpy as np

from keeper.host.table import Said
from keeper.language.expect import Expect, Kind
from keeper.language.phrasings.remark import Remark
from keeper.language.turns import patience, usual_patience
from keeper.speech.audio import Audio
from keeper.speech.devices.clock import Clock
from keeper.speech.listening.listener import Listener, Speech
from keeper.tables.spoken.loop import Loop

T = TypeVar("T")

_LONGEST_COMMAND = 8.0
_FOLLOWING_SECONDS = 0.25
_TIME_TO_SAY_THE_NAME = 0.4
_MOST_WAITING = 8
_CLOSED = (Kind.YES_NO, Kind.COMMAND)
_NO_WORDS = Said("")
_PLAINLY_VOICED, _PLAINLY_ABOVE_ROOM_DB = 0.15, 12


class Hearing(Protocol):
    streams: bool

    def prepare(self, expect: Expect) -> None: ...

    def follow(self, so_far: Audio, expect: Expect) -> None: ...

    def partial(self, so_far: Audio, expect: Expect) -> str: ...

    def hear(
        self, audio: Audio, expect: Expect, abandoned: Callable[[], bool] = ..., faint: bool = ...
    ) -> Said: ...


@dataclass(eq=False)
class Spoken:
    piece: Speech  # the last or only one
    beginning: "Spoken | None" = None  # unfinished words before a long pause
    heard: Said = _NO_WORDS
    heard_as: Expect | None = None
    to_keeper: bool = False
    patience: float = 0.0  # how long a silence must follow these words

    @property
    def speech(self) -> Speech:
        return _joined(self.beginning.speech, self.piece) if self.beginning else self.piece

    @property
    def start(self) -> float:
        return self.beginning.start if self.beginning else self.piece.utterance.start

    @property
    def end(self) -> float:
        return self.piece.utterance.end

    @property
    def is_final(self) -> bool:
        return self.piece.utterance.final

    @property
    def is_plainly_speech(self) -> bool:
        utterance = self.speech.utterance
        plain = utterance.voiced >= _PLAINLY_VOICED and utterance.above_room >= _PLAINLY_ABOVE_ROOM_DB
        return bool(self.heard.text) or plain

    @property
    def is_from_nobody(self) -> bool:
        """Sound that may be no player's has to prove itself by its words."""
        if self.beginning:
            return False
        if self.piece.may_be_a_scrap:
            return not self.to_keeper
        return self.piece.may_be_murmur and not (self.heard.text and self.heard.sure)

    def may_go_on_at(self, moment: float) -> bool:
        is_unfinished = self.heard_as is not None and self.patience > usual_patience(self.heard_as)
        return is_unfinished and moment < self.end + self.patience


class Transcriber:
    """Decoding begins at the first lull, and the words then decide how long a silence ends the turn."""

    def __init__(self, listener: Listener, clock: Clock, load_ears: Callable[[], Hearing]) -> None:
        self.listener = listener
        self.ears: Future[Hearing] = Future()
        self.waiting: list[Spoken] = []
        self.watching_for_its_name = False
        self.called_at = 0.0  # when the last remark that opened with keeper's name began
        self._clock, self._load_ears = clock, load_ears
        self._expect = self._prepared = Expect(Kind.COMMAND)
        self._job: tuple[Future[Any], Callable[[Any], object]] | None = None
        self._looked_at = self._followed_at = 0.0

    def load_ears(self) -> None:
        """It takes every core for a while, so keeper's first words go before it."""
        if not (self._job or self.ears.done()):
            self._run(self._load_ears, self.ears.set_result)

    def expect(self, expect: Expect) -> None:
        self._expect = expect
        self.listener.endpointer.expects_few_words = expect.kind in _CLOSED
        self.listener.background.may_rise = not expect.edits

    def tick(self) -> None:
        if self._job and self._job[0].done():
            (work, then), self._job = self._job, None
            then(work.result())
        self.listener.endpointer.ending = self._ending()
        for speech in self.listener.catch_up():
            self._add(speech)
        self._tidy()
        if self._job is None and self.ears.done():
            self._start_a_job(self.ears.result())

    def finished(self) -> Iterator[Spoken]:
        """The remarks whose turn has ended, oldest first. They wait until they are removed."""
        for said, following in pairwise([*self.waiting, None]):
            if not (said and said.heard_as == self._expect and said.is_final):
                return
            if said.may_go_on_at(following.start if following else self.listener.quiet_until):
                return
            yield said

    def pending_before(self, moment: float) -> bool:
        """Whether a reply that began before `moment` may still come."""
        starts = (self.listener.speaking_since, *(said.start for said in self.waiting))
        return any(start is not None and start < moment for start in starts)

    def close(self) -> None:
        self.waiting.clear()
        # Python can abort if it exits while a thread is inside a model.
        Loop(self._clock).until(lambda: self._job is None or self._job[0].done(), 10)

    def _ending(self) -> float:
        last, usual = self.waiting[-1] if self.waiting else None, usual_patience(self._expect)
        if last and last.heard_as == self._expect and self.listener.is_lull(last.piece):
            return min(last.patience, usual)
        return usual

    def _add(self, speech: Speech) -> None:
        last = self.waiting[-1] if self.waiting else None
        if last and last.piece.utterance.audio is speech.utterance.audio:
            last.piece = speech
            return
        self.waiting.append(Spoken(speech))
        if len(self.waiting) > _MOST_WAITING:
            del self.waiting[0]
            self.waiting[0].piece = replace(self.waiting[0].piece, lost=True)

    def _tidy(self) -> None:
        """Forget a lull after which the speaker went on, and join what was only split by a long one."""
        self.waiting = [said for said in self.waiting if said.is_final or self.listener.is_lull(said.piece)]
        for at, (said, following) in enumerate(pairwise(self.waiting), 1):
            if following.beginning is None and said.may_go_on_at(following.start):
                self.waiting[at] = Spoken(following.piece, said)
                break
        carried_on = [said.beginning for said in self.waiting if said.is_final]
        self.waiting = [said for said in self.waiting if said not in carried_on]

    def _start_a_job(self, ears: Hearing) -> None:
        expect, since, now = self._expect, self.listener.speaking_since, self.listener.heard_until
        if said := next((said for said in self.waiting if said.heard_as != expect), None):
            self._decode(ears, said, expect)
        elif expect != self._prepared:
            self._prepared = expect
            self._run(lambda: ears.prepare(expect))
        elif since is None:
            return
        elif self.watching_for_its_name and self._looked_at < since < now - _TIME_TO_SAY_THE_NAME:
            self._looked_at, so_far = now, self.listener.endpointer.so_far()
            self._run(lambda: ears.partial(so_far, expect), lambda text: self._note_its_name(text, since))
        elif ears.streams and now > self._followed_at + _FOLLOWING_SECONDS:
            self._followed_at, so_far = now, self.listener.endpointer.so_far()
            self._run(lambda: ears.follow(so_far, expect))

    def _decode(self, ears: Hearing, said: Spoken, expect: Expect) -> None:
        audio = said.speech.utterance.audio
        only_talk = expect.kind is Kind.COMMAND and audio.seconds > _LONGEST_COMMAND
        gave_up = False

        def abandoned() -> bool:
            nonlocal gave_up
            gave_up = gave_up or said not in self.waiting or expect != self._expect
            return gave_up

        def keep(heard: Said) -> None:
            if not gave_up:
                said.heard, said.heard_as, said.patience = heard, expect, patience(heard.text, expect)
                said.to_keeper = Remark.of(heard.text).to_keeper
                self._note_its_name(heard.text, said.start)

        self._run(
            lambda: _NO_WORDS if only_talk else ears.hear(audio, expect, abandoned, said.speech.faint), keep
        )

    def _note_its_name(self, text: str, since: float) -> None:
        """Cut off in the middle, "keeper, stop" is heard as "keepers"."""
        self.called_at = since if text.lower().startswith("keeper") else self.called_at

    def _run(self, work: Callable[[], T], then: Callable[[T], object] = lambda _: None) -> None:
        self._job = self._clock.start(work), then


def _joined(first: Speech, second: Speech) -> Speech:
    before, after = first.utterance, second.utterance
    audio = Audio(np.concatenate([before.audio.samples, after.audio.samples]), after.audio.rate)
    joined = replace(after, audio=audio, start=before.start, lead_in=before.lead_in)
    return replace(second, utterance=joined, lost=first.lost or second.lost)
