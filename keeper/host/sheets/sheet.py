"""What a game says of its answer sheet: how it is taken down, marked and explained."""

from abc import ABC, abstractmethod
from contextlib import nullcontext
from typing import ClassVar

from keeper.games.facts import Answers, Drafted, Locked, Scored
from keeper.games.game import Round
from keeper.host.phones import BlankSheet
from keeper.host.rounds.session import Session
from keeper.host.sheets.dictation import Noted, SheetDictation
from keeper.host.table import Line
from keeper.host.views import Dictation, MarkedSheet, View
from keeper.language.intents.intent import LAST, Intent

_MARKING_GAP = 2.5  # time to find an answer on a sheet and tick it


class Sheets(ABC):
    choices: ClassVar[tuple[str, ...]] = ()  # what each box can take, if not a free entry
    asking: ClassVar[str]  # what to ask a player for

    def __init__(self, session: Session) -> None:
        self.session = session

    def take_down(self, round_: Round, scorer: int, prompt: str, private: bool = False) -> None:
        """Every change is saved as it is made, and the sheet is locked at the end."""
        session = self.session
        sheet = Dictation(session.setup.scorer_name(scorer), round_.drafts.get(scorer, ()), private=private)
        dictation = self.dictation(
            round_, sheet, lambda draft: session.record(Drafted(scorer, draft), round_)
        )
        with nullcontext() if session.setup.coop else session.only_for(scorer):
            answers = dictation.take(prompt)
        nearly = () if self.choices else tuple(map(session.talk.takes.near, answers))
        session.record(Locked(scorer, answers, nearly=nearly if any(nearly) else ()), round_)
        session.talk.takes.forget_refusals()

    def read_key(self, round_: Round, request: Intent) -> None:
        """All of the answers again, or those that are asked for by number."""
        key = self.key_to_mark_by(round_)
        wanted = [
            key[-1] if n == LAST else key[n - 1]
            for n in request.numbers
            if key and LAST <= n <= len(key) and n
        ]
        self.session.talk.speak(
            *wanted or key or [Line("I don't know this card. Ask the reader.")], skippable=True
        )

    def scored(self, round_: Round, seat: int) -> Scored:
        return Scored(seat, self.mark(round_, seat).points)

    def key_to_mark_by(self, round_: Round) -> list[Line]:
        gap = _MARKING_GAP / self.session.setup.access.rate
        return [Line(text, after=gap) for text in self.key(round_)] if round_.card else []

    @abstractmethod
    def blank(self, round_: Round) -> BlankSheet: ...

    @abstractmethod
    def dictation(self, round_: Round, sheet: Dictation, noted: Noted) -> SheetDictation: ...

    @abstractmethod
    def mend(self, round_: Round, answers: Answers, said: str) -> tuple[Answers, str]:
        """Ask which answer was misheard, and what was `said` if need be. Gives the sheet and the words."""

    @abstractmethod
    def mark(self, round_: Round, seat: int) -> MarkedSheet: ...

    @abstractmethod
    def key(self, round_: Round) -> list[str]: ...

    @abstractmethod
    def reveal(self, round_: Round, title: str, sheets: tuple[MarkedSheet, ...]) -> View: ...

    @abstractmethod
    def explain(self, sheet: MarkedSheet, verdict: str) -> list[str]:
        """Say why for each answer with this verdict."""


def quoted(words: str) -> str:
    return f'"{words.strip(" .,!?")}"'
