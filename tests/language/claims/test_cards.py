import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.games.memorandom import full_deck
from keeper.language.claims.cards import CARD_PHRASES, CARD_WORDS, read_card, read_cards
from keeper.language.claims.words import Ambiguous, Impossible, Unreadable


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Two red circles.", "red circle 2"),
        ("to read circles", "red circle 2"),
        ("blue square to", "blue square 2"),
        ("3 yellow traingles", "yellow triangle 3"),
        ("circle, blew, number won", "blue circle 1"),
        ("a single red square", "red square 1"),
        ("a red square", "red square 1"),
        ("a red square three", "red square 3"),
        ("blue square three red circles", "blue square 1, red circle 3"),
        ("two two red circles", "red circle 2"),
        ("it's a wild card", "wild"),
        ("two wilds and a joker", "wild, wild, wild"),
        ("blue circle 2 wild", "blue circle 2, wild"),
        ("a red circle two blue squares then a wild", "red circle 1, blue square 2, wild"),
        ("a red circle two and a blue square", "red circle 2, blue square 1"),
        ("top row, left to right: wild, one blue square", "wild, blue square 1"),
        ("the first one is three red circles and the next one is wild", "red circle 3, wild"),
        ("two red circles, no, squares", "red square 2"),
        ("two red, sorry, blue circles, wild", "blue circle 2, wild"),
        ("wild, one red square, I mean three blue triangles", "wild, blue triangle 3"),
    ],
)
def test_cards_as_they_are_said(said, meant):
    assert ", ".join(card.label for card in read_cards(said)) == meant


@pytest.mark.parametrize(
    ("said", "error", "why"),
    [
        ("red circles", Ambiguous, "needs its number"),
        ("red circle", Ambiguous, "needs its number"),
        ("two circles", Ambiguous, "needs its colour"),
        ("wild, wild", Ambiguous, "2 cards"),
        ("two red or blue circles", Ambiguous, "only what each card is"),
        ("four red circles", Impossible, "No card has four"),
        ("green square 1", Impossible, "No card has green"),
        ("red square 12", Impossible, "No card has 12"),
        ("not wild", Ambiguous, "only what each card is"),
        ("whose go is it", Unreadable, "not a card"),
        ("", Unreadable, "not a card"),
    ],
)
def test_what_is_not_one_card_says_why(said, error, why):
    with pytest.raises(error, match=why):
        read_card(said)


@given(st.lists(st.tuples(st.sampled_from(full_deck()), st.booleans()), min_size=1, max_size=16))
def test_any_run_of_cards_is_read_without_punctuation_in_either_style(cards):
    said = " ".join(card.spoken if aloud else card.label for card, aloud in cards)
    assert read_cards(said) == tuple(card for card, _ in cards)


def test_the_recogniser_is_offered_every_card():
    assert {card for phrase in CARD_PHRASES for card in read_cards(phrase)} == set(full_deck())


@given(st.text() | st.lists(st.sampled_from(sorted(CARD_WORDS)), max_size=12).map(" ".join))
def test_any_words_give_real_cards_or_a_reason(said):
    with contextlib.suppress(Unreadable, Ambiguous, Impossible):
        cards = read_cards(said)
        assert cards and set(cards) <= set(full_deck())


def test_a_card_may_be_called_a_red_one():
    assert [card.label for card in read_cards("a red one with three circles, and the other is wild")] == [
        "red circle 3",
        "wild",
    ]


def test_there_is_is_not_a_slip_for_threes():
    assert read_cards("there's one red circle") == read_cards("one red circle")
