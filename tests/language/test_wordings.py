import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.language.expect import Expect, Kind
from keeper.language.listening.stakes import fluent, opposites, what_matters
from keeper.language.wordings import (
    alternatives,
    changed,
    changes,
    doubtful_words,
    gist,
    near_entries,
    together,
)

ENTRY, ROW, COMMAND, YES_NO = (Expect(kind) for kind in (Kind.ENTRY, Kind.ROW, Kind.COMMAND, Kind.YES_NO))
texts = st.lists(st.sampled_from(["red", "boat", "the", "on", "Shelf,", "um"]), max_size=6).map(" ".join)


@given(texts, texts)
def test_the_changes_turn_one_wording_into_the_other(text, other):
    for change in reversed(changes(text, other)):
        text = changed(text, change)
    assert gist(text) == gist(other)


@given(
    st.lists(st.lists(st.tuples(texts, st.floats(0, 0.33)), min_size=1, max_size=3), min_size=1, max_size=3)
)
def test_takes_together_are_ranked_and_never_certain(takes):
    chances = [chance for _, chance in together(takes)]
    assert chances == sorted(chances, reverse=True) and sum(chances) < 1


def test_doubt_that_is_spread_over_a_remark_is_about_no_one_word():
    text = "red boat on the shelf"
    assert doubtful_words(((text, 0.5), ("red boot on the shelf", 0.4)))[:2] == (1, 2)
    assert (
        doubtful_words(((text, 0.4), ("bread boat on the shelf", 0.3), ("red boat on the shell", 0.3)))
        is None
    )
    assert doubtful_words((("red boat", 0.5), ("red boot", 0.4))) is None


def test_alternatives_are_few_and_are_real_words():
    rivals = [(f"red {word}", 0.05) for word in ("something", "boot", "bolt", "coat", "goat")]
    assert alternatives((("red boat", 0.7), *rivals)) == ["red boot", "red bolt", "red coat"]


def test_an_entry_given_in_pieces_has_the_near_wordings_of_each():
    takes = [(("on the shell", 0.8), ("on the shelf", 0.2)), (("a red boot", 0.8), ("a red boat", 0.2))]
    assert near_entries("a red boot on the shell", takes) == (
        "a red boot on the shelf",
        "a red boat on the shell",
    )


@pytest.mark.parametrize(
    ("written", "expect", "meant"),
    [
        ("A can, can, candle on the sill", ENTRY, "A candle on the sill"),
        ("a m-m-marble in the jar", ENTRY, "a marble in the jar"),
        ("a pom-pom hat", ENTRY, "a pom-pom hat"),
        ("Keeper, keeper, repeat repeat", COMMAND, "Keeper, repeat"),
        ("star star key leaf bell", ROW, "star star key leaf bell"),
        ("no, no, nothing", YES_NO, "no, no, nothing"),
    ],
)
def test_a_stammer_is_dropped_and_a_meant_repeat_is_kept(written, expect, meant):
    assert fluent(written, expect) == meant


@pytest.mark.parametrize(
    ("one", "other", "expect", "matters"),
    [
        ("Yes.", "Yeah", YES_NO, False),
        ("Yes.", "No.", YES_NO, True),
        ("A red boat.", "the red boat", ENTRY, False),
        ("A red boat.", "A red boot.", ENTRY, True),
        ("Keeper, repeat line two", "Keeper, repeat line three", COMMAND, True),
        ("we went by train", "we meant by train", COMMAND, False),
    ],
)
def test_only_a_difference_that_changes_the_outcome_matters(one, other, expect, matters):
    assert (what_matters(one, expect) != what_matters(other, expect)) == matters


def test_only_a_yes_has_opposites_to_rule_out():
    assert {"no", "That's not right"} <= set(opposites("That's right", YES_NO))
    assert opposites("No, thanks", YES_NO) == opposites("yes", COMMAND) == []


def test_one_word_over_and_over_is_too_little_to_ask_around():
    assert doubtful_words((("pip pip pip ladle", 0.5), ("pip pip pip label", 0.4))) is None
