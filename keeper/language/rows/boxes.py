"""One way of reading a row so far, and the ways in which the next object can go on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from keeper.games.shift import OBJECTS, SHELVES
from keeper.language.rows.items import BLANK, SIGH, STRANGE, UNSURE, Item, Kind

ALL_SHELVES = tuple(range(1, SHELVES + 1))

# What makes a reading less natural.
_AS_TALK = {SIGH: 0.6, STRANGE: 0.2}
_LOSING_AN_OBJECT, _ECHO, _A_STRANGE_WORD = 3.0, 1.3, 0.6
_NUMBER_UNUSED, _SECOND_NUMBER, _A_GUESSED_NUMBER = 2.2, 0.9, 0.5
_BREAK_AFTER_A_NUMBER, _BREAK_BEFORE_A_NUMBER = 0.25, 0.5
_COUNTING, _FROM_THE_START, _GOING_BACK = 0.1, 1.0, 0.5
_STALE = 4
_HALF_RESTATED = {False: 0.5, True: 9}  # by whether the row has been read back
_OVERWRITING, _OVERWRITING_UNNUMBERED, _SAME_OBJECT_TWICE, _UNFINISHED = 1.3, 3.2, 0.6, 1.2


@dataclass(frozen=True)
class Boxes:
    values: tuple[str, ...] = ("",) * SHELVES  # "" for a shelf that nothing has been said of
    last: int = 0  # the shelf that was filled last
    step: int = 1
    is_restating: bool = False  # the row is being said again, so it overwrites
    is_numbered: bool = False
    is_read_back: bool = False
    overflows: bool = False
    numbers: tuple[tuple[int, Item], ...] = ()  # said and not yet used, with how far back each is
    cost: float = 0

    @property
    def total(self) -> float:
        named = [value for value in self.values if value in OBJECTS]
        unused = sum(_unused(item) for _, item in self.numbers)
        is_half_restated = self.is_restating and 0 < self.last < SHELVES and self.step == 1
        return (
            self.cost
            + unused
            + _HALF_RESTATED[self.is_read_back] * is_half_restated
            + _SAME_OBJECT_TWICE * (len(named) - len(set(named)))
            + _UNFINISHED * ("" in self.values)
        )

    @property
    def promise(self) -> float:
        """Numbers that have only just been said may yet be used."""
        return self.total - sum(_unused(item) for far, item in self.numbers if far < _STALE)

    def holding(self, name: str) -> list[int]:
        return [shelf for shelf in ALL_SHELVES if self.values[shelf - 1] == name]

    def shelf_for(self, item: Item) -> int | None:
        name, _, offset = item.text.partition(" ")
        found = [int(name)] if name.isdigit() else self.holding("" if name == "gap" else name)
        if name in ("that", "it"):
            found = [self.last]
        if name == "gap" and len(found) > 1:
            found = [
                shelf for shelf in found if 1 < shelf < SHELVES and not {shelf - 1, shelf + 1} & {*found}
            ]
        shelf = found[0] + int(offset or 0) if len(found) == 1 else None
        return shelf if shelf in ALL_SHELVES else None

    def with_value(self, shelf: int, value: str) -> "Boxes":
        return replace(self, values=(*self.values[: shelf - 1], value, *self.values[shelf:]), last=shelf)

    def dearer(self, cost: float) -> "Boxes":
        return replace(self, cost=self.cost + cost)


def ways(boxes: Boxes, item: Item, rest: Sequence[Item], corrects: bool) -> Iterator[tuple[Boxes, int]]:
    """Each way, with how many of the numbers that follow it has used."""
    yield _as_talk(boxes, item, rest), 0
    waiting = tuple((far + item.apart, number) for far, number in boxes.numbers)
    believed = replace(boxes, numbers=()).dearer(item.doubt + _A_STRANGE_WORD * (item.text == STRANGE))
    unused = sum(_unused(number) for _, number in waiting)
    for cost, after in _counted(believed, item, corrects):
        others = tuple(pair for pair in waiting if boxes.shelf_for(pair[1]) != after.last)
        if others == waiting:
            yield after.dearer(cost + unused), 0
        else:  # "one and two are the bell and the cup"
            yield replace(after, numbers=others).dearer(cost), 0
    for start in range(len(waiting)):
        passed = sum(_unused(number) for _, number in waiting[:start])
        for end in {start + 1, len(waiting)}:
            cost = passed + _BREAK_AFTER_A_NUMBER * waiting[end - 1][0]
            if placed := _numbered(believed, item, [number for _, number in waiting[start:end]], corrects):
                yield replace(placed, numbers=waiting[end:]).dearer(cost), 0
    following = list(takewhile(lambda each: each.kind is Kind.SHELF, rest))
    for end in range(1, len(following) + 1):
        numbers = [each for each in following[:end] if not each.is_a_guess] or [following[end - 1]]
        far = sum(each.apart for each in following[: following.index(numbers[0]) + 1]) - numbers[0].follows_on
        if placed := _numbered(believed, item, numbers, corrects):
            yield placed.dearer(unused + _BREAK_BEFORE_A_NUMBER * (far + 0.1)), end


def _unused(number: Item) -> float:
    return 0 if number.is_a_guess else max(0.0, _NUMBER_UNUSED - number.doubt)


def _as_talk(boxes: Boxes, item: Item, rest: Sequence[Item]) -> Boxes:
    is_an_echo = item.text in OBJECTS and item.text in (*boxes.values, *(each.text for each in rest))
    is_too_many = item.text in OBJECTS and not item.doubt and boxes.last + boxes.step not in ALL_SHELVES
    overflows = boxes.overflows or (
        is_too_many and item.text != boxes.values[boxes.last - 1] and not boxes.is_numbered
    )
    return replace(boxes, overflows=overflows).dearer(
        _ECHO if is_an_echo else _AS_TALK.get(item.text, _LOSING_AN_OBJECT)
    )


def _counted(boxes: Boxes, item: Item, corrects: bool) -> Iterator[tuple[float, Boxes]]:
    """With no number: the next shelf, the first again, or one that is being put right."""
    following, first = boxes.last + boxes.step, 1 if boxes.step == 1 else SHELVES
    if following in ALL_SHELVES:
        yield (
            _COUNTING + _overwriting(boxes, following, item, boxes.is_restating, _OVERWRITING_UNNUMBERED),
            _put(boxes, following, item),
        )
    if item.text not in (SIGH, STRANGE) and boxes.last:
        if item.text in OBJECTS and (item.apart or corrects):
            again = replace(_put(boxes, first, item), is_restating=True, overflows=False)
            yield _FROM_THE_START + _overwriting(boxes, first, item, corrects, _OVERWRITING), again
        for back in range(3) if corrects else ():
            if (shelf := boxes.last - back * boxes.step) in ALL_SHELVES:
                yield _GOING_BACK * back, replace(_put(boxes, shelf, item), is_restating=True)


def _numbered(boxes: Boxes, item: Item, numbers: Sequence[Item], corrects: bool) -> Boxes | None:
    shelves = [boxes.shelf_for(number) for number in numbers]
    guesses = sum(number.is_a_guess for number in numbers)
    after = replace(boxes, is_numbered=True, is_restating=False).dearer(_A_GUESSED_NUMBER * guesses)
    after = after.dearer(
        sum(
            _SECOND_NUMBER * number.apart
            for number in numbers[1:]
            if number.apart > (item.text not in OBJECTS)
        )
    )
    if (
        corrects
        and not boxes.is_read_back
        and item.text in OBJECTS
        and len(old := boxes.holding(item.text)) == 1
    ):
        after = after.with_value(old[0], BLANK)  # it has moved
    for shelf in shelves:
        if shelf is None:
            return None
        after = _put(after.dearer(_overwriting(boxes, shelf, item, corrects, _OVERWRITING)), shelf, item)
    return after


def _overwriting(boxes: Boxes, shelf: int, item: Item, is_asked_for: bool, cost: float) -> float:
    old = boxes.values[shelf - 1]
    if old not in OBJECTS or old == item.text:
        return 0
    return (0.1 if is_asked_for else cost) + _LOSING_AN_OBJECT * (
        item.text in (SIGH, STRANGE) and not is_asked_for
    )


def _put(boxes: Boxes, shelf: int, item: Item) -> Boxes:
    return boxes.with_value(shelf, {SIGH: BLANK, STRANGE: UNSURE}.get(item.text, item.text))
