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
        (["and a paper crown", "on the bench"], [SCARF, BUCKET, f"a {CROWN}"]),
        (["change one", "leave it", "yes"], [SCARF, BUCKET]),
        (["change one", "keeper, undo", "yes"], [SCARF, BUCKET]),
        ([CROWN], [SCARF, BUCKET, CROWN]),
        (["change nine", "two", CROWN], [SCARF, CROWN]),
    ],
)
def test_a_sheet_can_be_mended_before_the_lock(mending, expected):
    assert sheet(solo(SCARF, BUCKET, "keeper, finished", *mending, "yes")) == expected


def test_an_entry_that_starts_like_a_command_is_an_entry():
    assert sheet(solo("change purse on the bench", *DONE)) == ["purse on the bench"]


def test_keeper_says_nothing_while_someone_remembers():
    turn = [
        "here goes",
        "a scarf",
        mumbled("stripy"),
        mumbled(),
        "what about the bell?",
        "on the stairs",
        "hang on",
    ]
    table = solo(*turn, "sorry", "remove the zebra", BUCKET, "that's all I can think of", "yes")
    assert table.between("finished.", "I heard").strip() == "" and totals(table) == {"Ana": 2}


def test_words_that_may_be_an_ending_need_a_silence_after_them():
    assert sheet(solo(SCARF, "I'm stuck", BUCKET, "there we are", SILENCE, "yes")) == [
        SCARF,
        BUCKET,
    ]


def test_a_full_sheet_is_read_back_after_a_silence():
    assert totals(solo(*WHOLE_CARD, SILENCE, "yes")) == {"Ana": 6}


def test_with_too_many_the_player_chooses():
    table = solo(*WHOLE_CARD[:5], "green hat in the bath", WHOLE_CARD[5], "I'm done", "the hat", "yes")
    assert "That is seven" in table.said and sheet(table) == list(WHOLE_CARD)


def test_doubts_are_raised_at_the_read_back():
    table = solo(SCARF, mumbled(BUCKET), "Meg, your paper crown's on the bench, you know", *DONE)
    assert "I wasn't sure of number 2." in table.between("I heard", "Is that") and totals(table) == {"Ana": 2}


def test_after_a_mend_only_the_change_is_read():
    table = solo(
        SCARF, "dented basket by the door", CROWN, "finished", "bucket, not basket", "remove three", "yes"
    )
    assert table.between("Is that what you said?", "The answers").strip() == (
        f"2, {BUCKET}. Is the sheet right? Removed: {CROWN}. Is the sheet right?"
    )


@pytest.mark.parametrize("mend", [["no"], ["wibble wobble"], ["remove the zebra", "cancel"]])
def test_a_yes_after_a_mend_that_failed_does_not_lock_by_itself(mend):
    table = solo(SCARF, BUCKET, "finished", *mend, "yes")
    assert table.lines[-1].startswith("I haven't changed anything") and not table.game.rounds[0].sheets


def test_a_doubtful_mend_is_made_and_read_out_but_a_doubtful_yes_locks_nothing():
    table = solo(BUCKET, CROWN, "keeper, finished", mumbled("remove one"), mumbled("yes"), mumbled("yes"))
    assert f"Removed: {BUCKET}" in table.said and not table.game.rounds[0].sheets


def test_an_overlong_entry_is_refused_with_the_reason():
    table = solo(typed("scarf " * 200), *DONE)
    assert "over 1000 characters" in table.said
    assert sheet(table) == []


def test_a_question_to_a_neighbour_takes_no_place_on_the_sheet():
    assert sheet(solo(SCARF, "what's a flask", "that's all I can remember", "yes, that's what I said")) == [
        SCARF
    ]
