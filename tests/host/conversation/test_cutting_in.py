"""Remarks made over keeper's speech."""

import pytest

from keeper.games.setup import Privacy
from keeper.host.conversation.talk import Talk
from keeper.host.table import Line
from tests.support.meaning import interpreter
from tests.support.memorandom import LOCKED, game
from tests.support.recall import BUCKET, DONE, SCARF, solo
from tests.support.table import After, FakePhones, Over, ScriptedTable, mumbled, play, totals

WRONG = "a paper crown on the stairs"
RULES = After("explain the rules", "yes")
TWO = {"players": "Ana,Ben", "cards": "RR-01"}
BOTH_DICTATE = (SCARF, WRONG, *DONE, SCARF, BUCKET, WRONG, *DONE)
ALOUD = {**TWO, "dictating": (0, 1), "privacy": Privacy.OPEN}


@pytest.mark.parametrize("skip", ["skip", "keeper, skip", "we know the rules"])
def test_skip_cuts_the_rules_short(skip):
    table = solo(RULES, Over("Once they're covered", skip))
    assert table.between("own words.", "Round 1").strip() == ""


@pytest.mark.parametrize("remark", ["pass the crisps", "don't skip it", mumbled("skip")])
def test_other_talk_cuts_nothing(remark):
    talked_over, in_peace = solo(RULES, Over("Once they're covered", remark)), solo(RULES)
    assert talked_over.between("rules?", "Covered") == in_peace.between("rules?", "Covered")


def test_skip_cuts_help_short_and_the_question_stays_open():
    table = solo("keeper, help", Over("Say each thing", "skip"), SCARF, *DONE)
    assert "You can also say" not in table.said and totals(table) == {"Ana": 1}


def test_a_repeat_of_the_rules_can_be_skipped_too():
    table = game("keeper, rules", "keeper, repeat", Over("You want a set", "skip"))
    assert table.said.count("You want a set") == 2 and table.said.count("On your turn") == 1


def test_a_skipped_reveal_keeps_its_scores_and_why_still_gives_the_reasons():
    why = After("To query", "keeper, why Ben")
    table = play("recall", *BOTH_DICTATE, Over("The answers are", "skip"), why, **ALOUD)
    assert table.between("The answers are:", "To query").strip() == "Ana: 1 out of 6. Ben: 2 out of 6."
    assert table.said.count("No point for") == 1
    assert totals(table) == totals(play("recall", *BOTH_DICTATE, **ALOUD))


@pytest.mark.parametrize(("cue", "tellings"), [("Ana: 1 out of", 2), ("No point for", 1)])
def test_a_score_is_said_again_only_if_the_skip_cut_into_it(cue, tellings):
    table = play("recall", *BOTH_DICTATE, Over(cue, "skip"), **ALOUD)
    assert table.said.count("Ana: 1 out of 6.") == tellings
    assert table.between("Ben: 2 out of 6.", "To query").strip() == ""


def test_markers_can_have_skipped_answers_after_all():
    replies = Over("The answers are", "skip"), "keeper, repeat the answers", "three", "four"
    table = play("recall", "keeper, finished", *replies, dictating=(), **TWO)
    skipped = table.between("The answers are:", "Score for")
    assert "scarf" not in skipped and "repeat the answers" in skipped
    assert "scarf" in table.between("Score for Ana", "3 points") and totals(table) == {"Ana": 3, "Ben": 4}


def test_memorandoms_rulings_can_be_skipped():
    table = game(Over("A set is", "skip"), *LOCKED, "yes", "no")
    assert "Deal two each" in table.said and "A Sneak or" not in table.said and "Ben starts." in table.lines


def test_one_skip_leaves_only_the_points_of_a_showdown():
    def dealt(*over):
        replies = "no", "keeper, MemoRandom", "yes", *LOCKED[2:], *over
        phones, house = FakePhones("Ana", "Ben", "Cal"), {"tier": 2, "keeper_deals": True}
        return play("memorandom", *replies, players="Ana,Ben,Cal", phones=phones, rounds=1, house=house)

    whole, skipped = dealt(), dealt(Over("Ben claimed", "skip"))
    points = [line for line in whole.lines if "point" in line]
    assert skipped.between("Ben claimed blue on the top row.", "To query").strip() == " ".join(points)
    assert totals(skipped) == totals(whole)


def test_a_reading_is_never_skipped():
    table = ScriptedTable([Over("kite", "keeper, skip")])
    lines = Line("A kite.", reading=True), Line("A hat.", reading=True)
    assert Talk(table, interpreter()).speak(*lines, skippable=True)
    assert table.lines == ["A kite.", "A hat."]


def test_stop_pauses_and_keeper_goes_on_from_the_line_that_was_cut():
    table = solo(RULES, Over("Once they're covered", "keeper, stop"), "keeper, go on")
    assert table.between("own words.", "Once they").strip() == "Paused. Say keeper, go on. Going on."
    assert table.said.count("You'll hear six") == table.said.count("make one point") == 1


def test_slower_takes_effect_at_once_and_loses_nothing():
    table = solo(SCARF, *DONE, Over("The answers are", "keeper, slower"))
    assert table.voice == (0.9, 1.0)
    assert "bell" in table.between("Slower, like this. The answers are:", "Ana: 1 out of 6.")


@pytest.mark.parametrize(("answer", "goes_on"), [("yes", False), ("no", True)])
def test_quit_is_confirmed_first(answer, goes_on):
    table = solo(SCARF, *DONE, Over("The answers are", "keeper, quit"), answer)
    assert ("Ana: 1 out of 6." in table.lines) == goes_on
    assert totals(table) == {"Ana": 1} and table.said.endswith("Goodbye.")


def test_quit_over_the_goodbye_asks_nothing():
    table = solo("keeper, quit", "yes", Over("Goodbye", "keeper, quit"))
    assert "Shall I stop?" not in table.lines
