"""What a table agrees before round one, and the order of play that follows from it."""

from dataclasses import dataclass, field
from enum import StrEnum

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


@dataclass(frozen=True)
class Access:
    """Adjustments hold for the whole table, never for one player."""

    readings: int = 2
    rate: float = 1.0
    volume: float = 1.0
    gap: float = shift.GAP_SECONDS
    answer_seconds: float = shift.ANSWER_SECONDS
    notes: bool = False

    def __post_init__(self) -> None:
        for name, (least, most) in ACCESS_LIMITS.items():
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{name} must be from {least:g} to {most:g}")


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

    def __post_init__(self) -> None:
        if self.game in TITLES:
            object.__setattr__(self, "game", GameName(self.game))
        if len(self.seats) <= self.human_reader or not 1 <= self.rounds <= MOST_ROUNDS:
            raise ValueError(f"a game needs a player, and from 1 to {MOST_ROUNDS} rounds")

    @property
    def solo(self) -> bool:
        return len(self.seats) == 1

    @property
    def scorers(self) -> tuple[int, ...]:
        return (TEAM,) if self.coop else tuple(range(len(self.seats)))

    @property
    def points_a_round(self) -> int:
        return _POINTS.get(self.game) or int(self.house.get("points_a_round", 1))

    def seats_by(self, way: Way) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.way is way]

    def scorer_name(self, seat: int) -> str:
        return "The table" if self.coop and not self.solo else self.seats[seat].name

    def players(self, number: int) -> tuple[int, ...]:
        """Everyone but the reader, clockwise. The start moves one seat each round."""
        count = len(self.seats)
        circle = [(self.first + number - 1 + step) % count for step in range(count)]
        return tuple(circle[1:] if self.human_reader else circle)

    def turns(self) -> list[Turn]:
        turns = []
        for number in range(1, self.rounds + 1):
            reader = (self.first + number - 1) % len(self.seats) if self.human_reader else None
            turns += [Turn(number, group, reader) for group in self._sharing_a_card(self.players(number))]
        return turns

    def _sharing_a_card(self, players: tuple[int, ...]) -> list[tuple[int, ...]]:
        if self.coop:
            return [(TEAM,)]
        if self.privacy is not Privacy.CARD_EACH:
            return [players]
        apart = [seat for seat in players if self.seats[seat].way is Way.VOICE][1:]
        return [tuple(seat for seat in players if seat not in apart), *((seat,) for seat in apart)]


def usual_rounds(players: int) -> int:
    return SOLO_ROUNDS if players == 1 else players
