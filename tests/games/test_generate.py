from collections import Counter
from itertools import combinations
from random import Random

import pytest

from keeper.games.generate import make_scenes, make_shifts
from keeper.storage.vocabulary import fresh_scenes, generator_words, themes

SCENES = fresh_scenes(400, Random(1))
LINES = [line for scene in SCENES for line in scene.lines]


def test_a_seed_gives_the_same_cards_again():
    assert fresh_scenes(5, Random(7)) == fresh_scenes(5, Random(7)) != fresh_scenes(5, Random(8))


def test_cards_say_that_they_are_generated():
    for card in (*SCENES[:8], *make_shifts(3, Random(1))):
        assert card.code.startswith("GEN-")
        assert card.title.startswith("Generated")


def test_codes_in_use_are_avoided():
    first = {scene.code for scene in fresh_scenes(20, Random(7))}
    assert first.isdisjoint(scene.code for scene in fresh_scenes(20, Random(7), first))
    assert len({scene.code for scene in SCENES}) == len(SCENES)


def test_no_scene_repeats_a_word_or_leans_on_one_relation():
    for scene in SCENES:
        assert len({word for x in scene.lines for word in (x.detail, x.object, x.place)}) == 18
        assert max(Counter(line.relation for line in scene.lines).values()) <= 2


def test_words_of_like_meaning_never_share_a_card():
    for scene in SCENES:
        words = {word for x in scene.lines for word in (x.detail, x.object, x.place)}
        for pair in combinations(("mug", "jug", "teapot"), 2):
            assert not words.issuperset(pair)
        assert not words.issuperset(("chair", "bench"))


def test_things_are_made_of_what_they_could_be_and_fit_where_they_are():
    def objects(**wanted):
        return {x.object for x in LINES if all(getattr(x, slot) == word for slot, word in wanted.items())}

    assert len(objects(detail="rusty")) > 5
    assert objects(detail="rusty").isdisjoint({"scarf", "biscuit", "pebble", "teapot", "map"})
    assert objects(detail="woollen").isdisjoint({"nail", "coin", "kite", "mug", "carrot"})
    assert objects(relation="in", place="jar") <= {
        "biscuit",
        "coin",
        "egg",
        "key",
        "marble",
        "nail",
        "ribbon",
        "ticket",
    }
    assert objects(relation="on", place="chair").isdisjoint({"broom", "guitar"})
    assert objects(relation="over").isdisjoint({"teapot", "coin", "hammer", "ball", "radio"})


def test_the_listed_words_are_the_words_used():
    for slot, words in generator_words().items():
        used = {getattr(line, slot) for line in LINES}
        assert used <= set(words)
        assert len(used) > 0.95 * len(words)


def test_a_theme_keeps_to_itself():
    scenes = make_scenes([themes()["seaside"]], 20, Random(1))
    places = {line.place for scene in scenes for line in scene.lines}
    assert "pier" in places
    assert places.isdisjoint({"fridge", "wardrobe", "blackboard"})


@pytest.mark.parametrize("swaps", [2, 3, 5, 7, 12])
def test_reciting_the_start_scores_at_most_one(swaps):
    for card in make_shifts(100, Random(swaps), swaps):
        assert len(card.swaps) == swaps
        assert card.points(card.start) <= 1
