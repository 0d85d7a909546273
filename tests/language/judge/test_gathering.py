from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.judging import DECK, judge, marks


def sheet(*utterances):
    return reduce(judge().gather, utterances, [])


def points(*utterances):
    return [each.points for each in marks("RR-03", *sheet(*utterances))]


@pytest.mark.parametrize(
    "pieces",
    [
        ["There was a hat.", "Knitted.", "Like my brother's.", "Beside the pond."],
        ["A square cushion under the...", "Tree."],
        ["a towel", "we had a red bucket in the yard", "it had stripes", "over the gate"],
        ["in the flowerpot", "oh, what was it", "a marble", "made of glass"],
        ["a silver coin on the fence", "No, I mean button."],
        ["a square cushion by the tree", "no", "under the tree"],
    ],
)
def test_pieces_said_across_pauses_make_one_entry_that_scores(pieces):
    assert points(*pieces) == [1]


@pytest.mark.parametrize(
    "entries",
    [
        ["silver button", "knitted hat beside the pond"],
        ["a silver button", "under the tree a square cushion"],
        ["Glass marble in the flowerpot.", "Glass marble in the flowerpot."],
        ["I had a silver button on the fence", "I had a knitted hat by the pond"],
        ["silvur buton on the fense", "nittid hatt by the pund"],
        ["a quaint gizmo on the pergola", "a zany doohickey under the gazebo"],
    ],
)
def test_separate_entries_stay_separate_and_in_the_players_words(entries):
    assert sheet(*entries) == entries


@pytest.mark.parametrize(
    "breath",
    [
        "silver button on the fence a towel with stripes on it over the gate and a glass marble in the pot",
        "On the fence, a silver button. By the pond, a knitted hat. On the path, a feathered mask.",
        "button on the fence, silver, hat by the pond, knitted, cushion under the tree, square",
        "the flowerpot had a glass marble in it, the hat by the pond was knitted, feather mask on the path",
    ],
)
def test_one_breath_can_hold_several_entries(breath):
    assert points(breath) == [1, 1, 1]


def test_a_detail_goes_with_the_noun_that_follows_it():
    assert sheet("button on the fence", "knitted", "hat", "by the pond") == [
        "button on the fence",
        "knitted, hat, by the pond",
    ]


def test_a_whole_correction_replaces_the_entry():
    assert sheet("a gold coin on the wall", "no, I mean a silver button on the fence") == [
        "a silver button on the fence"
    ]


def test_an_afterthought_that_shares_nothing_is_a_new_entry():
    assert points("silver button on the fence", "oh wait, a knitted hat by the pond") == [1, 1]


def test_an_alternative_stays_with_its_entry():
    assert points("a silver button", "or a coin", "on the fence") == [0]


def test_scratch_that_drops_the_last_entry():
    assert sheet("silver button on the fence", "a rubber duck in the bath", "Scratch that.") == [
        "silver button on the fence"
    ]


@pytest.mark.parametrize(
    "chatter", ["Erm...", "Goodness, I'm hopeless.", "Could you pass the cake?", "", "🙂"]
)
def test_chatter_is_dropped(chatter):
    assert sheet(chatter, "a silver button", chatter) == ["a silver button"]


def test_every_card_read_in_one_breath_comes_apart_into_its_lines():
    for scene in DECK.scenes:
        lines = [str(line).lower().rstrip(".") for line in scene.lines]
        assert sheet(" ".join(lines)) == lines


TALK = "a the hat marble glass knitted on in it under pond no sorry not or with my , . scratch that zany um"


@given(st.lists(st.text() | st.lists(st.sampled_from(TALK.split()), max_size=8).map(" ".join), max_size=4))
@settings(max_examples=150)
def test_nothing_said_later_touches_an_entry_that_is_five_back(utterances):
    earlier = [str(line) for line in DECK.scenes[0].lines]
    gathered = reduce(judge().gather, utterances, earlier)
    assert gathered[:2] == earlier[:2]
    assert all(entry.strip() for entry in gathered)
