"""Doubt about one word, second tries, and wordings that the player has refused."""

from keeper.games.setup import Privacy
from tests.support.recall import BUCKET, DONE, SCARF, sheet, solo
from tests.support.table import After, play, unclear

BENCH = "paper crown on the bench"
CLOWN, GOWN = "paper clown on the bench", "paper gown on the bench"
WHICH_THING = unclear(CLOWN, 0.5, BENCH, 0.4)


def again(*takes, **choices):
    return solo(BUCKET, "keeper, finished", "change one", *takes, **choices)


def test_only_the_doubtful_word_is_asked_for():
    table = again(WHICH_THING, unclear("A crown.", 0.9), "yes")
    assert "I missed a word. paper what on the bench?" in table.said
    assert sheet(table) == [BENCH]


def test_the_question_about_a_word_is_the_same_whatever_the_card():
    asked = {again(WHICH_THING, cards=card).between("I missed", "?") for card in ("RR-01", "RR-02")}
    assert len(asked) == 1 and "crown" not in asked.pop()


def test_a_player_who_says_a_doubtful_entry_again_replaces_it():
    assert sheet(solo(WHICH_THING, unclear(BENCH, 0.95), *DONE)) == [BENCH]


def test_a_player_who_carries_on_keeps_the_best_guess_and_the_next_entry():
    assert sheet(solo(WHICH_THING, unclear(SCARF, 0.95), *DONE)) == [CLOWN, SCARF]


def test_two_doubtful_takes_settle_on_what_they_share():
    assert sheet(again(WHICH_THING, unclear(GOWN, 0.45, BENCH, 0.4), "yes")) == [BENCH]


def test_a_wording_that_was_refused_is_not_offered_again():
    take = unclear(CLOWN, 0.8, BENCH, 0.15)
    assert sheet(solo(take, "keeper, finished", "change one", take, "yes")) == [BENCH]


def test_a_refusal_binds_nobody_else():
    take = unclear(CLOWN, 0.8, BENCH, 0.15)
    first = (take, "keeper, finished", "change one", take, "yes")
    table = solo(*first, take, *DONE, "no", players="Ana,Ben", dictating=(0, 1), privacy=Privacy.OPEN)
    assert (sheet(table, 0), sheet(table, 1)) == ([BENCH], [CLOWN])


def test_two_doubtful_yeses_lock_nothing():
    yes = unclear("Yes.", 0.55, "No.", 0.3)
    assert not solo(BUCKET, "keeper, finished", yes, yes).game.rounds[0].sheets


def test_a_row_that_was_refused_gives_way_to_the_next_best():
    take = unclear("bell key cup star leaf", 0.7, "bell key cup leaf leaf", 0.25)
    table = play(
        "shift", After("45 seconds", "keeper, ready"), take, "done", "no", take, "yes", players="Ana"
    )
    assert table.game.rounds[0].sheets[0] == ("bell", "key", "cup", "leaf", "leaf")
