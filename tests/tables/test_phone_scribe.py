"""What a phone's sheet becomes as its guest speaks."""

import pytest

from keeper.host.phones import BlankSheet
from keeper.tables.phone_scribe import DeckScribe
from tests.support.table import kit_for
from tests.support.views import OBJECTS

ENTRIES = BlankSheet("Round 1", 6)
ROW = BlankSheet("Round 1", 5, OBJECTS)
HAT, MUG = "a green hat on the bed", "a tall mug in the sink"


@pytest.fixture(scope="module")
def scribe():
    return DeckScribe(lambda: kit_for(""), None)


def after(scribe, sheet, utterances):
    boxes = ("",) * sheet.boxes
    for text in utterances:
        boxes = (*scribe.fill(sheet, boxes, text)[0], *[""] * sheet.boxes)[: sheet.boxes]
    return list(boxes)


@pytest.mark.parametrize(
    ("utterances", "entries"),
    [
        ([f"{HAT} and {MUG}"], [HAT, MUG]),
        ([HAT, "um", MUG], [HAT, MUG]),
        ([HAT, MUG, "Keeper, remove one."], ["", MUG]),
        ([HAT, HAT, f"change number two to {MUG}"], [HAT, MUG]),
        ([HAT, f"keeper check {MUG}"], [HAT, ""]),
    ],
)
def test_entries(scribe, utterances, entries):
    assert after(scribe, ENTRIES, utterances) == [*entries, "", "", "", ""]


@pytest.mark.parametrize(
    ("utterances", "row"),
    [
        (["cup, star, bell, key, leaf"], "cup star bell key leaf"),
        (["cup", "star and bell", "key"], "cup star bell key -"),
        (["key on four", "shelf one is the leaf"], "leaf - - key -"),
        (["cup star bell key leaf", "keeper, change two to bell"], "cup bell bell key leaf"),
        (["cup star", "leaf key bell star cup"], "leaf key bell star cup"),
        (["cup", "what a lovely evening"], "cup - - - -"),
    ],
)
def test_rows(scribe, utterances, row):
    assert " ".join(name or "-" for name in after(scribe, ROW, utterances)) == row


@pytest.mark.parametrize(("said", "is_done"), [(f"{HAT}, that's all I can remember", True), (HAT, False)])
def test_a_phone_finishes_in_plain_words(scribe, said, is_done):
    assert scribe.fill(ENTRIES, ("",) * 6, said) == ((HAT,), is_done)


def test_a_command_that_carries_an_answer_is_never_passed_to_the_table(scribe):
    assert scribe.command_in("Keeper, pause.") == "pause"
    assert scribe.command_in(f"keeper change two to {HAT}") is None
