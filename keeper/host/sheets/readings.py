"""The words and pauses with which a card is read. Games and `keeper read` both use them."""

import re

from keeper.games.deck import Card
from keeper.games.recall import Scene
from keeper.games.setup import Access
from keeper.games.shift import STUDY_SECONDS, ShiftCard
from keeper.host.table import Line
from keeper.host.views import Notice, OpenScene, OpenShelves, Update

_LINE_GAP = 1.5
_SHELF_GAP = 1.0
_CUE_GAP = 0.8
_AGAIN = ("Once more.", "And a last time.")


def reading_of(card: Card, access: Access | None = None) -> list[Line]:
    access = access or Access()
    if isinstance(card, Scene):
        return scene_readings(card, access, "Listen")
    return [*start_readings(card, access), *updates(card, access), write_cue(access), time_cue(access)]


def scene_lines(scene: Scene, access: Access, title: str) -> list[Line]:
    texts = tuple(map(str, scene.lines))
    return [
        Line(text, OpenScene(title, texts, index), reading=True, after=_LINE_GAP / access.rate)
        for index, text in enumerate(texts)
    ]


def scene_readings(scene: Scene, access: Access, title: str) -> list[Line]:
    return _read_over(scene_lines(scene, access, title), access.readings)


def shelf_lines(card: ShiftCard, access: Access) -> list[Line]:
    view = OpenShelves(_heading(card), card.start)
    return [
        Line(f"Shelf {shelf}, {name}.", view, reading=True, after=_SHELF_GAP / access.rate)
        for shelf, name in enumerate(card.start, 1)
    ]


def start_readings(card: ShiftCard, access: Access) -> list[Line]:
    return [
        Line(f"{_heading(card)}.", after=_CUE_GAP),
        *_read_over(shelf_lines(card, access), access.readings),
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


def times(readings: int) -> str:
    return ("once", "twice", "three times")[readings - 1]


def spelt(words: str) -> str:
    """ "Toast rack" becomes "toast: T, O, A, S, T. rack: R, A, C, K."."""
    return " ".join(f"{word}: {', '.join(word.upper())}." for word in re.findall(r"[^\W_]+", words))


def _heading(card: ShiftCard) -> str:
    return f"Card {card.code}"


def _read_over(lines: list[Line], readings: int) -> list[Line]:
    whole = list(lines)
    for cue in _AGAIN[: readings - 1]:
        whole += [Line(cue, after=lines[0].after), *lines]
    return whole
