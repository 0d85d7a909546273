"""The words and pauses with which a Shift Log card is read, in a game or by `keeper read`."""

from keeper.games.setup import Access
from keeper.games.shift import STUDY_SECONDS, ShiftCard
from keeper.host.sheets.script import read_over
from keeper.host.table import Line
from keeper.host.views import Notice, OpenShelves, Update

_SHELF_GAP = 1.0
_CUE_GAP = 0.8


def whole_reading(card: ShiftCard, access: Access) -> list[Line]:
    return [*start_readings(card, access), *updates(card, access), write_cue(access), time_cue(access)]


def shelf_lines(card: ShiftCard, access: Access) -> list[Line]:
    view = OpenShelves(_heading(card), card.start)
    return [
        Line(f"Shelf {shelf}, {name}.", view, reading=True, after=_SHELF_GAP / access.rate)
        for shelf, name in enumerate(card.start, 1)
    ]


def start_readings(card: ShiftCard, access: Access) -> list[Line]:
    return [
        Line(f"{_heading(card)}.", after=_CUE_GAP),
        *read_over(shelf_lines(card, access), access.readings),
        study_cue(),
    ]


def study_cue() -> Line:
    return Line(f"{STUDY_SECONDS} seconds to study.", after=_CUE_GAP)


def updates(card: ShiftCard, access: Access) -> list[Line]:
    return [
        Line(
            f"Update {number}. Swap shelves {first} and {second}.",
            Update(number, first, second),
            reading=True,
            after=STUDY_SECONDS if number == 1 else access.gap,
        )
        for number, (first, second) in enumerate(card.swaps, 1)
    ]


def write_cue(access: Access, cue: str = "Write", hint: str = "") -> Line:
    view = Notice(cue, ("What is on shelves 1 to 5 now?",))
    return Line(f"{cue}. {access.answer_seconds:g} seconds. {hint}".strip(), view, after=access.gap)


def time_cue(access: Access) -> Line:
    return Line("Time.", Notice("Time"), after=access.answer_seconds)


def _heading(card: ShiftCard) -> str:
    return f"Card {card.code}"
