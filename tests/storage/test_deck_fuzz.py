"""Whatever is in a file, it gives a playable deck that survives import, or a message."""

import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.problem import Problem
from keeper.storage.deck_files.toml import as_toml
from keeper.storage.decks import load_deck
from tests.support.decks import GARDEN, HEADER, ROWS, TEXT, delimited, saved, workbook

SHIFT = """Ours
Start: bell, key, leaf, cup, star
Update 1: swap 1 and 2
OURS-1
Final: key, bell, leaf, cup, star
"""
TOML = f"""[[scenes]]
code = "A"
lines = [{{ detail = "red", object = "mug", relation = "on", place = "mat", article = "my" }},
{str(GARDEN[1:])[1:]}
[[shifts]]
start = ["bell", "key", "leaf", "cup", "star"]
swaps = [[1, 2]]
"""
SAMPLES = {"a.csv": delimited(), "a.txt": TEXT, "b.txt": SHIFT, "a.toml": TOML}
WORKBOOK = workbook(Cards=[HEADER, *ROWS])
WORDS = (
    "a an The my on in of at pair two is there left tied to 3 Grandma's DOG'S Aunt red Red wellies box and "
    "é İ ß 机"
)
MARKS = "|,.'\"=#*"
phrases = st.lists(st.sampled_from([*WORDS.split(), *MARKS]), max_size=4).map(" ".join)
scraps = st.one_of(phrases, st.text(max_size=4), st.sampled_from(["\n", "\n\n", "1. ", "9", "[", "]", "\0"]))
edits = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 9), scraps), min_size=1, max_size=3)


def edited(text, changes):
    for position, removed, added in changes:
        position %= len(text) + 1
        text = text[:position] + added + text[position + removed :]
    return text


def check(folder, name, content):
    try:
        deck = load_deck(saved(folder, name, content))
    except Problem as problem:
        assert name in str(problem)
        assert "\x1b" not in str(problem)
        return
    assert len({card.code for card in deck.cards}) == len(deck.cards) > 0
    assert all(3 <= len(scene.lines) <= 8 for scene in deck.scenes)
    assert all(sorted(card.final) == sorted(card.start) for card in deck.shifts)
    assert load_deck(saved(folder, "imported.toml", as_toml(deck))).cards == deck.cards


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=30)
@given(changes=edits)
def test_a_damaged_file(tmp_path, name, changes):
    check(tmp_path, name, edited(SAMPLES[name], changes))


@given(cells=st.tuples(phrases, phrases, st.sampled_from(["", "on", "at the"]), phrases))
def test_any_cells(tmp_path, cells):
    check(tmp_path, "a.tsv", delimited([HEADER, ["1", *cells], *ROWS[1:6]], "\t"))


@given(head=phrases, place=phrases)
def test_any_sentence(tmp_path, head, place):
    check(tmp_path, "a.txt", "\n".join([*GARDEN[:5], f"{head} mug on {place}"]))


@given(name=st.sampled_from(sorted(SAMPLES)), content=st.binary(max_size=200))
def test_any_bytes(tmp_path, name, content):
    check(tmp_path, name, content)


@settings(max_examples=15)
@given(member=st.sampled_from(["sheet1", "sharedStrings", "workbook"]), changes=edits)
def test_a_damaged_workbook(tmp_path, member, changes):
    whole = zipfile.ZipFile(io.BytesIO(WORKBOOK))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as damaged:
        for name in whole.namelist():
            text = whole.read(name).decode()
            damaged.writestr(name, edited(text, changes) if member in name else text)
    check(tmp_path, "a.xlsx", file.getvalue())
