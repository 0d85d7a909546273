import pytest

from tests.support.recall import BUCKET, CROWN, DONE, SCARF, WHOLE_CARD, sheet, solo
from tests.support.table import SILENCE, mumbled, totals, typed


def test_entries_come_singly_in_a_breath_or_in_pieces():
    table = solo(
        SCARF, f"{BUCKET} and a {CROWN}", "there was a mug", SILENCE, "cracked", "under the table", *DONE
    )
    assert totals(table) == {"Ana": 4}


def test_silence_never_ends_a_sheet_and_is_remarked_on_once():
    table = solo(SILENCE, SCARF)
    assert table.said.count("Take your time") == 1
    assert [seconds for kind, (_, seconds) in (e for e in table.events if e[0] == "listen")] == [
        30,
        None,
        None,
    ]
    assert not table.game.rounds[0].sheets


def test_the_read_back_is_in_the_players_own_words():
    assert "1, stripy scarf on the steps." in solo(SCARF, "keeper, finished").between("I heard:", "Is that")


@pytest.mark.parametrize(
    ("mending", "expected"),
    [
        (["change two", CROWN], [SCARF, CROWN]),
        (["no", f"change number two to a {CROWN}"], [SCARF, f"a {CROWN}"]),
        (["keeper, change", "the first one", CROWN], [CROWN, BUCKET]),
        (["remove one"], [BUCKET]),
        (["remove the last one"], [SCARF]),
        (["remove one", "keeper, undo"], [SCARF, BUCKET]),
        (["keeper, undo"], [SCARF]),
        (["no, number one is wrong", CROWN], [CROWN, BUCKET]),
        (["take out number one"], [BUCKET]),
        (["yeah, two is wrong", CROWN], [SCARF, CROWN]),
        (["no, it was a paper crown", "two", CROWN], [SCARF, CROWN]),
        (["change one", "leave it"], [SCARF, BUCKET]),
        (["change one", "keeper, undo"], [SCARF, BUCKET]),
        ([CROWN], [SCARF, BUCKET, CROWN]),
        (["change nine", "two", CROWN], [SCARF, CROWN]),
    ],
)
def test_a_sheet_can_be_mended_before_the_lock(mending, expected):
    assert sheet(solo(SCARF, BUCKET, "keeper, finished", *mending, "yes")) == expected


def test_an_entry_that_starts_like_a_command_is_an_entry():
    assert sheet(solo("change purse with a clasp on the bench", *DONE)) == [
        "change purse with a clasp on the bench"
    ]


def test_a_seventh_entry_counts_only_as_a_replacement():
    guess = "green hat in the bath"
    table = solo(*WHOLE_CARD[:5], guess, WHOLE_CARD[5], "six", "red kite on the roof", "none", *DONE)
    assert table.said.count("That's six.") == 1
    assert sheet(table) == list(WHOLE_CARD)


def test_a_failure_to_hear_is_asked_again_and_then_offered_another_way():
    table = solo(mumbled(), mumbled(), typed(SCARF), *DONE)
    assert "type it" in table.between("Say that again?", "I heard")
    assert totals(table) == {"Ana": 1}


def test_the_second_doubtful_hearing_is_put_to_the_player():
    table = solo(mumbled("stripy scarf on the stems"), mumbled(SCARF), *DONE)
    assert f"I think you said: {SCARF}" in table.said
    assert sheet(table) == [SCARF]


@pytest.mark.parametrize("read_back", [(), ("keeper, finished",)])
def test_a_doubtful_edit_is_tried_when_it_is_repeated(read_back):
    edit = mumbled("fix the first one")
    table = solo(BUCKET, CROWN, *read_back, edit, edit, SCARF, *DONE)
    assert "I think you said: fix the first one." in table.between("Say that again?", "Number 1?")
    assert sheet(table) == [SCARF, CROWN]


def test_one_doubtful_edit_or_any_doubtful_yes_leaves_the_sheet_alone():
    doubts = (mumbled("remove one"), mumbled("yes"), mumbled("yes"))
    assert sheet(solo(BUCKET, "keeper, finished", *doubts, CROWN, "yes")) == [BUCKET, CROWN]


def test_an_overlong_entry_is_refused_with_the_reason():
    table = solo(typed("scarf " * 200), *DONE)
    assert "over 1000 characters" in table.said
    assert sheet(table) == []


def test_a_question_to_a_neighbour_takes_no_place_on_the_sheet():
    assert sheet(solo(SCARF, "what's a flask", "that's all I can remember", "yes, that's what I said")) == [
        SCARF
    ]
