"""Taking down a sheet of any kind. Nothing here can see the card, so nothing here can hint."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import ClassVar

from keeper.games.facts import Answers
from keeper.host.conversation.misses import Misses
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.views import Dictation
from keeper.language.intents.question import Question

Noted = Callable[[Answers], None]


class Phase(Enum):
    TAKING = auto()
    READING_BACK = auto()  # the sheet has been read back, and a yes would lock it
    LOCKED = auto()


class SheetDictation(ABC):
    help: ClassVar[str]

    def __init__(self, talk: Talk, sheet: Dictation, noted: Noted) -> None:
        """`sheet` holds whatever was taken down already, and `noted` is told of each change."""
        self.talk, self.sheet, self._noted = talk, sheet, noted
        self.phase, self.misses = Phase.TAKING, Misses(talk.say, talk.takes)
        self.versions = [sheet.entries]  # the last one stands

    @property
    def answers(self) -> Answers:
        return self.versions[-1]

    @property
    def is_read_back(self) -> bool:
        return self.phase is Phase.READING_BACK

    def take(self, prompt: str) -> Answers:
        """Silence never ends a sheet: only a yes to the read-back does."""
        self.talk.takes.forget_refusals()
        with self.talk.moment(help=self.help):
            self.begin(prompt)
            while self.phase is not Phase.LOCKED:
                self.take_a_reply(prompt)
        return self.answers

    @abstractmethod
    def begin(self, prompt: str) -> None: ...

    @abstractmethod
    def take_a_reply(self, prompt: str) -> None: ...

    @abstractmethod
    def read_back_lines(self) -> Sequence[str]: ...

    def hear(self, question: Question, again: str, nudge: str) -> Reply:
        while (reply := self.talk.hear(question, again, nudge)).is_phone_news:
            pass
        return reply

    def read_back(self) -> None:
        self.phase = Phase.READING_BACK
        self.talk.say(*self.read_back_lines())

    def become(self, answers: Sequence[str]) -> None:
        self.versions.append(tuple(answers))
        self._show()

    def undo(self) -> None:
        """A resumed sheet has no earlier version, so it loses its last answer."""
        self.versions = self.versions[:-1] or [self.answers[:-1]]
        self._show()

    def _show(self) -> None:
        self._noted(self.answers)
        self.talk.table.show(replace(self.sheet, entries=self.answers))
