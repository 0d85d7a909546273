"""The files that people already have: documents, lists, loose spreadsheets and flashcards."""

import io

import docx
import odfdo
import pytest

from keeper.storage.deck_files.toml import as_toml
from keeper.storage.decks import load_deck
from tests.support.decks import GARDEN, HEADER, HOUSE, ROWS, delimited, saved, sentences, workbook

CARDS = {"House": HOUSE, "Garden": GARDEN}
SIDES = [(" ".join(line.split()[:3]).lower(), " ".join(line.split()[3:])) for line in GARDEN]
ONE_TO_A_CELL = [[title, line] for title, lines in CARDS.items() for line in lines]
ONE_TO_A_ROW = [[title, *lines] for title, lines in CARDS.items()]


def word_file(rows=(), style="List Bullet"):
    document = docx.Document()
    for title, lines in () if rows else CARDS.items():
        document.add_heading(title)
        for line in lines:
            document.add_paragraph(line, style)
    table = document.add_table(0, len(rows[0])) if rows else None
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(file := io.BytesIO())
    return file.getvalue()


def open_document(kind, rows=()):
    document = odfdo.Document(kind)
    document.body.clear()
    for title, lines in () if rows else CARDS.items():
        document.body.extend([odfdo.Header(1, title), odfdo.List(lines)])
    if rows:
        document.body.append(table := odfdo.Table("Cards"))
        table.set_values(rows)
    document.save(file := io.BytesIO())
    return file.getvalue()


def listed(marks):
    cards = ([title, *map(str.__add__, marks, lines)] for title, lines in CARDS.items())
    return "\n".join(line for card in cards for line in card)


TITLED = {
    "bullets.docx": word_file,
    "plain.docx": lambda: word_file(style=None),
    "cells.docx": lambda: word_file([[title, "\n".join(lines)] for title, lines in CARDS.items()]),
    "rows.docx": lambda: word_file(ONE_TO_A_ROW),
    "list.odt": lambda: open_document("text"),
    "cells.ods": lambda: open_document("spreadsheet", ONE_TO_A_CELL),
    "cells.xlsx": lambda: workbook(Ours=[["Card", "Sentence"], *ONE_TO_A_CELL]),
    "gaps and case.csv": lambda: delimited(
        [["House", HOUSE[0]], ["", ""], ["HOUSE", HOUSE[1]], *ONE_TO_A_CELL[2:]]
    ),
    "columns.xlsx": lambda: workbook(Ours=list(zip(*ONE_TO_A_ROW, strict=True))),
    "rows.csv": lambda: delimited([["Title", *(f"Line {n}" for n in range(1, 7))], *ONE_TO_A_ROW]),
    "merged.csv": lambda: delimited(([t * (not n % 6), s] for n, (t, s) in enumerate(ONE_TO_A_CELL)), ";"),
    "paragraphs.txt": lambda: "\n".join(f"{title}: {' '.join(lines)}" for title, lines in CARDS.items()),
    "double-spaced.txt": lambda: listed([""] * 6).replace("\n", "\n\n"),
    "markdown.txt": lambda: listed(["* "] * 6).replace("House", "**House**"),
    "split by tabs.txt": lambda: listed([""] * 6).replace("A striped kite on", "A striped\tkite\ton"),
    "arrows.txt": lambda: listed(["➢"] * 6),
    "symbol font.txt": lambda: listed(["\uf0a7\t"] * 6),
    "capitals.txt": lambda: listed(["A. ", "B. ", "C. ", "D. ", "E. ", "F. "]),
    "roman.txt": lambda: listed(["(i) ", "(ii) ", "(iii) ", "(iv) ", "(v) ", "(vi) "]),
    "numbers and tabs.txt": lambda: listed([f"{number}.\t" for number in range(1, 7)]),
}


@pytest.mark.parametrize("name", TITLED)
def test_every_shape_gives_the_same_titled_cards(tmp_path, name):
    deck = load_deck(saved(tmp_path, name, TITLED[name]()))
    assert (sentences(deck), [scene.title for scene in deck.scenes]) == ([HOUSE, GARDEN], list(CARDS))
    assert deck.notes == deck.left_out == ()


