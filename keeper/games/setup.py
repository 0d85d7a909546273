"""What a table agrees before round one, and the order of play that follows from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import count, islice

from keeper.games import recall, shift

MOST_PLAYERS = 12
MOST_ROUNDS = 100
SOLO_ROUNDS = 3
ACCESS_LIMITS = {
    "readings": (1, 3),
    "rate": (0.6, 1.4),
    "volume": (0.2, 2.0),
    "gap": (4, 60),
    "answer_seconds": (15, 300),
}
TEAM = 0  # in co-op, the seat under which the shared sheet and score are kept


class GameName(StrEnum):
    RECALL = "recall"
    SHIFT = "shift"
    MEMORANDOM = "memorandom"


TITLES = {GameName.RECALL: "Room for Recall", GameName.SHIFT: "Shift Log", GameName.MEMORANDOM: "MemoRandom"}
_POINTS: dict[str, int] = {GameName.RECALL: recall.LINES, GameName.SHIFT: shift.SHELVES}


class Way(StrEnum):
    PAPER = "paper"
    VOICE = "voice"
    PHONE = "phone"


class Privacy(StrEnum):
    """How several players who dictate are kept from overhearing one another."""

    OPEN = "open"
    HEADSET = "headset"
    EARLY_HEADSET = "early-headset"  # while the writers still write: an agreed departure from the rules
    CARD_EACH = "card-each"


@dataclass(frozen=True)
class Seat:
    name: str
    way: Way = Way.VOICE
    guest: str = ""  # the phone's id
    missed: tuple[int, ...] = ()  # rounds sat out, or played before they came
    gone_from: int | None = None  # a seat is kept for good, so that no other player's number changes
    head_start: int = 0  # points
    members: tuple[str, ...] = ()  # of a team, if they gave their names

    def is_in(self, number: int) -> bool:
        return number not in self.missed and (self.gone_from is None or number < self.gone_from)

    def back_for(self, number: int) -> "Seat":
        missed = tuple(before for before in range(1, number) if not self.is_in(before))
        return replace(self, missed=missed, gone_from=None)


@dataclass(frozen=True)
class Access:
    """Adjustments hold for the whole table, never for one player."""

    readings: int = 2
    rate: float = 1.0
    volume: float = 1.0
    gap: float = shift.GAP_SECONDS
    answer_seconds: float = shift.ANSWER_SECONDS
    notes: bool = False
    exact: bool = False  # no synonym scores, as in a vocabulary lesson
    chat: bool = True  # a few warm words, besides the procedure

    def __post_init__(self) -> None:
        for name, (least, most) in ACCESS_LIMITS.items():
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{name} must be from {least:g} to {most:g}")

    @property
    def is_gentle(self) -> bool:
        return self.gap >= GENTLE.gap and self.answer_seconds >= GENTLE.answer_seconds


GENTLE = Access(readings=3, rate=0.85, gap=15, answer_seconds=60)


@dataclass(frozen=True)
class Turn:
    """One card's worth of play."""

    number: int
    seats: tuple[int, ...]  # who scores, in the order that they answer
    reader: int | None = None  # the player who reads and sits out


@dataclass(frozen=True)
class Setup:
    game: str  # a GameName, for the three whose rules are in this package
    seats: tuple[Seat, ...]
    rounds: int
    coop: bool = False
    human_reader: bool = False
    first: int = 0  # the seat that reads, deals or answers first
    privacy: Privacy = Privacy.OPEN
    access: Access = Access()
    deck: str = ""  # the user's deck file, if any
    cards: tuple[str, ...] = ()  # codes to deal first, in order
    generated: bool = False
    unscored: bool = False
    seed: int = 0
    house: dict[str, bool | int | str] = field(default_factory=dict)  # a game's own options
    lines: int | None = None  # of each scene, if not as the card has them
    swaps: int | None = None  # likewise
    teams: bool = False  # each seat is a team, with one sheet
    theme: str = ""  # of generated scenes

    def __post_init__(self) -> None:
        if self.game in TITLES:
            object.__setattr__(self, "game", GameName(self.game))
        if len(self.seats) <= self.human_reader or not 1 <= self.rounds <= MOST_ROUNDS:
            raise ValueError(f"a game needs a player, and from 1 to {MOST_ROUNDS} rounds")
        if self.lines is not None and not recall.FEWEST_LINES <= self.lines <= recall.MOST_LINES:
            raise ValueError(f"a scene has from {recall.FEWEST_LINES} to {recall.MOST_LINES} lines")
        if self.swaps is not None and not shift.FEWEST_SWAPS <= self.swaps <= shift.MOST_SWAPS:
            raise ValueError(f"a card has from {shift.FEWEST_SWAPS} to {shift.MOST_SWAPS} swaps")

    @property
    def solo(self) -> bool:
        return len(self.seats) == 1

    @property
    def scorers(self) -> tuple[int, ...]:
        return (TEAM,) if self.coop else tuple(range(len(self.seats)))

    @property
    def points_a_round(self) -> int:
        return self.lines or _POINTS.get(self.game) or int(self.house.get("points_a_round", 1))

    @property
    def staying(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.gone_from is None]

    def seats_by(self, way: Way) -> list[int]:
        return [index for index in self.staying if self.seats[index].way is way]

    def with_seat(self, index: int, seat: Seat) -> "Setup":
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def seats_for_another_game(self) -> tuple[Seat, ...]:
        return tuple(replace(seat, missed=(), gone_from=seat.gone_from and 1) for seat in self.seats)

    def scorer_name(self, seat: int) -> str:
        return "The table" if self.coop and not self.solo else self.seats[seat].name

    def players(self, number: int) -> tuple[int, ...]:
        """Everyone in this round but the reader, clockwise."""
        return next(islice(self._circles(), number - 1, None))[self.human_reader :]

    def turns(self) -> list[Turn]:
        turns = []
        for number, circle in enumerate(islice(self._circles(), self.rounds), 1):
            if players := circle[self.human_reader :]:
                reader = circle[0] if self.human_reader else None
                turns += [Turn(number, group, reader) for group in self._sharing_a_card(players)]
        return turns

    def _circles(self) -> Iterator[tuple[int, ...]]:
        """Who is in each round. The start moves on by one player each time."""
        seats, start = range(len(self.seats)), self.first
        for number in count(1):
            clockwise = [(start + step) % len(seats) for step in seats]
            circle = tuple(seat for seat in clockwise if self.seats[seat].is_in(number))
            yield circle
            start = circle[0] + 1 if circle else start

    def _sharing_a_card(self, players: tuple[int, ...]) -> list[tuple[int, ...]]:
        if self.coop:
            return [(TEAM,)]
        if self.privacy is not Privacy.CARD_EACH:
            return [players]
        apart = [seat for seat in players if self.seats[seat].way is Way.VOICE][1:]
        return [tuple(seat for seat in players if seat not in apart), *((seat,) for seat in apart)]


def usual_rounds(players: int) -> int:
    return SOLO_ROUNDS if players == 1 else players
