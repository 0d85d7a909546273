import io
import re
import unicodedata
import zipfile

import pytest

from keeper.problem import Problem
from keeper.storage.decks import load_deck
from tests.support.decks import GARDEN, HEADER, HOUSE, ROWS, complaints, delimited, saved, sentences, workbook

CSV = delimited()
AS_PEOPLE_SAVE_IT = {
    "plain": CSV,
    **{name: CSV.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "Windows-1252 with curly quotes": CSV.replace("'", "’").encode("cp1252"),
    "CRLF": CSV.replace("\n", "\r\n"),
    "CR": CSV.replace("\n", "\r"),
    "separate accents": unicodedata.normalize("NFD", CSV),
    "semicolons": "sep=;\n" + delimited(separator=";"),
    "tabs": delimited(separator="\t"),
    "spaces": delimited(separator=" , "),
    "quoted": delimited([f'"{cell}"' for cell in row] for row in (HEADER, *ROWS)),
    "capitals": CSV.upper(),
    "capital first letters": delimited([cell.capitalize() for cell in row] for row in (HEADER, *ROWS)),
    "a title": "Our cards, autumn,,,\n\n" + CSV,
    "empty rows": CSV.replace("\n", "\n,,,,\n\n"),
    "other columns": delimited(["notes", *reversed(row)] for row in (HEADER, *ROWS)),
    "other headings": CSV.replace(",".join(HEADER), "Card No.,Adjective,Objects,Preposition,Place (where)"),
    "no relation column": delimited(
        [["card", "detail", "object", "place"], *([*row[:3], " ".join(row[3:])] for row in ROWS)]
    ),
    "merged card cells": delimited([HEADER, *(["" if n % 6 else r[0], *r[1:]] for n, r in enumerate(ROWS))]),
    "cards interleaved": delimited([HEADER, *(ROWS[n + half] for n in range(6) for half in (0, 6))]),
    "the header repeated": delimited([HEADER, *ROWS[:6], HEADER, *ROWS[6:]]),
    "decimal card numbers": CSV.replace("1,muddy", "1.0,muddy"),
    "a workbook": workbook(Cards=[HEADER, *([int(row[0]), *row[1:]] for row in ROWS)]),
    "a workbook with notes first": workbook(Notes=[["Ask Edith"]], Cards=[["Title"], [], HEADER, *ROWS]),
    "a sheet for each card": workbook(A=[HEADER, *ROWS[:6]], B=[HEADER, *ROWS[6:]]),
}


@pytest.mark.parametrize("way", AS_PEOPLE_SAVE_IT)
def test_every_way_of_saving_gives_the_same_deck(tmp_path, way):
    deck = load_deck(saved(tmp_path, "cards.CSV", AS_PEOPLE_SAVE_IT[way]))
    assert sentences(deck) == [HOUSE, GARDEN]
    assert deck == load_deck(saved(tmp_path, "cards.csv", CSV))
    assert len(deck.notes) == (way in ("a title", "a workbook with notes first"))


def test_excels_unicode_text_is_a_table_despite_its_name(tmp_path):
    path = saved(tmp_path, "cards.txt", delimited(separator="\t").encode("utf-16"))
    assert sentences(load_deck(path)) == [HOUSE, GARDEN]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CSV.replace("spade", ""), "cards.csv, line 9: the object is missing"),
        (CSV.replace("2,clay", "3,clay"), 'line 10: card "3" has 1 line'),
        (CSV.replace("1,chipped", ",chipped"), "line 2: the card column is empty"),
        (CSV.replace("place", "spot"), 'line 1: the header has no "place" column'),
        (CSV.replace("relation", "object"), 'line 1: two columns are headed "object"'),
        (CSV.replace("rusty", '"rusty'), "line 9: .*closing quote"),
        (delimited([HEADER]), "no cards"),
        (b"", "empty"),
        (b"\xd0\xcf\x11\xe0 old Excel", "Save it as .xlsx"),
        (workbook(Cards=[HEADER, *ROWS])[:900], "damaged"),
        (workbook(Ours=[HEADER, *ROWS[:11], ["2", "red", None, "on", "mat"]]), '"Ours", row 13: the object'),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_wrong_file_gets_its_line_and_cause(tmp_path, content, message):
    assert re.search(message, complaints(saved(tmp_path, "cards.csv", content)))


def test_words_cut_off_by_a_stray_comma_are_noted(tmp_path):
    deck = load_deck(saved(tmp_path, "cards.csv", CSV.replace("back door", "door, at the back")))
    assert "line 3: ignored more cells than the header has" in deck.notes[0]


def test_several_mistakes_are_told_at_once(tmp_path):
    assert re.search(
        r"(?s)line 3: .*line 9: ",
        complaints(saved(tmp_path, "cards.csv", CSV.replace("wellies", "").replace("spade", ""))),
    )


def zipped(member, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(member, content)
    return file.getvalue()


TOO_MUCH = {
    "rows.csv": (
        lambda: delimited([HEADER, *([str(n), *ROWS[0][1:]] for n in range(10_001))]),
        "10,000 cards",
    ),
    "cards.toml": (lambda: "[[scenes]]\n" * 10_001, "10,000 cards"),
    "cards.txt": (lambda: "A hat on a mat\nA pin in a tin\nA cup on a box\n\n" * 10_001, "10,000 cards"),
    "rows.xlsx": (
        lambda: zipped("xl/worksheets/a.xml", f"<row>{'<c>1</c>' * 4}</row>" * 60_007),
        "10,000 cards",
    ),
    "bytes.txt": (lambda: b" " * 20_000_001, "20 MB"),
    "packed.xlsx": (lambda: zipped("xl/worksheets/a.xml", b" " * 20_000_001), "20 MB when unpacked"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_large_a_deck_is_refused(tmp_path, name):
    content, limit = TOO_MUCH[name]
    with pytest.raises(Problem, match=limit):
        load_deck(saved(tmp_path, name, content()))
