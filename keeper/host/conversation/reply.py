"""What someone said, and what it means as a reply to the open question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from keeper.host.table import Heard, PhoneNews, Said
from keeper.language.dictation.turn import Piece
from keeper.language.intents.intent import UNCLEAR, Intent
from keeper.language.intents.interpreter import Meaning
from keeper.language.intents.question import Question
from keeper.language.phrasings.phrasebook import COMMANDS

Meant = TypeVar("Meant", bound=Intent)


@dataclass(frozen=True)
class Reply:
    heard: Heard
    meaning: Meaning
    sure: bool = True

    @property
    def intent(self) -> Intent | None:
        """Words that were not surely heard mean nothing yet."""
        return self.meaning.intent if self.sure else None

    @property
    def sender(self) -> str | None:
        """The guest whose phone it came from."""
        return self.heard.guest

    @property
    def is_direct(self) -> bool:
        """Certainly meant for keeper, so it is owed an answer."""
        return self.meaning.to_keeper or (isinstance(self.heard, Said) and self.heard.typed)

    @property
    def is_table_talk(self) -> bool:
        return self.meaning.is_table_talk

    @property
    def is_for_keeper_perhaps(self) -> bool:
        return self.sure and not (self.is_table_talk or self.is_from_a_phone)

    @property
    def is_phone_news(self) -> bool:
        return isinstance(self.heard, PhoneNews)

    @property
    def is_from_a_phone(self) -> bool:
        return self.sender is not None

    @property
    def piece(self) -> Piece:
        """As a part of a dictated turn."""
        return Piece(
            self.meaning.text, self.is_direct or self.is_from_a_phone, self.sure, by=self.sender or ""
        )

    @property
    def yes_no(self) -> bool | None:
        return self.says("yes") is not None if self.says("yes", "no") else None

    def one_of(self, seats: Sequence[int]) -> int | None:
        """The one player whom it names, as in "no, it's Ana"."""
        named = set(self.meaning.named) & set(seats)
        return named.pop() if len(named) == 1 and self.sure else None

    def says(self, *names: str) -> Intent | None:
        return self.intent if self.intent and self.intent.name in names else None

    def of(self, kind: type[Meant]) -> Meant | None:
        return self.intent if isinstance(self.intent, kind) else None

    def commands_beside(self, question: Question) -> list[Intent]:
        """What it asks for that is no answer to the question, in order."""
        if self.intent is None:
            return []
        further = (each for each in self.intent.also if each.name in (*COMMANDS, UNCLEAR))
        return [each for each in (self.intent, *further) if not question.admits(each)]

    def without_commands(self, question: Question) -> "Reply | None":
        if not (self.intent and self.commands_beside(question)):
            return self
        rest = [each for each in (self.intent, *self.intent.also) if question.admits(each)]
        if not rest:
            return None
        return replace(self, meaning=replace(self.meaning, intent=replace(rest[0], also=tuple(rest[1:]))))

    def trusted_as(self, name: str) -> "Reply":
        """As if surely heard, provided that it seems to say this."""
        guess = self.meaning.intent
        return replace(self, sure=True) if guess and guess.name == name else self

    def number(self, least: int, most: int) -> int | None:
        intent = self.says("number")
        return intent.number if intent and intent.number in range(least, most + 1) else None
