"""The Shift Log row that a turn most likely means. No box is ever filled by elimination."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from keeper.games.shift import OBJECTS, SHELVES, Row
from keeper.language.dictation.terms import sentences
from keeper.language.dictation.turn import READ_BACK, Piece, Sheet, Turn
from keeper.language.phrasings.remark import Remark
from keeper.language.rows.boxes import ALL_SHELVES, Boxes, ways
from keeper.language.rows.items import BLANK, SIGH, STRANGE, UNSURE, Item, Kind, items_in

_LONGEST_TEXT = 1000
_BEAM = 16
_ONLY_A_PAUSE = 0.3  # for "sorry" or "wait" to take nothing back

# A reading, how many items it has used, and whether a correction is under way.
_Path = tuple[Boxes, int, bool]


@dataclass(frozen=True)
class RowReading:
    row: Row
    unsettled: tuple[int, ...]  # the shelves, from 1, that it leaves in doubt


@dataclass(frozen=True)
class ShelfReading:
    understood: bool
    object: str | None = None  # None for a blank


@lru_cache(maxsize=8)
def row_sheet(turn: Turn) -> Sheet:
    boxes, items = _read(turn), _items(turn.pieces[-1:])
    has_values = any(item.text in (*OBJECTS, BLANK) and item.doubt < 1 for item in items)
    shelves = [
        shelf
        for item in items
        if item.kind is Kind.SHELF and not item.is_a_guess and (shelf := boxes.shelf_for(item))
    ]
    cues = {item.text for item in items if item.kind is Kind.CUE and item.doubt < 1}
    has_changed = boxes.values != _read(replace(turn, pieces=turn.pieces[:-1])).values
    wrong = () if has_values or has_changed or "correct" not in cues else tuple(shelves)
    is_a_bare_request = bool(turn.pieces) and Remark.of(turn.pieces[-1].text).whole(["change"]) is not None
    return Sheet(
        tuple(value if value in OBJECTS else "" for value in boxes.values),
        doubtful=tuple(boxes.holding(UNSURE)),
        is_open=bool(_unsettled(boxes)),
        wrong=wrong,
        is_unclear=not (has_changed or wrong)
        and bool(is_a_bare_request or cues & {"swap", "clear"} or (has_values and "correct" in cues)),
        is_understood=has_changed or has_values or bool(wrong),
    )


@lru_cache(maxsize=256)
def read_row(text: str) -> RowReading:
    boxes = _read(Turn(pieces=(Piece(text, direct=True),)))
    return RowReading(tuple(value if value in OBJECTS else None for value in boxes.values), _unsettled(boxes))


def read_shelf(text: str) -> ShelfReading:
    """The answer to "Shelf three?": one object, or a blank."""
    said: list[str] = []
    for item in _items([Piece(text)]):
        if item.text in ("correct", "hesitate"):
            said = [SIGH] * bool(said)
        elif item.kind is Kind.VALUE and item.text != STRANGE:
            said.append(item.text)
    values = set(said) - {SIGH} or set(said)
    if len(values) != 1 or UNSURE in values:
        return ShelfReading(understood=False)
    return ShelfReading(True, next((value for value in values if value in OBJECTS), None))


def names_an_object(text: str) -> bool:
    return any(item.text in (*OBJECTS, UNSURE) for item in _items([Piece(text)]))


def _items(pieces: Iterable[Piece]) -> list[Item]:
    items: list[Item] = []
    for piece in (piece for piece in pieces if len(piece.text) <= _LONGEST_TEXT):
        said = [item for sentence in sentences(piece.text) for item in items_in(sentence)]
        if piece.replaces:
            said = [
                Item(Kind.CUE, "set"),
                Item(Kind.SHELF, str(piece.replaces)),
                Item(Kind.VALUE, piece.text),
            ]
        items += [Item(Kind.CUE, "read")] if piece is READ_BACK else said
    return items


def _without_undone(pieces: Iterable[Piece]) -> list[Piece]:
    kept: list[Piece] = []
    for piece in pieces:
        if not Remark.of(piece.text).whole(["undo"]):
            kept.append(piece)
        elif telling := [at for at, each in enumerate(kept) if each.text and _items([each])]:
            del kept[telling[-1]]
    return kept


def _read(turn: Turn) -> Boxes:
    values = (*turn.written, *[""] * SHELVES)[:SHELVES]
    last = max((shelf for shelf in ALL_SHELVES if values[shelf - 1]), default=0)
    items = _items(_without_undone(turn.pieces))
    paths: list[_Path] = [(Boxes(values, last, is_read_back=all(values)), 0, False)]
    for at in range(len(items)):
        moved = (after for path in paths for after in (_steps(path, items) if path[1] == at else [path]))
        distinct: dict[object, _Path] = {}
        for boxes, used, corrects in sorted(moved, key=lambda path: path[0].promise):
            distinct.setdefault((replace(boxes, cost=0), used, corrects), (boxes, used, corrects))
        paths = list(distinct.values())[:_BEAM]
        if items[at].text == "read":
            paths = [
                (_read_back(min((path[0] for path in paths), key=lambda boxes: boxes.total)), at + 1, True)
            ]
    return min((path[0] for path in paths), key=lambda boxes: boxes.total)


def _steps(path: _Path, items: Sequence[Item]) -> Iterable[_Path]:
    boxes, at, corrects = path
    item, rest = items[at], items[at + 1 :]
    if item.kind is Kind.VALUE:
        return [(after, at + 1 + used, False) for after, used in ways(boxes, item, rest, corrects)]
    if item.kind is Kind.SHELF:
        noted = replace(
            boxes, numbers=(*((far + item.apart, each) for far, each in boxes.numbers), (0, item))
        )
        return [
            (noted, at + 1, corrects),
            *((moved, at + 1, False) for moved in _moved(boxes, item) if corrects),
        ]
    return _obeying(boxes, item, items, at, corrects)


def _moved(boxes: Boxes, number: Item) -> list[Boxes]:
    """ "Key on two, no, on four"."""
    shelf = boxes.shelf_for(number)
    if (
        not (shelf and boxes.last in ALL_SHELVES and number.follows_on)
        or boxes.values[boxes.last - 1] not in OBJECTS
    ):
        return []
    return [boxes.with_value(boxes.last, "").with_value(shelf, boxes.values[boxes.last - 1]).dearer(0.5)]


def _obeying(boxes: Boxes, cue: Item, items: Sequence[Item], at: int, corrects: bool) -> list[_Path]:
    if cue.doubt > 2 and cue.text not in ("rest", "restart", "backwards"):
        return [(boxes, at + 1, corrects)]
    match cue.text:
        case "correct" | "hesitate":
            return [
                (boxes, at + 1, True),
                (boxes.dearer(_ONLY_A_PAUSE * (1 + (cue.text == "correct"))), at + 1, corrects),
            ]
        case "set":
            value = items[at + 2].text
            return [(boxes.with_value(int(items[at + 1].text), value), at + 3, False)]
        case "restart":
            boxes = Boxes(cost=boxes.cost)
        case "backwards":
            boxes = replace(boxes, last=SHELVES + 1, step=-1) if not boxes.last else boxes
        case "rest":
            filled = replace(boxes, values=tuple(value or BLANK for value in boxes.values), is_numbered=True)
            return [(filled.dearer(1), at + 1, False), (boxes, at + 1, corrects)]
        case "swap" | "clear":
            return [_rearranged(boxes, cue.text, items, at)]
    return [(boxes, at + 1, corrects)]


def _rearranged(boxes: Boxes, wish: str, items: Sequence[Item], at: int) -> _Path:
    """With no shelves named, a swap is of the last two."""
    following = list(takewhile(lambda item: item.kind is not Kind.CUE and item.apart < 2, items[at + 1 :]))
    named = [item for item in following if not item.is_a_guess][: 2 if wish == "swap" else SHELVES]
    shelves = [boxes.shelf_for(item) or 0 for item in named] or [boxes.last - boxes.step, boxes.last]
    shelves = [shelf * (shelf in ALL_SHELVES) for shelf in shelves]
    after = replace(boxes, numbers=(), is_restating=False)
    if wish == "clear" and named and all(shelves):
        for shelf in shelves:
            after = after.with_value(shelf, BLANK)
    elif wish == "swap" and len(shelves) == 2 and all(shelves):
        first, second = (boxes.values[shelf - 1] or BLANK for shelf in shelves)
        after = after.with_value(shelves[0], second).with_value(shelves[1], first)
    return after, at + 1 + (following.index(named[-1]) + 1 if named else 0), True


def _read_back(boxes: Boxes) -> Boxes:
    return Boxes(
        tuple(value if value in OBJECTS else BLANK for value in boxes.values),
        is_restating=True,
        is_numbered=True,
        is_read_back=True,
    )


def _unsettled(boxes: Boxes) -> tuple[int, ...]:
    # One dropped word shifts every later box, so no part of a short list can be trusted.
    if boxes.overflows or ("" in boxes.values and not boxes.is_numbered):
        return ALL_SHELVES
    return tuple(shelf for shelf in ALL_SHELVES if boxes.values[shelf - 1] in ("", UNSURE))
