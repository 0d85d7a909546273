"""What a game must supply to be hosted. The game loop does the rest."""

from abc import ABC, abstractmethod
from typing import ClassVar

from keeper.games.facts import Dealt
from keeper.games.game import Round
from keeper.games.setup import Setup, Turn
from keeper.host.conversation.talk import Handler, Talk
from keeper.host.rounds.session import Session
from keeper.host.setup.choices import SetupChoices
from keeper.host.setup.menu import Menu, with_rounds
from keeper.prose import counted


class RoundVoid(Exception):
    """Ends the round with no points for anyone. The same turn is then played again."""

    def __init__(self, why: str = "", practise: bool = False) -> None:
        super().__init__(why)
        self.why, self.practise = why, practise


class Script(ABC):
    name: ClassVar[str]  # on the command line and in saved games, so it never changes
    title: ClassVar[str]
    in_brief: ClassVar[str]  # as in "a card game"
    how_to_query: ClassVar[str] = "To query that, say keeper, change a score."

    def __init__(self, session: Session) -> None:
        self.session, self.talk, self.game = session, session.talk, session.game

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @classmethod
    @abstractmethod
    def set_up(cls, talk: Talk, choices: SetupChoices) -> Setup:
        """Ask for whatever the choices leave open."""

    @classmethod
    @abstractmethod
    def rules(cls, setup: Setup) -> tuple[str, ...]:
        """The game in half a minute."""

    @abstractmethod
    def play(self, round_: Round) -> None:
        """Take a round from wherever it stands, which after a crash may be anywhere, to its last score."""

    @classmethod
    def menu(cls, talk: Talk, setup: Setup) -> Menu:
        """What the table may change before round one."""
        return Menu("Options", ["five rounds"], {"rounds": with_rounds})

    @classmethod
    def summary(cls, setup: Setup) -> str:
        return f"{counted(len(setup.seats), 'player')}, {counted(setup.rounds, 'round')}"

    def deal(self, turn: Turn) -> Dealt:
        return Dealt(turn)

    def commands(self) -> dict[str, Handler]:
        """The game's own commands that work throughout."""
        return {}

    def next_turn(self) -> Turn | None:
        return self.game.next_turn()

    def survives_a_break(self, round_: Round) -> bool:
        """Whether a round that a crash interrupted can fairly go on."""
        return True

    def scores_called_out(self, round_: Round) -> list[int]:
        """The seats that the table scored rather than keeper, in order. "Undo" reopens the last."""
        return [seat for seat in round_.points if seat not in round_.sheets or round_.card is None]

    def score_range(self) -> tuple[int, int]:
        return 0, self.setup.points_a_round

    def heading(self, round_: Round) -> str:
        return "Practice" if round_.practice else f"Round {round_.turn.number} of {self.setup.rounds}"
