"""Filling a row's boxes, by deciding which shelf number goes with which object."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from keeper.games.shift import OBJECTS, SHELVES
from keeper.language.rows.items import UNSURE, Item, ItemKind

ALL_SHELVES = tuple(range(1, SHELVES + 1))

_MOST_NUMBERS = 9  # in one stretch; more than this is not a row
_PREVIOUS = -1  # stands for the value before a correction, as in "key on two, no, on four"

# The position of each number among the items, and that of the value it goes with.
_Partners = dict[int, int | None]

# What makes a pairing less natural.
_NO_NUMBER = 1
_SECOND_NUMBER = 2
_SAME_SHELF_TWICE = 3
_NUMBERS_ON_BOTH_SIDES = 4
_NO_VALUE = 5
_OFF_THE_END = 6


@dataclass
class Boxes:
    """The row so far."""

    values: dict[int, str] = field(default_factory=dict)
    counted: list[int] = field(default_factory=list)  # shelves filled by counting along, not by number
    doubtful: set[int] = field(default_factory=set)
    last: int = 0
    step: int = 1

    def copy(self) -> "Boxes":
        return replace(
            self, values=dict(self.values), counted=list(self.counted), doubtful=set(self.doubtful)
        )

    def put(self, shelf: int, value: str) -> None:
        self.values[shelf] = value
        self.doubtful.discard(shelf)
        self.last = shelf


def fill(boxes: Boxes, items: Sequence[Item], corrects: bool) -> Boxes:
    """Try each number with the value before it and the one after, and keep the most natural pairing."""
    numbers = [at for at, item in enumerate(items) if item.kind is ItemKind.SHELF]
    if len(numbers) > _MOST_NUMBERS:
        return replace(boxes, doubtful=set(ALL_SHELVES))
    corrects = corrects and boxes.last in boxes.values
    choices = product(*(_neighbours(items, at, corrects) for at in numbers))
    tried = [_Pairing(boxes, items, dict(zip(numbers, choice, strict=True)), corrects) for choice in choices]
    best = min(tried, key=lambda pairing: pairing.cost)
    for rival in (pairing.boxes for pairing in tried if pairing.cost == best.cost):
        best.boxes.doubtful |= {at for at in ALL_SHELVES if rival.values.get(at) != best.boxes.values.get(at)}
    return best.boxes


def _neighbours(items: Sequence[Item], number: int, corrects: bool) -> list[int | None]:
    values = [at for at, item in enumerate(items) if item.kind is ItemKind.VALUE]
    before = max((at for at in values if at < number), default=_PREVIOUS if corrects else None)
    return [min((at for at in values if at > number), default=None), before]


class _Pairing:
    """The boxes that one pairing gives, and how unnatural it is."""

    def __init__(self, old: Boxes, items: Sequence[Item], partners: _Partners, corrects: bool) -> None:
        self.boxes = old.copy()
        self.cost = sum(_distance(items, number, value) for number, value in partners.items())
        self._items = items
        self._named: set[int] = set()
        values = [(_PREVIOUS, old.values[old.last])] if _PREVIOUS in partners.values() else []
        values += [(at, item.text) for at, item in enumerate(items) if item.kind is ItemKind.VALUE]
        for at, value in values:
            numbers = [number for number, partner in partners.items() if partner == at]
            if value == "dunno" and partners and not numbers and self._next_shelf_is_taken():
                continue  # a sigh, not a blank
            if corrects and at == values[0][0]:
                self._take_back(value, bool(numbers), following=0 if partners else len(values))
            self._place(at, value, numbers)

    def _place(self, at: int, value: str, numbers: Sequence[int]) -> None:
        boxes = self.boxes
        sides = {number < at for number in numbers}
        self.cost += _SECOND_NUMBER * len(numbers[1:]) + (_NO_NUMBER, 0, _NUMBERS_ON_BOTH_SIDES)[len(sides)]
        if numbers and any(item.text == "or" for item in self._items[numbers[0] : numbers[-1]]):
            value = UNSURE  # "key on two or four"
        for shelf in [int(self._items[number].text) for number in numbers] or [boxes.last + boxes.step]:
            clashes = shelf in self._named and boxes.values[shelf] != value
            self.cost += _SAME_SHELF_TWICE * (shelf in self._named) + _OFF_THE_END * (
                shelf not in ALL_SHELVES
            )
            boxes.put(shelf, value)
            self._named.add(shelf)
            if clashes:
                boxes.doubtful.add(shelf)
            if not numbers:
                boxes.counted.append(shelf)

    def _next_shelf_is_taken(self) -> bool:
        shelf = self.boxes.last + self.boxes.step
        return (
            shelf not in ALL_SHELVES
            or shelf in self.boxes.values
            or Item(ItemKind.SHELF, str(shelf)) in self._items
        )

    def _take_back(self, value: str, numbered: bool, following: int) -> None:
        """Undo what a correction replaces. It goes back far enough for the values that follow to fit."""
        boxes = self.boxes
        if not numbered:
            boxes.last -= boxes.step
            if boxes.step == 1 and boxes.last + following > SHELVES >= following:
                boxes.last = SHELVES - following
        elif boxes.values[boxes.last] == value and value in OBJECTS:
            del boxes.values[boxes.last]


def _distance(items: Sequence[Item], number: int, value: int | None) -> int:
    if value is None:
        return _NO_VALUE
    if value == _PREVIOUS:
        return 1
    between = items[min(number, value) + 1 : max(number, value)]
    breaks = min(sum(1 if item.text == "and" else 2 for item in between if item.kind is ItemKind.BREAK), 4)
    is_on_it = value < number and not breaks and any(item.kind is ItemKind.ON for item in between)
    return breaks - is_on_it
