import re

import pytest

from keeper.storage.deck_files.toml import as_toml
from keeper.storage.decks import builtin_deck, load_deck
from tests.support.decks import GARDEN, complaints, saved, sentences

TOML = """format = 1
name = "Ours"

[[scenes]]
code = "OURS-1"
lines = [
  { detail = "striped", object = "kite", relation = "on", place = "lawn" },
  { detail = "rusty", object = "spade", place = "in the shed" },
  "A clay gnome by the pond.",
  "A straw hat under the tree.",
  "A huge pumpkin behind the fence.",
  "A rubber duck beside the barrel.",
]

[[shifts]]
start = ["bell", "key", "leaf", "cup", "star"]
swaps = [[1, 2], [3, 4]]
final = ["key", "bell", "cup", "leaf", "star"]
"""


@pytest.mark.parametrize("text", [TOML, TOML.replace('"Ours"', "“Ours”"), TOML.replace("detail", "Detail")])
def test_lines_may_be_tables_or_sentences(tmp_path, text):
    deck = load_deck(saved(tmp_path, "a.toml", text.encode("utf-8-sig")))
    assert (deck.name, deck.scenes[0].code, sentences(deck), deck.notes) == ("Ours", "OURS-1", [GARDEN], ())
    assert deck.shifts[0].swaps == ((1, 2), (3, 4))


def test_a_wrong_answer_is_reported(tmp_path):
    deck = load_deck(saved(tmp_path, "a.toml", TOML.replace("[3, 4]", "[3, 5]")))
    assert "line 15: the answer given for this card" in deck.notes[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 3", "newer format"),
        ('"Ours"', '"Ours', r"not valid TOML.*line 2"),
        ('object = "spade"', 'objcet = "spade"', 'line 8: "objcet" is not a key'),
        ('"kite"', "[]", "line 7: object must be text"),
        ("gnome by the pond", "gnome", "line 9: .* does not say where"),
        ("lines = [", "lines = [" + '"A cat on the mat",' * 3, 'line 4: card "OURS-1" has 9 lines'),
        ('"lawn" }', '"lawn", sounds = ["Neeve"] }', "line 7: sounds are pairs"),
        ("[3, 4]", "[3, 3]", "line 15: a swap needs two different shelves"),
        ("[3, 4]", '"3-4"', "line 15: each swap is two shelf numbers"),
        ("[[scenes]]", "[scenes]", "two brackets"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(tmp_path, old, new, message):
    assert re.search(message, complaints(saved(tmp_path, "a.toml", TOML.replace(old, new))))


def test_the_built_in_cards_survive_being_written(tmp_path):
    assert load_deck(saved(tmp_path, "a.toml", as_toml(builtin_deck()))).cards == builtin_deck().cards
