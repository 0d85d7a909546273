"""MemoRandom's cards, tiers and lines, and what makes a set."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum
from itertools import product

from keeper.problem import Problem
from keeper.prose import listed

HAND = 2
WILDS = 3
FEWEST_PLAYERS = 2
ORDINALS = ("first", "second", "third", "fourth")


class Rank(StrEnum):
    """Each value is the name by which a claim calls it."""

    BLUE = "blue"
    RED = "red"
    YELLOW = "yellow"
    CIRCLE = "circles"
    SQUARE = "squares"
    TRIANGLE = "triangles"
    ONE = "ones"
    TWO = "twos"
    THREE = "threes"

    @property
    def singular(self) -> str:
        return self.value.removesuffix("s")


COLOURS = (Rank.BLUE, Rank.RED, Rank.YELLOW)
SHAPES = (Rank.CIRCLE, Rank.SQUARE, Rank.TRIANGLE)
NUMBERS = (Rank.ONE, Rank.TWO, Rank.THREE)
SUITS = {"colour": COLOURS, "shape": SHAPES, "number": NUMBERS}


@dataclass(frozen=True)
class PlayingCard:
    ranks: tuple[Rank, ...]  # colour, shape and number; a wild has none of its own

    def fits(self, rank: Rank) -> bool:
        return self == WILD or rank in self.ranks

    @property
    def label(self) -> str:
        """As screens and saved games write it: "red circle 2"."""
        if self == WILD:
            return "wild"
        colour, shape, number = self.ranks
        return f"{colour} {shape.singular} {NUMBERS.index(number) + 1}"

    @property
    def spoken(self) -> str:
        """As people say it: "two red circles"."""
        if self == WILD:
            return "wild"
        colour, shape, number = self.ranks
        return f"{number.singular} {colour} {shape.singular if number is Rank.ONE else shape}"


WILD = PlayingCard(())
PRIMARY_CARDS = tuple(PlayingCard(ranks) for ranks in product(COLOURS, SHAPES, NUMBERS))
BY_LABEL = {card.label: card for card in (*PRIMARY_CARDS, WILD)}


def full_deck(wilds: bool = True) -> list[PlayingCard]:
    return [*PRIMARY_CARDS, *[WILD] * (WILDS if wilds else 0)]


@dataclass(frozen=True)
class Tier:
    number: int
    name: str
    size: int  # cards along one side of the grid
    set_size: int

    @property
    def from_hand(self) -> int:
        """A set is one full line, made up to its size from the hand."""
        return self.set_size - self.size

    def most_players(self, wilds: bool = True) -> int:
        return (len(full_deck(wilds)) - self.size**2) // HAND


TIERS = {
    tier.number: tier
    for tier in (
        Tier(1, "Flash", 2, 3),
        Tier(2, "ReMix", 3, 4),
        Tier(3, "ProGnosis", 3, 5),
        Tier(4, "ReminiScience", 4, 5),
        Tier(5, "MemoRandom", 4, 6),
    )
}


class Run(Enum):
    ROW = "row"
    COLUMN = "column"
    FALLING = "diagonal from top left to bottom right"
    RISING = "diagonal from top right to bottom left"


@dataclass(frozen=True)
class GridLine:
    size: int
    run: Run
    index: int = 0  # rows count from the top and columns from the left

    @property
    def places(self) -> tuple[int, ...]:
        """Its cards' places in the grid, which is counted from 0, row by row from the top left."""
        start, step = {
            Run.ROW: (self.index * self.size, 1),
            Run.COLUMN: (self.index, self.size),
            Run.FALLING: (0, self.size + 1),
            Run.RISING: (self.size - 1, self.size - 1),
        }[self.run]
        return tuple(start + step * n for n in range(self.size))

    @property
    def name(self) -> str:
        if self.run in (Run.FALLING, Run.RISING):
            return str(self.run.value)
        near, far = ("top", "bottom") if self.run is Run.ROW else ("left", "right")
        if self.index in (0, self.size - 1):
            return f"{far if self.index else near} {self.run.value}"
        if 2 * self.index == self.size - 1:
            return f"middle {self.run.value}"
        return f"{ORDINALS[self.index]} {self.run.value} from the {near}"


def lines_of(size: int) -> tuple[GridLine, ...]:
    straight = (GridLine(size, run, index) for run in (Run.ROW, Run.COLUMN) for index in range(size))
    return (*straight, GridLine(size, Run.FALLING), GridLine(size, Run.RISING))


@dataclass(frozen=True)
class Claim:
    rank: Rank
    line: GridLine

    def __str__(self) -> str:
        return f"{self.rank} on the {self.line.name}"


def claims_of(size: int) -> tuple[Claim, ...]:
    return tuple(Claim(rank, line) for rank in Rank for line in lines_of(size))


@dataclass(frozen=True)
class Finding:
    valid: bool
    reason: str


def judge(tier: Tier, rank: Rank, line: Sequence[PlayingCard], hand: Sequence[PlayingCard]) -> Finding:
    """Whether a line's cards and a hand make a set of this rank."""
    one = rank.value if rank in COLOURS else f"a {rank.singular}"
    if odd := [card for card in line if not card.fits(rank)]:
        return Finding(False, f"The line is not all {rank}: it has {spoken_list(odd)}.")
    held = sorted((card for card in hand if card.fits(rank)), key=lambda card: card == WILD)
    if not held:
        return Finding(False, f"The line is good, but neither card in the hand is {one}.")
    if len(held) < tier.from_hand:
        return Finding(
            False, f"The line is good, but this tier needs both hand cards, and only one is {one}."
        )
    used = held[: tier.from_hand]
    counting = ", counting wilds" if WILD in line else ""
    return Finding(True, f"The line is all {rank}{counting}, and the hand adds {spoken_list(used)}.")


def points_for(valid: bool, called: bool) -> int:
    if valid:
        return 1
    return -1 if called else 0


def check_cards(cards: Iterable[PlayingCard], wilds: bool = True) -> None:
    """Refuse cards that one deck could not have dealt together."""
    for card, count in Counter(cards).items():
        if card != WILD and count > 1:
            raise Problem(f"The card with {card.spoken} is there {count} times, but the deck has only one.")
        if card == WILD and not wilds:
            raise Problem("There is a wild, but this game is played without them.")
        if card == WILD and count > WILDS:
            raise Problem(f"There are {count} wilds, but the deck has only {WILDS}.")


def spoken_list(cards: Sequence[PlayingCard]) -> str:
    return listed(["a wild" if card == WILD else card.spoken for card in cards])


def tier_named(name: str) -> Tier | None:
    """By its number or its name."""
    wanted = name.strip().casefold().removesuffix(".0")
    return next((tier for tier in TIERS.values() if wanted in (str(tier.number), tier.name.casefold())), None)
