"""Rows and columns, and scenes from a table that has a column for each part of a line."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from keeper.games.recall import LINES, SceneLine
from keeper.storage.deck_files.characters import LINE_BREAK, tidy, without_markup
from keeper.storage.deck_files.draft import LONGEST_TITLE, DeckDraft, Mistake
from keeper.storage.deck_files.lines import line_from_parts

Row = tuple[str, Sequence[str]]  # where it is, and its cells

_HEADINGS = {
    "card": ("card", "scene", "card number", "card no", "card id", "card code", "card name", "code"),
    "detail": ("detail", "adjective", "description", "colour", "color"),
    "object": ("object", "thing", "item"),
    "relation": ("relation", "preposition"),
    "place": ("place", "location", "where"),
}
_ANY_HEADING = frozenset(name for names in _HEADINGS.values() for name in names)
_NEEDED = ("card", "detail", "object", "place")
_COLUMN_NAME = re.compile(
    r"(?:card|scene|title|name|theme|no\.?|number|#|tags?|notes?|text|term|definition|front|back|thing|object|place"
    r"|where|(?:line|sentence|item)s?(?: ?\d)?| )+",
    re.IGNORECASE,
)
COLUMNS_READ = 64
_FEWEST_HEADINGS = 3
_ROWS_ABOVE_HEADER = 100


def separator_of(text: str, named_as_table: bool) -> str | None:
    """The separator that makes one of the first rows a header, if any does."""
    start = [line[:2000] for line in text[:200_000].lstrip().split("\n")[:_ROWS_ABOVE_HEADER]]
    # Prose may list "detail, object, place" too, so other files must show all four headings.
    fewest = _FEWEST_HEADINGS if named_as_table else len(_NEEDED)
    for line in start:
        for separator in ",;\t|":
            if _is_header(line.split(separator), fewest):
                return separator
    return None


def likeliest_separator(text: str) -> str:
    """A comma with a space and a small letter after it is part of a sentence."""
    start = re.sub(r'"[^"]*"|, (?=[a-z])|&#?\w+;', "", text[:200_000])
    return max("\t;,", key=start.count)


def is_a_column_name(cell: str) -> bool:
    return bool(_COLUMN_NAME.fullmatch(cell)) or _heading(cell) in (*_ANY_HEADING, "sep")  # Excel's "sep=;"


def read_parts(rows: Iterator[Row], draft: DeckDraft) -> bool:
    """False if no row near the top is a header."""
    header = next((row for row in islice(rows, _ROWS_ABOVE_HEADER) if _is_header(row[1])), None)
    if header is None:
        return False
    with draft.at(header[0]):
        for label, card in _rows_by_card(rows, _columns(header[1]), draft).items():
            lines = [_line(where, cells, draft) for where, cells in card]
            with draft.at(card[0][0]):
                draft.add_scene(label, lines, "")
                draft.used += [
                    label,
                    *(tidy(without_markup(cell[:1200])) for _, cells in card for cell in cells.values()),
                ]
    return True


def delimited_rows(text: str, separator: str, draft: DeckDraft) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text.replace("\0", "")), delimiter=separator, skipinitialspace=True)
    number, width, lines = 1, 0, text.split("\n")
    try:
        for cells in reader:
            # A cell that has swallowed whole rows could otherwise lose cards without a word.
            if width and reader.line_num > number and _holds_a_row(cells, separator, width):
                raise csv.Error
            if width and any(map(str.strip, cells[width:])):
                doubt = (
                    f"ignored more cells than the header has. Quote any cell that has {separator!r} in it."
                )
                draft.note(f"line {number}", doubt)
            width = width or (len(cells) if _is_header(cells) else 0)
            cells = cells if width else _with_commas_restored(cells, lines[number - 1])
            if any(cells) or not width:
                yield f"line {number}", [cell.replace("\n", LINE_BREAK) for cell in cells]
            number = reader.line_num + 1
    except csv.Error:
        cause = "a cell that starts here runs on. Look for a missing closing quote."
        raise draft.refusal(cause, f"line {number}") from None


def _with_commas_restored(cells: Sequence[str], line: str) -> list[str]:
    """Sentences that were typed into the file have no quotes: "A big, red ball on the mat"."""
    whole = list(cells[:1])
    for cell in cells[1:]:
        is_the_rest = cell[:1].islower() and whole[-1] and f"{whole[-1]}, {cell}" in line
        whole[-1:] = [f"{whole[-1]}, {cell}"] if is_the_rest and " " in whole[-1] else [whole[-1], cell]
    return whole


def _holds_a_row(cells: Sequence[str], separator: str, width: int) -> bool:
    return any(line.count(separator) >= width - 1 for cell in cells for line in cell.split("\n")[1:])


def _heading(cell: str) -> str:
    words = re.sub(r"\(.*|[^a-z(]+", " ", tidy(cell[:LONGEST_TITLE]).lower()).split()
    return " ".join(words).removesuffix("s")


def _is_header(cells: Sequence[str], fewest: int = _FEWEST_HEADINGS) -> bool:
    return len(_ANY_HEADING.intersection(map(_heading, cells))) >= fewest


def _columns(header: Sequence[str]) -> dict[str, int]:
    headings = [_heading(cell) for cell in header]
    columns = {}
    for part, names in _HEADINGS.items():
        if name := next((name for name in names if name in headings), None):
            if headings.count(name) > 1:
                raise Mistake(f'two columns are headed "{name}". Rename or remove one.')
            columns[part] = headings.index(name)
        elif part in _NEEDED:
            raise Mistake(f'the header has no "{part}" column. It needs card, detail, object and place.')
    return columns


def _rows_by_card(
    rows: Iterator[Row], columns: dict[str, int], draft: DeckDraft
) -> dict[str, list[tuple[str, dict[str, str]]]]:
    cards: dict[str, list[tuple[str, dict[str, str]]]] = {}
    spellings: dict[str, str] = {}
    label = ""
    for where, row in rows:
        cells = {part: row[column] if column < len(row) else "" for part, column in columns.items()}
        named = _label(cells.pop("card"))
        # An empty card cell continues the card above, as merged cells do.
        label = spellings.setdefault(named.casefold(), named) if named else label
        if not any(cell.strip() for cell in cells.values()) or _repeats_the_header(cells):
            continue
        if not label:
            draft.mistake(where, "the card column is empty. Give the card a name or a number.")
            continue
        cards.setdefault(label, []).append((where, cells))
        draft.limit_cards(len(cards))
        draft.limit_cards(len(cards[label]) // LINES)
    return cards


def _repeats_the_header(cells: dict[str, str]) -> bool:
    return all(cells[part].strip().lower() in _HEADINGS[part] for part in ("detail", "object"))


def _label(cell: str) -> str:
    label = tidy(cell[: LONGEST_TITLE * 20]).rstrip(".:")
    # A spreadsheet may write card 12 as 12.0 or 1.2E+01.
    if re.fullmatch(r"\d{1,6}[.,]0+|\d(\.\d{1,20})?[eE]\+?0?\d", label):
        return f"{float(label.replace(',', '.')):g}"
    return label


def _line(where: str, cells: dict[str, str], draft: DeckDraft) -> SceneLine | None:
    with draft.at(where):
        return line_from_parts(cells["detail"], cells["object"], cells.get("relation", ""), cells["place"])
    return None
