"""A table at which one turn was recorded. It is heard as a game would hear it, but faster than real time."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from keeper.games.recall import LINES
from keeper.games.shift import SHELVES
from keeper.host.controls import Pages
from keeper.host.conversation.talk import Talk
from keeper.host.phones import Phones
from keeper.host.recall.dictation import SceneDictation
from keeper.host.sheets.dictation import SheetDictation
from keeper.host.shift.dictation import RowDictation
from keeper.host.table import Heard, InputEnded, Line, Table, Wanted
from keeper.host.views import Dictation, View
from keeper.language.dictation.turn import Turn
from keeper.language.expect import Expect
from keeper.language.judge import Judge
from keeper.speech.audio import RATE, Audio
from keeper.speech.devices.clock import Clock
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.speech.listening.listener import Listener
from keeper.tables.spoken.transcriber import Hearing, Transcriber
from keeper.tables.understanding import interpreter

T = TypeVar("T")

_BLOCK = RATE // 50
_DECODING_SECONDS = 0.3
_SILENCE_AFTER = 6  # seconds in which keeper may still begin the read-back unprompted


@dataclass(frozen=True)
class HeardTurn:
    pieces: list[str]
    sheet: tuple[str, ...]
    finished: bool
    broke_in: list[str]


def dictation_at(table: Table, judge: Judge, shelves: bool, together: bool) -> SheetDictation:
    """A game's own, with no game around it."""
    talk = Talk(table, interpreter())
    if shelves:
        return RowDictation(talk, Dictation("", ("",) * SHELVES, shelves=True), lambda _: None)
    return SceneDictation(talk, Dictation("", ()), lambda _: None, Turn(together=together), judge, LINES)


def hear_a_turn(audio: Audio, ears: Hearing, judge: Judge, shelves: bool, together: bool) -> HeardTurn:
    table = _RecordedTable(audio, ears)
    dictation = dictation_at(table, judge, shelves, together)
    with suppress(InputEnded):
        dictation.take("")
    is_over = table.said[-1:] and table.said[-1][0] == len(table.pieces)
    finished = bool(is_over) and (dictation.turn.is_read_back or len(dictation.answers) > LINES)
    broke_in = [text for heard, text in table.said if 0 < heard < len(table.pieces)]
    return HeardTurn(table.pieces, dictation.answers, finished, broke_in)


class _Playing(Clock):
    """Each tick gives the microphone a block of the recording, and decoding takes a fixed time."""

    def __init__(self, audio: Audio) -> None:
        self._samples, self._at = np.pad(audio.at_rate(RATE).samples, (0, _SILENCE_AFTER * RATE)), 0
        self._job: tuple[float, Callable[[], None]] | None = None
        self.microphone = _Fed(clock=self)

    def now(self) -> float:
        return self._at / RATE

    def tick(self) -> None:
        if self._at >= len(self._samples):
            raise InputEnded
        self.microphone.blocks.add(self._samples[self._at : self._at + _BLOCK], origin=0)
        self._at += _BLOCK
        if self._job and self._job[0] <= self.now():
            (_, finish), self._job = self._job, None
            finish()

    def start(self, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._job = self.now() + _DECODING_SECONDS, lambda: future.set_result(work())
        return future


class _Fed(Microphone):
    def _start(self) -> None:
        self.rate, self.down_since = RATE, None
        self._opened()


class _Mute(Speaker):
    def _start(self) -> None:
        pass


class _RecordedTable:
    phones: Phones | None = None
    pages: Pages | None = None
    has_voice = waits = True
    breaks = 0

    def __init__(self, audio: Audio, ears: Hearing) -> None:
        self.pieces: list[str] = []
        self.said: list[tuple[int, str]] = []  # each after so many pieces
        self._clock = clock = _Playing(audio)
        self._transcriber = Transcriber(Listener(clock.microphone, _Mute(clock=clock)), clock, lambda: ears)
        self._transcriber.load_ears()

    def listen(self, expect: Expect, seconds: float | None = None) -> Heard | None:
        transcriber, deadline = self._transcriber, self.clock() + (seconds or np.inf)
        transcriber.expect(expect)
        while self.clock() < deadline or transcriber.pending_before(deadline):
            self._clock.tick()
            transcriber.tick()
            if said := next(transcriber.finished(), None):
                transcriber.waiting.remove(said)
                if said.heard.text:
                    if said.heard.sure:
                        transcriber.listener.background.note_a_player(said.speech.utterance.level)
                    self.pieces.append(said.heard.text)
                    return replace(said.heard, sure=False) if said.speech.lost else said.heard
        return None

    def say(self, *lines: Line, wanted: Wanted | None = None) -> None:
        self.said += [(len(self.pieces), line.text) for line in lines]

    def wait(self, seconds: float, expect: Expect, wanted: Wanted, then: Line, timer: bool = False) -> None:
        self.say(then)

    def clock(self) -> float:
        return self._clock.now()

    def prepare(self, lines: Iterable[Line]) -> None: ...

    def show(self, view: View) -> None: ...

    def adjust_voice(self, rate: float, volume: float) -> None: ...

    def check_the_sound(self) -> None: ...
