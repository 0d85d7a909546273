import re

import pytest

from keeper.storage.decks import builtin_deck, load_deck
from tests.support.decks import GARDEN, HOUSE, TEXT, complaints, saved, sentences

PROSE = """Parlour Games / a leaflet
A game for wet afternoons
You will want: pencils, paper and a cloth to hide the card
A word about scoring
Say a line reads "A red mug on the table." Anyone who writes that down has a point. Near misses have none.
1. Deal one card to the reader.
2. Put the cloth over the card.
3. Compare notes.
Start with the youngest: she reads first.
Cut out the cards below.
"""


def numbered(lines, mark="{}. "):
    return [mark.format(number) + line for number, line in enumerate(lines, 1)]


def shift_sheet():
    lines = [PROSE]
    for card in builtin_deck().shifts:
        lines += [card.title, f"START, shelves 1–5: {', '.join(card.start).upper()}."]
        lines += numbered([f"exchange what is on {a} and {b}." for a, b in card.swaps], "Update {}: ")
    lines += ["Solutions", "No peeping, please."]
    for card in builtin_deck().shifts:
        lines += [card.code, f"Final shelves 1–5: {', '.join(card.final).upper()}."]
    return "\n".join([*lines, "Printed at home."])


LAYOUTS = {
    "blank lines": TEXT,
    "numbered": "\n".join([*numbered(HOUSE), *numbered(GARDEN)]),
    "numbered and double-spaced": "\n\n".join([*numbered(HOUSE, "{}) "), *numbered(GARDEN, "({})\t")]),
    "numbered straight through": "\n".join(numbered([*HOUSE, *GARDEN])).replace("\n7.", "\n\n7."),
    "bullets": "\n".join([*numbered(HOUSE, "• "), "", *numbered(GARDEN, "- ")]),
    "no full stops": TEXT.replace(".", ""),
    "capitals": TEXT.upper(),
    "from Notepad": TEXT.replace("\n", " \r\n").replace("'", "’").encode("utf-16"),
    "a title": f"Cards for the day centre\n\n{TEXT}",
    "headings": "\n".join(["House", *HOUSE, "Garden", *GARDEN]),
    "rules between": "\n".join([*HOUSE, "-----", *GARDEN]),
    "prose first": f"{PROSE}\n{TEXT}",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_cards(tmp_path, layout):
    deck = load_deck(saved(tmp_path, "cards.txt", LAYOUTS[layout]))
    assert sentences(deck) == [HOUSE, GARDEN]
    assert deck.scenes == load_deck(saved(tmp_path, "plain.txt", TEXT)).scenes


def test_a_heading_names_its_card(tmp_path):
    text = "\n".join(["Sunday tea at Edith's", *HOUSE, "", "# A sunny day in the garden", *GARDEN])
    titles = [scene.title for scene in load_deck(saved(tmp_path, "cards.txt", text)).scenes]
    assert titles == ["Sunday tea at Edith's", "A sunny day in the garden"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("\n\n", "\n"), "line 1: took these 12 lines as cards of 6.*blank line"),
        (TEXT.replace(f"\n\n{GARDEN[0]}", ""), "line 1: .* has 11 lines.*blank line"),
        (f"{TEXT}\nA red mug on the table.", "line 15: .* has 1 line,"),
        (f"{TEXT}\nA red mug on the table\nA cat on the mat", "line 15: .* has 2 lines"),
        (
            TEXT.replace(" in the shed", ""),
            'line 9: "A rusty spade" does not say where',
        ),
        (TEXT.replace("A striped kite on the lawn.", "A kite."), 'line 8: "A kite" does not say where'),
        (f"{TEXT}\n# Toys\nKite\nBall\nHoop\nTop", 'line 16: left out 4 lines from "Kite"'),
        (
            f"{TEXT}\nA mug on the mat. It rained. We stayed. A cat in the hall. Lovely.",
            "line 15: .We stayed",
        ),
        (PROSE, "no cards"),
    ],
    ids=lambda value: value[-30:],
)
def test_no_line_is_lost_without_a_word(tmp_path, text, message):
    assert re.search(message, complaints(saved(tmp_path, "cards.txt", text)))


def test_a_rule_sheet_gives_exactly_the_built_in_scenes(tmp_path):
    lines = [line for scene in builtin_deck().scenes for line in numbered(map(str, scene.lines))]
    deck = load_deck(saved(tmp_path, "sheet.txt", PROSE + "\n".join(lines)))
    assert (deck.cards, deck.credit) == (builtin_deck().scenes, builtin_deck().credit)
    assert len(deck.notes) == 1 and "on no card" in deck.notes[0] and not deck.left_out


def test_a_rule_sheet_gives_exactly_the_built_in_shift_cards(tmp_path):
    deck = load_deck(saved(tmp_path, "sheet.txt", shift_sheet()))
    assert deck.cards == builtin_deck().shifts and not deck.left_out
    assert len(deck.notes) == 1 and not re.search("(?i)update \\d|final shelves", deck.notes[0])


def test_an_answer_that_disagrees_with_its_swaps_is_reported(tmp_path):
    sheet = shift_sheet().replace(
        "SL-02\nFinal shelves 1–5: BELL, LEAF", "SL-02\nFinal shelves 1–5: LEAF, BELL"
    )
    deck = load_deck(saved(tmp_path, "sheet.txt", sheet))
    line = sheet.split("\n").index("SL-02") + 2
    note, _prose = deck.notes
    assert f"line {line}: the answer given for SL-02 Rainy Delivery (leaf, bell," in note
    assert deck.shifts == builtin_deck().shifts


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ("Start: bell, key, leaf, cup, cup\nSwap 1 and 2\nFinal: key, bell", "line 1: the shelves must hold"),
        ("Start: bell, key, leaf, cup, star\nUpdate 1: swap 1 and 6", "line 2: a swap needs two different"),
        ("Start: bell, key, leaf, cup, star\nUpdate 1: swap 1", "line 2: .* must name two shelves"),
        (
            "Start: bell, key, leaf, cup, star\nUpdate 2: swap 1 and 2",
            "line 2: update 2 comes where update 1",
        ),
        ("Start: bell, key, leaf, cup, star", "line 1: the card has 0 swaps"),
    ],
)
def test_a_wrong_shift_card_gets_its_line_and_cause(tmp_path, card, message):
    assert re.search(message, complaints(saved(tmp_path, "cards.txt", card)))
