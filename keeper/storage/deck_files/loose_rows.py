"""Rows that hold whole sentences, or a thing and its place: a list, a spreadsheet or exported flashcards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, zip_longest
from typing import NamedTuple

from keeper.storage.deck_files import grammar
from keeper.storage.deck_files.characters import LINE_BREAK, tidy, without_markup
from keeper.storage.deck_files.sentences import LONGEST_SENTENCE
from keeper.storage.deck_files.shapes import starts_with_a_place
from keeper.storage.deck_files.tables import Row, is_a_column_name
from keeper.storage.deck_files.text_lines import TextLine, card_in, is_scene_line, text_line

_TITLE_COLUMN = re.compile(r"(?:card|scene)(?: name| title)?|title|theme", re.IGNORECASE)
_BEFORE_THE_PLACE = re.compile(r"[,;](?=[a-z])| - | ?; ")


class _Cells(NamedTuple):
    where: str
    texts: list[str]  # an empty row has none

    @property
    def sentences(self) -> list[int]:
        return [at for at, text in enumerate(self.texts) if _holds_a_scene(text)]


def lines_in(rows: Sequence[Row]) -> list[TextLine]:
    """As if it had been written as text, with a blank line and any title between cards."""
    rows = list(_under_titles(rows))
    table = [_Cells(where, _texts(cells)) for where, cells in _by_columns(rows) or rows]
    table = [row for row in table if not (row.texts[1:] and all(map(is_a_column_name, row.texts)))]
    filled = [(row, bool(at) and not table[at - 1].texts) for at, row in enumerate(table) if row.texts]
    labels = [None, *_labels([row for row, _ in filled]), None]
    lines: list[TextLine] = []
    card, count, ended_a_card = "", 0, False
    for (row, gap), before, label, following in zip(filled, labels, labels[1:], labels[2:], strict=False):
        opens = bool(label) and label != card and (following == label or (following == "" and not before))
        goes_on = bool(card) and (label == card or (label == "" and not gap))
        card, count = (label or "", 1) if opens else (card, count + 1) if goes_on else ("", 0)
        is_whole = _is_a_whole_card(row)
        *title, last = _card_across(row) if is_whole else _line_in(row, bool(card), opens)
        gap = (gap or is_whole or opens or ended_a_card) and not goes_on
        lines += [text_line(row.where, text, gap and not at) for at, text in enumerate([*title, last])]
        if card:  # its rows are its lines, even one that cannot be read
            lines[-1] = replace(lines[-1], listed_as=count)
        ended_a_card = is_whole
    return lines


def _texts(cells: Sequence[str]) -> list[str]:
    """A thing and its place may be in neighbouring cells, either way round."""
    pieces = (
        piece for cell in cells for piece in without_markup(cell[: LONGEST_SENTENCE * 10]).split(LINE_BREAK)
    )
    texts: list[str] = []
    for text in filter(None, map(_joined_up, map(tidy, pieces))):
        last = texts[-1] if texts else ""
        halves = (
            any(map(str.isalpha, last))
            and len(last) > 2
            and not (_holds_a_scene(last) or _holds_a_scene(text))
        )
        if halves and (starts_with_a_place(text) or starts_with_a_place(last)):
            texts[-1] = (
                f"{last} {text if text.isupper() else text[0].lower() + text[1:]}"
                if starts_with_a_place(text)
                else f"{last}, {text}"
            )
        else:
            texts.append(text)
    return (
        texts[1:] if texts[1:] and (texts[0] == "o" or not any(map(str.isalnum, texts[0]))) else texts
    )  # a bullet


def _joined_up(text: str) -> str:
    """ "a rusty spade,by the door" and "a rusty spade - by the door" are a flashcard's two sides."""
    found = next(
        (each for each in _BEFORE_THE_PLACE.finditer(text) if starts_with_a_place(text[each.end() :])), None
    )
    is_two_sides = found and not is_scene_line(text[: found.start()])
    return f"{text[: found.start()]} {text[found.end() :]}" if found and is_two_sides else text


def _holds_a_scene(text: str) -> bool:
    line = text_line("", text)
    return line.is_scene_line or bool(card_in(line))


def _is_a_whole_card(row: _Cells) -> bool:
    has_a_paragraph = any(card_in(text_line("", row.texts[at])) for at in row.sentences if row.texts[1:])
    return has_a_paragraph or len(row.sentences) > 1


