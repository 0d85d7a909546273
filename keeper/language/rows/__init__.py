"""Reading a Shift Log row in whatever form it is given. No box is ever filled by elimination."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from keeper.games.shift import OBJECTS, SHELVES, Row
from keeper.language.rows.boxes import ALL_SHELVES, Boxes, fill
from keeper.language.rows.items import BLANK, UNSURE, Item, ItemKind, row_items

_LONGEST_TEXT = 1000


@dataclass(frozen=True)
class RowReading:
    row: Row
    unsettled: tuple[int, ...]  # the shelves, from 1, to ask about one by one


@dataclass(frozen=True)
class ShelfReading:
    understood: bool
    object: str | None = None  # None for a blank


def read_row(text: str, base: Row | None = None) -> RowReading:
    """`base` is a row that is being corrected, as in "change two to cup"."""
    items = _without_denied(row_items(text)) if len(text) <= _LONGEST_TEXT else []
    items = _with_five_values(items)
    boxes = Boxes({shelf: value or BLANK for shelf, value in zip(ALL_SHELVES, base or (), strict=False)})
    for corrects, stretch in _stretches(items):
        boxes = (
            _obey(stretch[0].text, boxes)
            if stretch[0].kind is ItemKind.COMMAND
            else fill(boxes, stretch, corrects)
        )
    if not any(item.kind is ItemKind.VALUE or "_" in item.text or item.text == "rest" for item in items):
        named = sorted({int(item.text) for item in items if item.kind is ItemKind.SHELF})
        return RowReading(base or (None,) * SHELVES, tuple(named) if base and named else ALL_SHELVES)
    if Item(ItemKind.COMMAND, "rest") in items:
        boxes.values = dict.fromkeys(ALL_SHELVES, BLANK) | boxes.values
        boxes.counted += ALL_SHELVES
    row = tuple(value if (value := boxes.values.get(shelf)) in OBJECTS else None for shelf in ALL_SHELVES)
    return RowReading(row, _unsettled(boxes, numbered=any(item.kind is ItemKind.SHELF for item in items)))


def read_shelf(text: str) -> ShelfReading:
    """The answer to "Shelf three?": one object, or a blank."""
    said: set[str] = set()
    corrects = False
    for item in _without_denied(row_items(text[:_LONGEST_TEXT])):
        if item.kind is ItemKind.VALUE:
            said = {item.text} if corrects else said | {item.text}
        corrects = item.kind is ItemKind.CORRECTION or (corrects and item.kind is not ItemKind.VALUE)
    if len(said) > 1:
        said.discard("dunno")  # "I'm not sure, the cup"
    if len(said) != 1 or UNSURE in said:
        return ShelfReading(understood=False)
    value = said.pop()
    return ShelfReading(True, value if value in OBJECTS else None)


def names_an_object(text: str) -> bool:
    return any(read_shelf(word).object for word in text.replace(",", " ").split()[:200])


def is_blank(text: str) -> bool:
    reading = read_shelf(text)
    return reading.understood and reading.object is None


def _unsettled(boxes: Boxes, numbered: bool) -> tuple[int, ...]:
    overflows = any(shelf not in ALL_SHELVES for shelf in boxes.values)
    # One dropped word shifts every later box, so no part of a short list can be trusted.
    if overflows or (boxes.counted and not numbered and set(boxes.counted) != set(ALL_SHELVES)):
        return ALL_SHELVES
    return tuple(
        shelf for shelf in ALL_SHELVES if boxes.values.get(shelf, UNSURE) == UNSURE or shelf in boxes.doubtful
    )


def _without_denied(items: Sequence[Item]) -> list[Item]:
    """Drop "not leaf" and "not on two". Denying the object just named starts a correction."""
    kept: list[Item] = []
    denying = False
    for item in items:
        if denying and item.kind in (ItemKind.VALUE, ItemKind.SHELF):
            if [each for each in kept if each.kind is item.kind][-1:] == [item]:
                kept.append(Item(ItemKind.CORRECTION, "not"))
            denying = False
        elif item.text == "not":
            denying = True
        else:
            denying = denying and item.kind is not ItemKind.BREAK
            kept.append(item)
    return kept


def _with_five_values(items: list[Item]) -> list[Item]:
    """ "I don't know" may be a sigh rather than a blank, and a lone strange word may be a box."""
    values = [at for at, item in enumerate(items) if item.kind is ItemKind.VALUE]
    if any(item.kind is ItemKind.SHELF for item in items):
        return items
    sighs = [at for at in values if items[at].text == "dunno"]
    if len(values) > SHELVES and len(values) - len(sighs) >= SHELVES:
        return [item for at, item in enumerate(items) if at not in sighs]
    if len(values) == SHELVES + 1 and values[0] in sighs:
        return items[values[0] + 1 :]
    corrections = {item.text for item in items if item.kind is ItemKind.CORRECTION}
    if corrections:
        only_pauses = corrections == {"wait"} and len(values) == SHELVES
        return [item for item in items if not (only_pauses and item.kind is ItemKind.CORRECTION)]
    strange = _lone_words(items, values)
    if len(values) + len(strange) == SHELVES:
        return [Item(ItemKind.VALUE, UNSURE) if at in strange else item for at, item in enumerate(items)]
    return items


def _lone_words(items: Sequence[Item], values: Sequence[int]) -> list[int]:
    """Where one word that means nothing stands among the values just as they do."""
    inner = range(values[0] + 1, values[-1]) if values else ()
    kinds = [item.kind for item in items]
    return [
        at
        for at in inner
        if kinds[at] is ItemKind.OTHER and kinds[at - 1] is kinds[at + 1] is not ItemKind.OTHER
    ]


def _stretches(items: Sequence[Item]) -> Iterator[tuple[bool, list[Item]]]:
    """Commands, and the runs between commands and corrections, each with whether it corrects the last."""
    run: list[Item] = []
    corrects = False
    for item in (*items, Item(ItemKind.CORRECTION, "")):
        if item.kind not in (ItemKind.CORRECTION, ItemKind.COMMAND) or item.text == "or":
            run.append(item._replace(kind=ItemKind.OTHER) if item.text == "or" else item)
            continue
        if any(each.kind in (ItemKind.VALUE, ItemKind.SHELF) for each in run):
            yield corrects, run
        if item.kind is ItemKind.COMMAND:
            yield False, [item]
        run, corrects = [], item.kind is ItemKind.CORRECTION


def _obey(command: str, boxes: Boxes) -> Boxes:
    verb, *names = command.split("_")
    if verb == "restart":
        return Boxes()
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
        boxes.doubtful |= {shelf for shelves in found for shelf in shelves} or set(ALL_SHELVES)
    return boxes


def _holding(boxes: Boxes, name: str) -> list[int]:
    return [shelf for shelf, value in boxes.values.items() if value == name]
