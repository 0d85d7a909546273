from functools import cache
from random import Random

import pytest

from keeper.games.deck import Deck
from keeper.games.recall import Scene, SceneLine
from keeper.host.kit import make_judge
from keeper.language.judge.scene_flaws import SceneFlaws, sound_alike, words_of
from keeper.storage.dictionary import EnglishDictionary
from keeper.storage.vocabulary import fresh_scenes

DICTIONARY = EnglishDictionary()


@cache
def fairness(*scenes):
    return SceneFlaws(make_judge(Deck("Ours", scenes)), DICTIONARY)


def scene(*lines):
    return Scene("OURS-1", tuple(SceneLine(*line.split("|")) for line in lines))


def flaws(*lines):
    return list(fairness(scene(*lines)).flaws(scene(*lines)))


@pytest.mark.parametrize("twin", ["spotted|sofa|in|shed", "polka-dot|couch|inside|shed"])
def test_lines_that_mean_the_same_are_reported(twin):
    (flaw,) = flaws("spotted|sofa|in|shed", "rusty|spade|on|lawn", twin)
    assert "cannot tell lines 1 and 3 apart" in flaw


def test_lines_that_differ_in_one_part_are_fair():
    assert flaws("red|mug|on|table", "red|mug|under|table", "red|spoon|on|table") == []


def test_sound_alikes_count_only_within_a_slot():
    assert flaws("red|pear|on|stairs", "old|bear|by|lamp", "clay|camp|in|shed") == [
        '"pear" in line 1 and "bear" in line 2 sound alike.'
    ]


def test_homophones_are_found_however_they_are_spelt():
    (flaw,) = flaws("red|boat|by|quay", "old|coin|under|key")
    assert '"quay" in line 1 and "key" in line 2' in flaw


@pytest.mark.parametrize("pair", ["cup/cap", "flower/flour", "door/floor", "tea pot/tea spot", "mat/map"])
def test_words_that_sound_alike(pair):
    assert sound_alike(*pair.split("/"))


@pytest.mark.parametrize("pair", ["cup/cup", "cup/lamp", "dark red/dark green", "box/sewing box", "机/椅"])
def test_words_that_do_not(pair):
    assert not sound_alike(*pair.split("/"))


def test_strange_words_are_picked_out():
    card = scene("striped|scraff|on|Grandma's stairs", "zorbled|scarf|by|door")
    checks = fairness(card)
    assert [word for word in words_of([card]) if not checks.is_english(word)] == ["scraff", "zorbled"]
    assert {"scraff", "zorbled"} <= set(checks.without_equivalents([card])) - {"striped", "scarf"}
    assert "scarf" not in checks.without_equivalents([card])


def test_generated_scenes_are_fair_and_score_in_full():
    scenes = fresh_scenes(160, Random(3))
    assert [flaw for card in scenes for flaw in fairness(*scenes).flaws(card)] == []
    judge = make_judge(Deck("Generated", scenes))
    for card in scenes[:16]:
        assert [mark.line for mark in judge.mark_sheet(card, list(map(str, card.lines)))] == list(range(6))
