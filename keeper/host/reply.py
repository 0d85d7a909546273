"""What someone said, as the host's routines read it."""

from dataclasses import dataclass

from keeper.host.table import Heard
from keeper.language.commands import Command, addressed, read_bare_command, read_command
from keeper.language.replies import (
    asks_for_time,
    leans_yes_no,
    read_number,
    read_yes_no,
    takes_back,
    words_of,
)

_LONGEST_ANSWER_WORDS = 5


@dataclass(frozen=True)
class Reply:
    text: str  # without a leading "keeper"
    heard: Heard
    command: Command | None
    to_keeper: bool

    @classmethod
    def of(cls, heard: Heard) -> "Reply":
        after_name = addressed(heard.text)
        command = read_command(heard.text) if heard.sure else None
        return cls(heard.text if after_name is None else after_name, heard, command, after_name is not None)

    @property
    def sure(self) -> bool:
        return self.heard.sure

    @property
    def is_phone_news(self) -> bool:
        return self.heard.guest is not None and not self.heard.text

    @property
    def is_from_a_phone(self) -> bool:
        """A sheet that is dictated to the table is not for another guest's phone to fill or lock."""
        return self.heard.guest is not None

    @property
    def is_table_talk(self) -> bool:
        """Too long to have been meant as the answer to a short question."""
        different_words = len(set(words_of(self.text)))  # "two, two, two" is someone trying to be heard
        return not (self.to_keeper or self.heard.typed) and different_words > _LONGEST_ANSWER_WORDS

    @property
    def bare_command(self) -> Command | None:
        """The command, even without "keeper": for when the speaker has the floor."""
        return self.command or (read_bare_command(self.text) if self.sure else None)

    @property
    def yes_no(self) -> bool | None:
        if self.says("pause"):
            return False  # "Keeper, wait" cancels whatever was being confirmed.
        answer = read_yes_no(self.text) if self.sure else None
        return leans_yes_no(self.text) if answer is None and self.sure else answer

    @property
    def asks_for_time(self) -> bool:
        return self.sure and asks_for_time(self.text)

    @property
    def takes_back(self) -> bool:
        return self.sure and not self.is_table_talk and takes_back(self.text)

    def number(self, least: int, most: int) -> int | None:
        number = read_number(self.text) if self.sure else None
        return number if number is not None and least <= number <= most else None

    def score(self, most: int) -> int | None:
        """ "Player two" and "line four" are numbers, but not scores."""
        return None if {"player", "line", "shelf"} & set(words_of(self.text)) else self.number(0, most)

    def says(self, *commands: str) -> bool:
        """Nobody types table talk, so a typed command needs no "keeper"."""
        command = self.bare_command if self.heard.typed else self.command
        return command is not None and command.name in commands