@pytest.mark.parametrize("make", [word_file, lambda rows: open_document("spreadsheet", rows)])
def test_a_table_of_parts_may_be_in_any_kind_of_file(tmp_path, make):
    assert sentences(load_deck(saved(tmp_path, "cards", make([HEADER, *ROWS])))) == [HOUSE, GARDEN]


@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("", "{0}\t{1}"),
        ("", "{0},{1}"),
        ("", "{0} - {1}"),
        ("", "{0};{1}"),
        (
            "#separator:tab\n#html:true\n#guid column:1\n#tags column:4\n",
            "x9!\t<i>{0}</i>\t{1}<br>\tin the::shed",
        ),
        ("#separator:comma\n", '"{{{{c1::{0}}}}}&nbsp;{1} [sound:a.mp3]",'),
    ],
)
def test_flashcards_lose_their_tags_and_markup(tmp_path, top, row):
    deck = load_deck(saved(tmp_path, "export.txt", top + "\n".join(row.format(*each) for each in SIDES)))
    assert (sentences(deck), deck.scenes[0].title) == ([GARDEN], "")


def test_a_wrapped_paragraph_and_an_unquoted_comma_are_read_whole(tmp_path):
    words = " ".join(GARDEN).split()
    wrapped = "\n".join(" ".join(words[at : at + 13]) for at in range(0, len(words), 13))
    assert sentences(load_deck(saved(tmp_path, "a.txt", wrapped))) == [GARDEN]
    lines = ["A soft, round cushion on the sofa.", *GARDEN[:2]]
    assert sentences(load_deck(saved(tmp_path, "a.csv", "\n".join(lines)))) == [lines]


@pytest.mark.parametrize("title", ["Tea at Edith's", "A Day in the Garden", "Our garden", "Fun at school"])
@pytest.mark.parametrize("size", [3, 5, 6, 8])
def test_a_title_is_never_a_line(tmp_path, title, size):
    lines = [*GARDEN, *HOUSE][:size]
    (scene,) = load_deck(saved(tmp_path, "a.txt", "\n".join([title, *lines]))).scenes
    assert (scene.title, len(scene.lines)) == (title, size)


def test_a_bad_line_holds_back_only_itself_and_is_named(tmp_path):
    deck = load_deck(saved(tmp_path, "a.txt", listed([""] * 6).replace(" in the shed", "")))
    assert sentences(deck) == [HOUSE, [line for line in GARDEN if "shed" not in line]]
    (mistake,) = deck.left_out
    assert "line 10" in mistake


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_first_line_that_cannot_be_read_does_not_become_the_title(tmp_path, name):
    text = delimited(ONE_TO_A_CELL) if name == "a.csv" else listed([""] * 6).replace("Garden", "# Garden")
    deck = load_deck(saved(tmp_path, name, text.replace(GARDEN[0], "Some kites")))
    assert sentences(deck) == [HOUSE, GARDEN[1:]] and "Some kites" in deck.left_out[0]


def test_only_a_deck_that_needs_it_is_saved_in_the_newer_format(tmp_path):
    lines = ["There is a lead [say led] soldier on the shelf", "A cat on the mat", *GARDEN[:2]]
    for text, version in (("\n".join(GARDEN), 1), ("\n".join(lines), 2)):
        deck = load_deck(saved(tmp_path, "a.txt", text))
        assert as_toml(deck).startswith(f"format = {version}\n")
        assert load_deck(saved(tmp_path, "a.toml", as_toml(deck))).scenes == deck.scenes


def test_a_card_with_verbs_keeps_the_code_that_the_first_release_gave_it(tmp_path):
    lines = ["A blue towel drying on the rail", "Four pegs lying in the grass", "A dog asleep by the gate"]
    assert (
        load_deck(saved(tmp_path, "a.txt", "\n".join([*lines, *GARDEN[:3]]))).scenes[0].code == "MY-880-434"
    )
