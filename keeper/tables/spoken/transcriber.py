"""Turning the room's speech into replies, in the background and as early as possible."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from keeper.host.table import Heard
from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from keeper.language.intents.remark import Remark
from keeper.language.rows import read_row
from keeper.speech.audio import Audio
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.speech.listening.listener import Listener, Speech

_ENDING = 0.5
# People stop to think in the middle of these, and keeper would answer over them.
_LONGER_ENDINGS = {Kind.ROW: 1.0, Kind.CLAIM: 0.8, Kind.CARDS: 1.0}
_AFTER_THE_NAME = 1.5  # "Keeper ... finished" is one command
_LONGEST_COMMAND = 8.0
_FOLLOWING_SECONDS = 0.25
_MOST_WAITING = 8
_PLAINLY_VOICED, _PLAINLY_ABOVE_ROOM_DB = 0.15, 12


class Hearing(Protocol):
    streams: bool

    def prepare(self, expect: Expect) -> None: ...

    def follow(self, so_far: Audio, expect: Expect) -> None: ...

    def hear(self, audio: Audio, expect: Expect, abandoned: Callable[[], bool] = ...) -> Heard: ...


@dataclass(eq=False)
class _Waiting:
    speech: Speech
    heard: Heard | None = None
    heard_as: Expect | None = None


class Transcriber:
    """Decoding begins at the first lull, while the silence that ends an utterance is still running."""

    def __init__(self, microphone: Microphone, speaker: Speaker, load_ears: Callable[[], Hearing]) -> None:
        self._expect: Expect | None = None
        self._waiting: list[_Waiting] = []
        self._changed = threading.Condition()
        self._ears: Hearing | None = None
        self._failure: Exception | None = None
        self._since = 0.0
        self._closed = False
        self._wanted = threading.Event()
        self.listener = Listener(microphone, speaker, self._add)
        self._decoder = threading.Thread(target=self._work, args=(load_ears,), name="ears", daemon=True)
        self._decoder.start()

    def load_ears(self) -> None:
        """In the background. It takes every core for a while, so keeper's first words go before it."""
        self._wanted.set()

    def ears(self) -> Hearing:
        self.load_ears()
        while self._ears is None:
            if self._failure:
                raise self._failure
            time.sleep(0.02)
        return self._ears

    def expect(self, expect: Expect, since: float) -> None:
        """Listen for this, and forget whatever was over before `since`."""
        self.load_ears()
        with self._changed:
            self._expect, self._since = expect, max(since, self._since)
            self._waiting = [each for each in self._waiting if each.speech.utterance.end > since]
            self.listener.endpointer.ending = _LONGER_ENDINGS.get(expect.kind, _ENDING)
            self._changed.notify_all()

    def pending_before(self, moment: float) -> bool:
        """Whether a reply that began before `moment` may still come."""
        speaking = self.listener.speaking_since
        with self._changed:
            starts = [each.speech.utterance.start for each in self._waiting]
        return any(start is not None and start < moment for start in (*starts, speaking))

    def take(self) -> tuple[Heard, Speech] | None:
        if self._failure:
            raise self._failure
        speaking = self.listener.speaking_since
        with self._changed:
            while self._waiting:
                first = self._waiting[0]
                if first.heard is None or first.heard_as != self._expect or self._unfinished(first, speaking):
                    return None
                del self._waiting[0]
                if heard := self._worth_telling(first.heard, first.speech):
                    return heard, first.speech
        return None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._wanted.set()
        self._decoder.join(10)  # Python can abort if it exits while a thread is inside a model

    def _add(self, speech: Speech) -> None:
        with self._changed:
            last = self._waiting[-1] if self._waiting else None
            if last and last.speech.utterance.audio is speech.utterance.audio:
                last.speech = speech
                return
            if last and not last.speech.utterance.final:
                self._waiting.pop()  # the speaker went on
            if speech.utterance.end > self._since:
                self._waiting.append(_Waiting(speech))
                if len(self._waiting) > _MOST_WAITING:
                    del self._waiting[0]
                    self._waiting[0].speech = replace(self._waiting[0].speech, lost=True)
                self._changed.notify_all()

    def _unfinished(self, first: _Waiting, speaking: float | None) -> bool:
        utterance = first.speech.utterance
        if not utterance.final:
            if speaking is None and self.listener.heard_until > utterance.end + 2:
                first.speech = replace(first.speech, utterance=replace(utterance, final=True))
            return True
        if not (first.heard and _is_only_the_name(first.heard.text)):
            return False
        following = self._waiting[1].speech if len(self._waiting) > 1 else None
        limit = utterance.end + _AFTER_THE_NAME
        if following is None:
            return time.monotonic() < limit + 0.2 or (speaking is not None and speaking < limit)
        if following.utterance.start > limit:
            return False
        if following.utterance.final:
            self._waiting[:2] = [_Waiting(_joined(first.speech, following))]
            self._changed.notify_all()
        return True

    def _worth_telling(self, heard: Heard, speech: Speech) -> Heard | None:
        if heard.text:
            return replace(heard, sure=False) if speech.lost else heard
        utterance = speech.utterance
        plain = utterance.voiced >= _PLAINLY_VOICED and utterance.above_room >= _PLAINLY_ABOVE_ROOM_DB
        asked = self._expect is not None and self._expect.kind is not Kind.COMMAND
        return Heard("", sure=False) if asked and (plain or speech.lost) else None

    def _work(self, load_ears: Callable[[], Hearing]) -> None:
        self._wanted.wait()
        if self._closed:
            return
        try:
            ears = self._ears = load_ears()
            prepared = None
            while not self._closed:
                job, expect = self._next_job(prepared)
                if job and expect:
                    self._decode(ears, job, expect)
                elif expect and expect != prepared:
                    ears.prepare(expect)
                elif expect and ears.streams and (so_far := self.listener.so_far()):
                    ears.follow(so_far, expect)
                prepared = expect
        except Exception as error:
            self._failure = error

    def _next_job(self, prepared: Expect | None) -> tuple[_Waiting | None, Expect | None]:
        def undecoded() -> _Waiting | None:
            return next((each for each in self._waiting if each.heard_as != self._expect), None)

        with self._changed:
            self._changed.wait_for(
                lambda: self._closed or self._expect != prepared or undecoded(), _FOLLOWING_SECONDS
            )
            return undecoded(), self._expect

    def _decode(self, ears: Hearing, job: _Waiting, expect: Expect) -> None:
        audio = job.speech.utterance.audio
        only_talk = expect.kind is Kind.COMMAND and audio.seconds > _LONGEST_COMMAND
        gave_up = False

        def abandoned() -> bool:
            nonlocal gave_up
            went_on = not (self.listener.endpointer.is_lull(audio) or job.speech.utterance.final)
            gave_up = gave_up or went_on or self._closed or job not in self._waiting
            return gave_up

        heard = Heard("") if only_talk else ears.hear(audio, expect, abandoned)
        whole = _is_whole(heard.text, expect)
        with self._changed:
            if gave_up:
                self._waiting = [
                    each for each in self._waiting if each is not job or job.speech.utterance.final
                ]
                return
            job.heard, job.heard_as = heard, expect
            if whole and not job.speech.utterance.final and expect == self._expect:
                self.listener.endpointer.ending = _ENDING


def _is_only_the_name(text: str) -> bool:
    remark = Remark.of(text)
    return remark.to_keeper and not remark.words


def _is_whole(text: str, expect: Expect) -> bool:
    if set_command(text) or Remark.of(text).whole(name for name in expect.intents if name in ("yes", "no")):
        return True
    return expect.kind is Kind.ROW and not read_row(text).unsettled


def _joined(first: Speech, second: Speech) -> Speech:
    before, after = first.utterance, second.utterance
    audio = Audio(np.concatenate([before.audio.samples, after.audio.samples]), after.audio.rate)
    return replace(second, utterance=replace(after, audio=audio, start=before.start))