def _labels(rows: Sequence[_Cells]) -> list[str | None]:
    """Tags name cards only if each is on several rows. Otherwise they are remarks."""
    labels = [label and label.casefold() for label in map(_label, rows)]
    is_tagged = [bool(label) and row.sentences == [0] for row, label in zip(rows, labels, strict=True)]
    are_remarks = 1 in Counter(compress(labels, is_tagged)).values()
    return [
        None if tagged and are_remarks else label for label, tagged in zip(labels, is_tagged, strict=True)
    ]


def _under_titles(rows: Sequence[Row]) -> Iterator[Row]:
    """A column that is headed "title" or "card" holds titles, however they read and wherever it stands."""
    column, title, after_gap = None, "", False
    for where, cells in rows:
        names = [tidy(cell[:LONGEST_SENTENCE]) for cell in cells]
        if len([*filter(None, names)]) > 1 and all(map(is_a_column_name, filter(None, names))):
            column = next((at for at, name in enumerate(names) if _TITLE_COLUMN.fullmatch(name)), None)
        elif column is None:
            yield where, cells
        elif any(names):
            name = "".join(names[column : column + 1]).removesuffix(".0").rstrip(".:")
            if name.casefold() != title if name else after_gap:
                title = name.casefold()
                yield from (("", ()), (where, [f"# {name}"] * bool(name)))
            yield where, [*cells[:column], *cells[column + 1 :]]
        after_gap = not any(names)


def _label(row: _Cells) -> str | None:
    """The name, number or tag beside a row's one sentence. It is "" for a sentence alone."""
    if not row.texts[1:]:
        return "" if row.texts and not row.texts[0].startswith("#") else None
    label = row.texts[-1 if row.sentences == [0] else 0]
    is_part_of_it = label.lower().startswith(("a ", "an ")) and not (row.sentences and label.istitle())
    return None if is_part_of_it or _is_a_whole_card(row) else label.removesuffix(".0").strip(".)")


def _line_in(row: _Cells, names_the_card: bool, opens_it: bool) -> list[str]:
    """A label before the sentence is the card's title or the line's number. One after it is a tag."""
    label = _label(row) or ""
    is_first = (
        bool(label) and row.sentences != [0] and (names_the_card or (label.isalnum() and len(label) < 3))
    )
    rest = _Cells(row.where, row.texts[is_first:])
    main = next(iter(rest.sentences), None)
    if main is None:
        sentence = " ".join(rest.texts)
    else:
        stands_alone = rest.texts[main][0].isupper() or grammar.opens_a_name(rest.texts[main])
        sentence = " ".join(rest.texts[main if stands_alone else 0 : main + 1])
    number = f"{label}. " * (is_first and not names_the_card)
    return [*[f"# {label}"] * (is_first and opens_it), number + sentence]


def _card_across(row: _Cells) -> list[str]:
    """What comes before the first sentence is the title. A word or two after the last is a tag."""
    first, last = row.sentences[0], row.sentences[-1]
    names = [text for text in row.texts[:first] if not text_line("", text).starts_like_one or text.istitle()]
    lines = [
        text for at, text in enumerate(row.texts) if text not in names and (at <= last or text.count(" ") > 1)
    ]
    return [*(f"# {name}" for name in names[-1:]), *lines]


def _by_columns(rows: Sequence[Row]) -> Iterator[Row] | None:
    """Cards may stand side by side, each under its title."""
    filled = [row for row in rows if any(map(str.strip, row[1]))]
    if not filled[1:] or sum(bool(cell.strip()) for cell in filled[1][1]) < 2:
        return None
    top, below = ([tidy(cell) for cell in cells] for _, cells in filled[:2])
    sentences = [text for text in below if text and _holds_a_scene(text)]
    titles = [text for text in top if text and not is_a_column_name(text) and not text.endswith(".")]
    is_headed = len(titles) == len(sentences) == len([*filter(None, below)]) and not all(
        map(_holds_a_scene, titles)
    )
    if len(sentences) < 2 or not (is_headed or len(sentences) == 2 == len([*filter(None, top)])):
        return None
    columns = zip_longest(*(cells for _, cells in rows), fillvalue="")
    return (
        row
        for cells in columns
        for row in [*zip((where for where, _ in rows), zip(cells), strict=True), ("", ())]
    )
