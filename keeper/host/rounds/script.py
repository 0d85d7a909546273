"""What a game must supply to be hosted. The game loop does the rest."""

from abc import ABC, abstractmethod
from typing import ClassVar

from keeper.games.facts import Dealt
from keeper.games.game import Round
from keeper.games.setup import MOST_PLAYERS, Seat, Setup, Turn
from keeper.host.conversation.routines import Handler
from keeper.host.rounds.rule_book import RuleBook, Terms
from keeper.host.rounds.session import Session
from keeper.host.setup.choices import SetupChoices
from keeper.host.views import Notice, View
from keeper.language.intents.intent import Intent, RuleQuestion
from keeper.problem import Problem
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
    has_sheets: ClassVar[bool] = False  # whether players answer on paper, aloud or by phone
    fewest_players: ClassVar[int] = 1
    most_players: ClassVar[int] = MOST_PLAYERS
    wishes: ClassVar[tuple[str, ...]] = ()  # those in setup/wishes.py that it takes, besides any game's
    is_learnt_by_playing: ClassVar[bool] = False  # its lesson takes the place of its rules

    def __init__(self, session: Session) -> None:
        self.session, self.talk, self.game = session, session.talk, session.game

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @classmethod
    @abstractmethod
    def set_up(cls, choices: SetupChoices, seats: tuple[Seat, ...]) -> Setup:
        """With a default for whatever the choices leave open, or a Problem if they clash."""

    @classmethod
    @abstractmethod
    def rules(cls, setup: Setup) -> tuple[str, ...]:
        """The game in half a minute."""

    @abstractmethod
    def play(self, round_: Round) -> None:
        """Take a round from wherever it stands, which after a crash may be anywhere, to its last score."""

    @classmethod
    def options(cls, setup: Setup) -> list[Intent]:
        """The wishes that are worth a button, the most useful first."""
        return []

    @classmethod
    def summary(cls, setup: Setup) -> list[str]:
        """What the table is told before round one, besides who plays."""
        return [counted(setup.rounds, "round")]

    @classmethod
    def seconds_a_round(cls, setup: Setup) -> float:
        """A first guess, until a table like this has been timed."""
        return 60 + 45 * len(setup.staying)

    @classmethod
    def rule_book(cls, setup: Setup) -> RuleBook:
        """From the rules.toml beside each class that the script is made of."""
        return RuleBook(
            [kind.__module__ for kind in cls.__mro__ if issubclass(kind, Script)], cls.terms(setup)
        )

    @classmethod
    def terms(cls, setup: Setup) -> Terms:
        """What the answers in the rule book depend on, or quote."""
        alone = len(setup.staying) == 1
        return {"solo": alone, "coop": setup.coop and not alone, "rounds": counted(setup.rounds, "round")}

    @classmethod
    def check_table(cls, setup: Setup) -> None:
        """Raise a Problem if the game cannot go on like this."""
        if len(setup.staying) > cls.most_players:
            raise Problem(f"{cls.title} takes {cls.most_players} players at most.")

    def deal(self, turn: Turn) -> Dealt:
        return Dealt(turn)

    def deal_a_lesson(self, turn: Turn) -> Dealt:
        """A short round for learning by, which is not scored."""
        return Dealt(turn, practice=True)

    def is_a_lesson(self, round_: Round) -> bool:
        return round_.practice and round_ is self.game.rounds[0]

    def coach(self, round_: Round, step: str) -> None:
        if self.is_a_lesson(round_):
            self.talk.teach(*self.rule_book(self.setup).lesson(step))

    def about_a_rule(self, question: RuleQuestion) -> str:
        """An answer that depends on how play stands, if there is one."""
        return ""

    def marks(self, round_: Round) -> View:
        """Of a round that has been scored, as the facts now stand."""
        scores = (f"{self.setup.scorer_name(seat)}: {points}" for seat, points in round_.points.items())
        return Notice(self.heading(round_), tuple(scores))

    def hand_out_marks(self, round_: Round) -> None:
        """To each phone, its own."""
        return

    def commands(self) -> dict[str, Handler]:
        """The game's own commands that work throughout."""
        return {}

    def next_turn(self) -> Turn | None:
        return self.game.next_turn()

    def survives_a_break(self, round_: Round) -> bool:
        """Whether a round that a crash interrupted can fairly go on."""
        return True

    def can_go_on(self, round_: Round) -> bool:
        """Whether a round that has not been revealed can do without those who have just gone."""
        return bool(self.game.still_in(round_))

    def scores_called_out(self, round_: Round) -> list[int]:
        """The seats that the table scored rather than keeper, in order. "Undo" reopens the last."""
        return [seat for seat in round_.points if seat not in round_.sheets or round_.card is None]

    def score_range(self, round_: Round) -> tuple[int, int]:
        return 0, self.game.most(round_)

    def players_needed(self) -> int:
        return self.fewest_players + self.setup.human_reader

    def heading(self, round_: Round) -> str:
        return "Practice" if round_.practice else f"Round {round_.turn.number} of {self.game.last_round}"
