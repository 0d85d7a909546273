"""What goes on the printed pages."""

from collections.abc import Collection, Sequence

from keeper.games.deck import Card, Deck
from keeper.games.recall import Scene
from keeper.games.shift import SHELVES, ShiftCard
from keeper.storage.printing.fonts import Fonts
from keeper.storage.printing.pages import Block, Pages, Text

_ORDINARY_POINTS = 12
_LARGE_POINTS = 20


def deck_pdf(
    deck: Deck, parts: Collection[str], paper: str, large: bool, fonts: Fonts, sheets: int = 1
) -> bytes:
    """`parts` holds any of "cards", "key" and "sheets". Each starts on a page of its own."""
    pages = Pages(deck.name, paper, _LARGE_POINTS if large else _ORDINARY_POINTS, fonts)
    columns = 1 if large else 2
    name = " - ".join(filter(None, (deck.name, deck.credit)))
    if "cards" in parts:
        head = [Text("Cards: print on one side, and cut along the borders", bold=True), Text(name)]
        if deck.scenes:
            pages.section(head, [_scene(scene) for scene in deck.scenes], columns, cut=True)
        if deck.shifts:
            pages.section(head, [_shift(card) for card in deck.shifts], columns, cut=True)
    if "key" in parts:
        head = [Text("Answer key: keep it from the players", bold=True), Text(name)]
        if deck.scenes:
            pages.section(head, [_scene_answer(scene) for scene in deck.scenes], columns)
        if deck.shifts:
            pages.section(head, [_shift_answer(card) for card in deck.shifts], columns)
    if "sheets" in parts:
        _add_sheets(pages, deck, sheets)
    return pages.pdf()


def _add_sheets(pages: Pages, deck: Deck, copies: int) -> None:
    name = Text("Name ", ruled=True)
    if deck.scenes:
        head = [
            Text("Room for Recall answer sheet: detail, object and place", bold=True),
            name,
        ]
        most = max(len(scene.lines) for scene in deck.scenes)
        lines = [Text(label=f"{number}.", ruled=True) for number in range(1, most + 1)]
        for _ in range(copies):
            pages.form(head, [_round(most), *lines])
    if deck.shifts:
        head = [Text("Shift Log answer sheet: write nothing until you are told to", bold=True), name]
        for _ in range(copies):
            pages.form(head, [_round(SHELVES), Text(boxes=SHELVES)])


def _round(points: int) -> Text:
    return Text(f"Round ____. Score ____ out of {points}.", bold=True)


def _heading(card: Card) -> Text:
    return Text(": ".join(filter(None, (card.code, card.title))), bold=True)


def _numbered(lines: Sequence[str]) -> list[Text]:
    return [Text(line, f"{number}.") for number, line in enumerate(lines, 1)]


def _scene(scene: Scene) -> Block:
    return [_heading(scene), *_numbered([str(line) for line in scene.lines])]


def _scene_answer(scene: Scene) -> Block:
    return [
        _heading(scene),
        *_numbered([" / ".join(filter(None, (x.detail, x.object, x.where))) for x in scene.lines]),
    ]


def _shift(card: ShiftCard) -> Block:
    swaps = [f"Swap shelves {first} and {second}." for first, second in card.swaps]
    return [_heading(card), Text(f"Start: {_shelves(card.start)}"), *_numbered(swaps)]


def _shift_answer(card: ShiftCard) -> Block:
    return [_heading(card), Text(f"Final: {_shelves(card.final)}")]


def _shelves(names: Sequence[str]) -> str:
    return ", ".join(f"{number} {name}" for number, name in enumerate(names, 1))
