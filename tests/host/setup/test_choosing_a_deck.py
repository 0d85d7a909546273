"""Choosing an imported deck by voice, and hearing its cards' titles."""

from dataclasses import replace

import pytest

from keeper.games.deck import Deck
from keeper.storage.deck_files.toml import as_toml
from keeper.storage.decks import builtin_deck, path_for
from tests.support.recall import DONE
from tests.support.table import After, play


@pytest.fixture(autouse=True)
def decks():
    for name, scene, title in (("grans-seaside", 0, "Winter Morning"), ("kitchen", 1, "The Wooden Spoons")):
        card = replace(builtin_deck().scenes[scene], code=f"OWN-{scene}", title=title)
        path_for(name).parent.mkdir(parents=True, exist_ok=True)
        path_for(name).write_text(as_toml(Deck(name, (card,))), encoding="utf-8")


@pytest.mark.parametrize(
    "replies",
    [
        ["Room for Recall, with Gran's seaside cards", "solo", "no"],
        ["recall", "solo", "grans seaside", "no"],
        ["recall", "keeper, use the Gran's sea side deck", "solo", "no"],
        ["recall", "solo", "keeper, choose a deck", "Gran's seaside please", "no"],
    ],
)
def test_a_deck_is_chosen_by_its_name(replies):
    table = play(None, *replies)
    assert table.game.rounds[0].card.code == "OWN-0" and "This card is called Winter Morning." in table.lines


def test_imported_decks_are_offered():
    assert "For your own cards, say grans seaside or kitchen." in play(None, "recall", "solo").lines


def test_a_deck_without_cards_for_the_game_is_refused():
    table = play(None, "shift", "solo", "kitchen", "no")
    assert "The kitchen deck has no cards for this game." in table.lines and not table.game.setup.deck


def test_a_title_that_holds_an_answer_waits_for_the_reveal():
    ask = "keeper, what's this card called"
    table = play(
        "recall",
        "keeper, use the kitchen deck",
        *DONE,
        ask,
        *DONE,
        After("out of 6", ask),
        players="1",
        rounds=2,
    )
    before, after = table.said.rsplit("The answers are:", 1)
    assert "Spoons" not in before and "This card is called The Wooden Spoons." in after
