"""What a game says of its answer sheet: how it is taken down, marked and explained."""

from abc import ABC, abstractmethod
from typing import ClassVar

from keeper.games.facts import Answers, Drafted, Locked
from keeper.games.game import Round
from keeper.host.phones import BlankSheet
from keeper.host.rounds.session import Session
from keeper.host.sheets.dictation import Noted, SheetDictation
from keeper.host.views import Dictation, MarkedSheet, View


class Sheets(ABC):
    blank: ClassVar[BlankSheet]
    asking: ClassVar[str]  # what to ask a player for

    def __init__(self, session: Session) -> None:
        self.session = session

    def take_down(self, round_: Round, scorer: int, prompt: str, private: bool = False) -> None:
        """Every change is saved as it is made, and the sheet is locked at the end."""
        session = self.session
        sheet = Dictation(session.setup.scorer_name(scorer), round_.drafts.get(scorer, ()), private=private)
        dictation = self.dictation(sheet, lambda draft: session.record(Drafted(scorer, draft), round_))
        session.record(Locked(scorer, dictation.take(prompt)), round_)

    @abstractmethod
    def dictation(self, sheet: Dictation, noted: Noted) -> SheetDictation: ...

    @abstractmethod
    def mend(self, answers: Answers) -> tuple[Answers, str]:
        """Ask which answer was misheard and what was said. Gives the mended sheet and the new words."""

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
