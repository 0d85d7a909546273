"""Shift Log: five objects on five shelves, moved by swaps."""

from dataclasses import dataclass
from random import Random

OBJECTS = ("bell", "key", "leaf", "cup", "star")
SHELVES = len(OBJECTS)
SWAPS = 5
FEWEST_SWAPS, MOST_SWAPS = 2, 12
STUDY_SECONDS = 15
GAP_SECONDS = 8
ANSWER_SECONDS = 45

Row = tuple[str | None, ...]  # an answer for shelves 1 to 5; None is a blank box
Swap = tuple[int, int]  # shelf numbers, from 1


@dataclass(frozen=True)
class ShiftCard:
    code: str
    start: tuple[str, ...]
    swaps: tuple[Swap, ...]
    title: str = ""

    @property
    def final(self) -> tuple[str, ...]:
        shelves = list(self.start)
        for first, second in self.swaps:
            shelves[first - 1], shelves[second - 1] = shelves[second - 1], shelves[first - 1]
        return tuple(shelves)

    def points(self, row: Row) -> int:
        return sum(answer == held for answer, held in zip(row, self.final, strict=True))


def make_card(code: str, chance: Random, swaps: int = SWAPS) -> ShiftCard:
    """A fresh card on which reciting the start scores at most 1."""
    if swaps < FEWEST_SWAPS:
        raise ValueError("one swap leaves three shelves as they started")
    while True:
        start = tuple(chance.sample(OBJECTS, SHELVES))
        card = ShiftCard(code, start, _random_swaps(chance, swaps))
        if card.points(start) <= 1:
            return card


def _random_swaps(chance: Random, count: int) -> tuple[Swap, ...]:
    swaps: list[Swap] = []
    while len(swaps) < count:
        first, second = chance.sample(range(1, SHELVES + 1), 2)
        # The same pair twice running would sound like a repeat, which is not a second swap.
        if not swaps or {first, second} != set(swaps[-1]):
            swaps.append((first, second))
    return tuple(swaps)
