"""What Room for Recall and Shift Log share: a card is read, covered, answered and then revealed."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

from keeper.games.deck import Card
from keeper.games.game import Round
from keeper.games.setup import GameName, Privacy, Setup
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import COMMANDS_ONLY, Talk
from keeper.host.rounds.script import RoundVoid, Script
from keeper.host.setup.choices import SetupChoices
from keeper.host.setup.menu import Menu
from keeper.host.sheets import setup as options
from keeper.host.sheets.answering import Answering
from keeper.host.sheets.human_reader import learn_card
from keeper.host.sheets.marking import Marking
from keeper.host.sheets.setup import set_up_card_game
from keeper.host.sheets.sheet import Sheets
from keeper.host.table import Line
from keeper.host.views import Notice
from keeper.language.intents.question import Intent, Question
from keeper.prose import listed


class CardScript(Script):
    name: ClassVar[GameName]
    sheets: Sheets

    @classmethod
    def set_up(cls, talk: Talk, choices: SetupChoices) -> Setup:
        return set_up_card_game(talk, choices, cls.name)

    @classmethod
    def menu(cls, talk: Talk, setup: Setup) -> Menu:
        return options.menu(setup)

    @classmethod
    def summary(cls, setup: Setup) -> str:
        return options.summary(setup)

    def play(self, round_: Round) -> None:
        answering = Answering(self.session, self.sheets, round_)
        marking = Marking(self.session, self.sheets, round_)
        if not round_.revealed:
            self.read_and_answer(round_, answering)
            marking.uncover(
                learn_card(self.session, round_, self.cards()) if self.setup.human_reader else None
            )
        marking.score()

    @abstractmethod
    def cards(self) -> Sequence[Card]: ...

    @abstractmethod
    def read_and_answer(self, round_: Round, answering: Answering) -> None: ...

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
