from dataclasses import replace
from random import Random

import pytest

from keeper.games.deck import Deck
from keeper.games.recall import Scene, SceneLine
from keeper.language.expect import Expect, Kind
from keeper.language.listening.word_order import ANY_WORD, END, START
from keeper.storage.decks import builtin_deck
from keeper.tables.ears import vocabulary_of

ENTRY = Expect(Kind.ENTRY)


@pytest.fixture(scope="module")
def vocabulary():
    return vocabulary_of(builtin_deck())


def dealt_afresh(deck, chance, prefix="RR"):
    """The same words in the same slots, on different lines of different cards."""
    lines = [line for scene in deck.scenes for line in scene.lines]
    slots = ("detail", "object", "relation", "place")
    columns = [chance.sample([getattr(line, slot) for line in lines], len(lines)) for slot in slots]
    mixed = [SceneLine(*words) for words in zip(*columns, strict=True)]
    return replace(
        deck,
        scenes=tuple(
            Scene(f"{prefix}-{at // 6 + 1:02}", tuple(mixed[at : at + 6])) for at in range(0, len(mixed), 6)
        ),
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_bias_cannot_tell_which_words_share_a_line_or_a_card(vocabulary, seed):
    shuffled = vocabulary_of(dealt_afresh(builtin_deck(), Random(seed)))
    for kind in Kind:
        # As text, so that even the order of the words must agree.
        assert repr(shuffled.chain(Expect(kind))) == repr(vocabulary.chain(Expect(kind)))


def test_nor_can_it_in_a_users_deck_which_draws_on_the_thesaurus():
    one, other = (vocabulary_of(dealt_afresh(builtin_deck(), Random(seed), "OURS")) for seed in range(2))
    assert one.chain(Expect(Kind.ENTRY)) == other.chain(Expect(Kind.ENTRY))


def test_every_deck_word_of_a_slot_weighs_the_same_however_often_it_is_used(vocabulary):
    places = vocabulary.chain(ENTRY).words["place"]
    assert {places[line.place] for scene in builtin_deck().scenes for line in scene.lines} == {1}


def test_deck_words_come_first_then_equivalents_and_everyday_words(vocabulary):
    words = vocabulary.chain(ENTRY).words
    assert words["object"]["umbrella"] > words["object"]["brolly"] > 0
    assert words["place"]["stairs"] > words["place"]["fridge"] > 0
    assert words["object"]["thimble"] > words["place"]["thimble"] > 0
    assert "thimble" not in words["detail"]


def test_any_deck_brings_its_own_words():
    line = SceneLine("Glittery", "ukulele", "in front of", "Grandma's aquarium", place_article="")
    words = vocabulary_of(Deck("Mine", (Scene("MY-1", (line,)),))).chain(ENTRY).words
    for slot in ("detail", "object", "relation", "place"):
        assert words[slot][getattr(line, slot).lower()] == 1


@pytest.mark.parametrize("kind", Kind)
def test_every_reply_may_be_a_command_a_phrase_an_extra_word_or_none_of_these(kind):
    chain = vocabulary_of(Deck("Empty"), ["Quince"]).chain(Expect(kind, ("Same Again",), edits=True))
    openings = {word for slot in chain.follows[START] if slot != END for word in chain.words[slot]}
    assert {"keeper", "same again", "quince", "delete", ANY_WORD} <= openings
    assert "undo" in chain.words["command"]
    assert set(chain.follows) == {START, *chain.words}
    assert {slot for following in chain.follows.values() for slot in following} == {END, *chain.words}
