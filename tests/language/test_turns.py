import pytest

from keeper.language.expect import Expect, Kind
from keeper.language.intents import question as questions
from keeper.language.turns import is_outright, patience, usual_patience

ENTRY, ROW, YES_NO = Expect(Kind.ENTRY), Expect(Kind.ROW), questions.yes_no().expect
READ_BACK = Expect(Kind.ENTRY, edits=True, intents=("yes", "no", "edit"))


@pytest.mark.parametrize(
    ("said", "expect"),
    [
        ("No, thank you.", YES_NO),
        ("4", questions.number().expect),
        ("Keeper, finished", READ_BACK),
        ("A red kite on top of the shed", ENTRY),
        ("star, key, cup, bell, leaf", ROW),
    ],
)
def test_a_whole_answer_needs_less_silence(said, expect):
    assert patience(said, expect) < usual_patience(expect)


@pytest.mark.parametrize(
    "said", ["Keeper", "Okay, keeper", "a red kite on the", "yes, but", "um", "change number"]
)
def test_unfinished_words_are_given_longer(said):
    assert patience(said, ENTRY) > 2 * usual_patience(ENTRY)


@pytest.mark.parametrize(
    ("said", "expect"), [("Yes", READ_BACK), ("4", ENTRY), ("star, key", ROW), ("", YES_NO)]
)
def test_words_that_may_go_on_get_the_usual_silence(said, expect):
    assert patience(said, expect) == usual_patience(expect)


def test_only_words_that_could_not_hide_a_lost_not_are_outright():
    assert all(map(is_outright, ["Yeah, go on", "It isn't", "Keeper, repeat"]))
    assert not any(map(is_outright, ["That is fine", "I would say so"]))


def test_a_number_leaves_longer_for_a_correction_than_a_plain_no():
    assert patience("No", YES_NO) < patience("4", questions.number().expect)


def test_one_wish_leaves_time_for_the_next():
    wishing = Expect(Kind.WISHES, intents=("wishes", "yes", "no", "game"))
    assert patience("No", wishing) < 1 < patience("Shift Log", wishing)
