"""Reading a Shift Log row in whatever form it is given. No box is ever filled by elimination."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from keeper.games.shift import OBJECTS, SHELVES, Row
from keeper.language.row_words import BLANK, UNSURE, Item, Kind, row_items

_ALL = tuple(range(1, SHELVES + 1))
_LONGEST_TEXT = 1000
_MOST_NUMBERS = 9  # in one stretch; more than this is not a row


@dataclass(frozen=True)
class RowReading:
    row: Row
    unsettled: tuple[int, ...]  # the shelves, from 1, to ask about one by one


@dataclass(frozen=True)
class ShelfReading:
    understood: bool
    object: str | None = None  # None for a blank


@dataclass
class _Boxes:
    """The row so far."""

    values: dict[int, str] = field(default_factory=dict)
    counted: list[int] = field(default_factory=list)  # shelves filled by counting along, not by number
    doubtful: set[int] = field(default_factory=set)
    last: int = 0
    step: int = 1

    def copy(self) -> "_Boxes":
        return replace(
            self, values=dict(self.values), counted=list(self.counted), doubtful=set(self.doubtful)
        )

    def put(self, shelf: int, value: str) -> None:
        self.values[shelf] = value
        self.doubtful.discard(shelf)
        self.last = shelf


def read_row(text: str, base: Row | None = None) -> RowReading:
    """`base` is a row that is being corrected, as in "change two to cup"."""
    items = _without_denied(row_items(text)) if len(text) <= _LONGEST_TEXT else []
    items = _with_five_values(items)
    boxes = _Boxes({shelf: value or BLANK for shelf, value in zip(_ALL, base or (), strict=False)})
    for corrects, stretch in _stretches(items):
        boxes = (
            _obey(stretch[0].text, boxes)
            if stretch[0].kind is Kind.COMMAND
            else _fill(boxes, stretch, corrects)
        )
    if not any(item.kind is Kind.VALUE or "_" in item.text or item.text == "rest" for item in items):
        return RowReading(base or (None,) * SHELVES, _ALL)
    if Item(Kind.COMMAND, "rest") in items:
        boxes.values = dict.fromkeys(_ALL, BLANK) | boxes.values
        boxes.counted += _ALL
    row = tuple(value if (value := boxes.values.get(shelf)) in OBJECTS else None for shelf in _ALL)
    return RowReading(row, _unsettled(boxes, numbered=any(item.kind is Kind.SHELF for item in items)))


def read_shelf(text: str) -> ShelfReading:
    """The answer to "Shelf three?": one object, or a blank."""
    said: set[str] = set()
    corrects = False
    for item in _without_denied(row_items(text[:_LONGEST_TEXT])):
        if item.kind is Kind.VALUE:
            said = {item.text} if corrects else said | {item.text}
        corrects = item.kind is Kind.CORRECTION or (corrects and item.kind is not Kind.VALUE)
    if len(said) > 1:
        said.discard("dunno")  # "I'm not sure, the cup"
    if len(said) != 1 or UNSURE in said:
        return ShelfReading(understood=False)
    value = said.pop()
    return ShelfReading(True, value if value in OBJECTS else None)


def _unsettled(boxes: _Boxes, numbered: bool) -> tuple[int, ...]:
    overflows = any(shelf not in _ALL for shelf in boxes.values)
    # One dropped word shifts every later box, so no part of a short list can be trusted.
    if overflows or (boxes.counted and not numbered and set(boxes.counted) != set(_ALL)):
        return _ALL
    return tuple(
        shelf for shelf in _ALL if boxes.values.get(shelf, UNSURE) == UNSURE or shelf in boxes.doubtful
    )


def _without_denied(items: Sequence[Item]) -> list[Item]:
    """Drop "not leaf" and "not on two". Denying the object just named starts a correction."""
    kept: list[Item] = []
    denying = False
    for item in items:
        if denying and item.kind in (Kind.VALUE, Kind.SHELF):
            if [each for each in kept if each.kind is item.kind][-1:] == [item]:
                kept.append(Item(Kind.CORRECTION, "not"))
            denying = False
        elif item.text == "not":
            denying = True
        else:
            denying = denying and item.kind is not Kind.BREAK
            kept.append(item)
    return kept


def _with_five_values(items: list[Item]) -> list[Item]:
    """ "I don't know" may be a sigh rather than a blank, and a lone strange word may be a box."""
    values = [at for at, item in enumerate(items) if item.kind is Kind.VALUE]
    if any(item.kind is Kind.SHELF for item in items):
        return items
    sighs = [at for at in values if items[at].text == "dunno"]
    if len(values) > SHELVES and len(values) - len(sighs) >= SHELVES:
        return [item for at, item in enumerate(items) if at not in sighs]
    if len(values) == SHELVES + 1 and values[0] in sighs:
        return items[values[0] + 1 :]
    if any(item.kind is Kind.CORRECTION for item in items):
        return items
    kinds = [Kind.BREAK, *(item.kind for item in items), Kind.BREAK]
    strange = [
        at
        for at in range(len(items))
        if kinds[at + 1] is Kind.OTHER and Kind.OTHER not in (kinds[at], kinds[at + 2])
    ]
    alone = [at for at in strange if kinds[at] is kinds[at + 2] and values and values[0] < at < values[-1]]
    if len(values) + len(alone) == SHELVES:
        return [Item(Kind.VALUE, UNSURE) if at in alone else item for at, item in enumerate(items)]
    return items


def _stretches(items: Sequence[Item]) -> Iterator[tuple[bool, list[Item]]]:
    """Commands, and the runs between commands and corrections, each with whether it corrects the last."""
    run: list[Item] = []
    corrects = False
    for item in (*items, Item(Kind.CORRECTION, "")):
        if item.kind not in (Kind.CORRECTION, Kind.COMMAND) or item.text == "or":
            run.append(item._replace(kind=Kind.OTHER) if item.text == "or" else item)
            continue
        if any(each.kind in (Kind.VALUE, Kind.SHELF) for each in run):
            yield corrects, run
        if item.kind is Kind.COMMAND:
            yield False, [item]
        run, corrects = [], item.kind is Kind.CORRECTION


def _obey(command: str, boxes: _Boxes) -> _Boxes:
    verb, *names = command.split("_")
    if verb == "restart":
        return _Boxes()
    if verb == "backwards":
        return replace(boxes, last=SHELVES + 1, step=-1)
    if verb.startswith("from"):
        return replace(boxes, last=int(verb[-1]) - 1)
    found = [[int(name)] if name.isdigit() else _holding(boxes, name) for name in names]
    if verb == "change" and len(found[0]) == 1:
        boxes.put(found[0][0], names[1])
    elif verb == "swap" and all(len(shelves) == 1 for shelves in found):
        (first,), (second,) = found
        boxes.values |= {first: boxes.values.get(second, BLANK), second: boxes.values.get(first, BLANK)}
    elif names:
        boxes.doubtful |= {shelf for shelves in found for shelf in shelves} or set(_ALL)
    return boxes


def _holding(boxes: _Boxes, name: str) -> list[int]:
    return [shelf for shelf, value in boxes.values.items() if value == name]


def _fill(boxes: _Boxes, items: list[Item], corrects: bool) -> _Boxes:
    """Try each number with the value before it and the one after, and keep the most natural pairing."""
    numbers = [at for at, item in enumerate(items) if item.kind is Kind.SHELF]
    if len(numbers) > _MOST_NUMBERS:
        return replace(boxes, doubtful=set(_ALL))
    corrects = corrects and boxes.last in boxes.values
    partners = [_partners(items, at, corrects) for at in numbers]
    tried = [
        _paired(boxes, items, dict(zip(numbers, choice, strict=True)), corrects)
        for choice in product(*partners)
    ]
    least, best = min(tried, key=lambda pair: pair[0])
    for cost, rival in tried:
        if cost == least:
            best.doubtful |= {shelf for shelf in _ALL if rival.values.get(shelf) != best.values.get(shelf)}
    return best


def _partners(items: Sequence[Item], at: int, corrects: bool) -> list[int | None]:
    """The values that a number may go with: -1 is the one before a correction, and None is no value."""
    values = [each for each, item in enumerate(items) if item.kind is Kind.VALUE]
    before = max((each for each in values if each < at), default=-1 if corrects else None)
    return [min((each for each in values if each > at), default=None), before]


def _paired(
    old: _Boxes, items: list[Item], partners: dict[int, int | None], corrects: bool
) -> tuple[int, _Boxes]:
    boxes = old.copy()
    cost = sum(_pairing_cost(items, number, value) for number, value in partners.items())
    values = [at for at, item in enumerate(items) if item.kind is Kind.VALUE]
    if -1 in partners.values():
        values.insert(0, -1)
    named: set[int] = set()
    for at in values:
        value = items[at].text if at >= 0 else old.values[old.last]
        shelves = [int(items[number].text) for number, partner in partners.items() if partner == at]
        if value == "dunno" and not shelves and partners and _is_a_sigh(at, values, items, boxes):
            continue
        if corrects and at == values[0]:
            _take_back(boxes, value, shelves, count=0 if partners else len(values))
        cost += 2 * len(shelves[1:]) + (0 if shelves else 1)
        for shelf in shelves or [boxes.last + boxes.step]:
            clashes = shelf in named and boxes.values[shelf] != value
            cost += 3 * (shelf in named) + 6 * (shelf not in _ALL)
            boxes.put(shelf, value)
            boxes.counted += [] if shelves else [shelf]
            boxes.doubtful |= {shelf} if clashes or _offers_shelves(items, partners, at) else set()
            named.add(shelf)
    for shelf in {
        shelf for at in values if _offers_shelves(items, partners, at) for shelf in boxes.doubtful & named
    }:
        boxes.values[shelf] = UNSURE
    return cost, boxes


def _offers_shelves(items: Sequence[Item], partners: dict[int, int | None], value: int) -> bool:
    """ "Key on two or four"."""
    numbers = [number for number, partner in partners.items() if partner == value]
    return len(numbers) > 1 and any(item.text == "or" for item in items[numbers[0] : numbers[-1]])


def _is_a_sigh(at: int, values: Sequence[int], items: Sequence[Item], boxes: _Boxes) -> bool:
    following = boxes.last + boxes.step
    return following not in _ALL or following in boxes.values or Item(Kind.SHELF, str(following)) in items


def _take_back(boxes: _Boxes, value: str, shelves: Sequence[int], count: int) -> None:
    """Undo what a correction replaces. `count` is how many values follow, when none is numbered."""
    if not shelves:
        boxes.last -= boxes.step
        if boxes.step == 1 and boxes.last + count > SHELVES >= count:
            boxes.last = SHELVES - count
    elif boxes.values[boxes.last] == value and value in OBJECTS:
        del boxes.values[boxes.last]


def _pairing_cost(items: Sequence[Item], number: int, value: int | None) -> int:
    if value is None:
        return 5
    between = [item.kind for item in items[min(number, value) + 1 : max(number, value)]]
    if value == -1:
        return 1
    breaks = min(between.count(Kind.BREAK), 2)
    if value < number:
        return 2 * breaks - (Kind.ON in between and not breaks)
    return 2 * breaks
