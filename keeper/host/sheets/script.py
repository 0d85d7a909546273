"""What Room for Recall and Shift Log share: a card is read, covered, answered and then revealed."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

from keeper.games.deck import Card
from keeper.games.game import Round
from keeper.games.setup import Privacy, Setup
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import COMMANDS_ONLY, Talk
from keeper.host.rounds.script import RoundVoid, Script
from keeper.host.setup.choices import SetupChoices
from keeper.host.setup.menu import Menu
from keeper.host.sheets.setup import card_menu, card_summary, set_up_card_game
from keeper.host.table import Line
from keeper.host.views import Notice
from keeper.language.intents.question import Intent, Question
from keeper.language.text import written_words
from keeper.prose import listed

_AGAIN = ("Once more.", "And a last time.")


class CardScript(Script):
    timed: ClassVar[bool]  # whether a clock runs while the card is read and answered

    @classmethod
    def set_up(cls, talk: Talk, choices: SetupChoices) -> Setup:
        return set_up_card_game(talk, choices, cls.name)

    @classmethod
    def menu(cls, talk: Talk, setup: Setup) -> Menu:
        return card_menu(setup, cls.timed)

    @classmethod
    def summary(cls, setup: Setup) -> str:
        return card_summary(setup, cls.timed)

    @abstractmethod
    def cards(self) -> Sequence[Card]: ...

    def announce(self, round_: Round, instruction: str) -> None:
        heading = self.heading(round_)
        players = listed([self.session.name(seat) for seat in round_.turn.seats])
        whose = f"This card is for {players}." if self.setup.privacy is Privacy.CARD_EACH else ""
        made = "A newly made card." if round_.card and round_.card not in self.cards() else ""
        self.talk.say(f"{heading}.", whose, made, instruction, view=Notice(heading))

    def read_aloud(
        self,
        line: Line,
        wanted: Callable[[Reply], object] = lambda reply: False,
        question: Question = COMMANDS_ONLY,
        timer: bool = False,
    ) -> Reply | None:
        """Say a line of the card after its pause. A reading that anyone may have missed is not fair."""
        breaks = self.talk.table.breaks
        reply = self.talk.wait(line, wanted, question, timer)
        if self.talk.table.breaks != breaks:
            raise RoundVoid("The sound broke off during the reading.")
        return reply

    def new_cards(self, command: Intent) -> None:
        if self.setup.human_reader:
            self.talk.say("You are using printed cards. To print more, run keeper deck generate.")
            return
        round_ = self.game.open_round
        unfinished = round_ is not None and not round_.revealed
        if self.talk.confirm(f"Play on with newly made cards{', and drop this one' if unfinished else ''}?"):
            self.session.agree(generated=True)
            if unfinished:
                raise RoundVoid
            self.talk.say("New cards from now on.")
        else:
            self.talk.say("Going on.")


def times(readings: int) -> str:
    return ("once", "twice", "three times")[readings - 1]


def spelt(words: str) -> str:
    """ "Toast rack" becomes "toast: T, O, A, S, T. rack: R, A, C, K."."""
    return " ".join(f"{word}: {', '.join(word.upper())}." for word in written_words(words))


def read_over(lines: list[Line], readings: int) -> list[Line]:
    whole = list(lines)
    for cue in _AGAIN[: readings - 1]:
        whole += [Line(cue, after=lines[0].after), *lines]
    return whole
