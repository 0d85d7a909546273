"""Ending early, switching games, and the evening's tally."""

import pytest

from keeper.games.setup import Way
from keeper.storage.history import past_games
from tests.support.memorandom import called_by, game
from tests.support.recall import DONE, SCARF, solo
from tests.support.table import After, play, resume, totals, typed

WRITTEN = "keeper, finished"
ANA_WINS = (WRITTEN, "Ana 4, Ben 2")


def pair(*replies, **choices):
    return play("recall", *replies, **{"players": "Ana,Ben", "dictating": (), "rounds": 4} | choices)


def test_the_last_round_is_played_out_and_the_next_game_has_its_full_length():
    table = pair(*ANA_WINS, "keeper, make this the last round", *ANA_WINS, "yes")
    assert "out of 12: Ben, 4; Ana, 8. Ana wins! These scores are marked: ended early." in table.said
    assert table.lines.count("Round 1 of 4.") == 2


def test_the_sound_is_checked_between_rounds_and_games_and_never_in_one():
    table = pair(*ANA_WINS, *ANA_WINS, "yes", rounds=2)
    after_totals, after_the_offer = table.sound_checks
    assert "Ana" in after_totals and "again" in after_the_offer


def test_stopping_drops_the_round_in_play():
    table = pair(*ANA_WINS, "keeper, stop and tell us who won", "yes")
    assert table.game.ended and totals(table) == {"Ana": 4, "Ben": 2} and table.game.rounds[1].void


def test_stopping_while_the_answers_are_out_takes_the_scores_first():
    table = pair(WRITTEN, "4", "keeper, tell us who won", "yes", "5")
    assert "Ben wins!" in table.said


def test_enough_for_today_does_not_ask_about_playing_again():
    table = pair(*ANA_WINS, "keeper, that's enough for today", "yes")
    assert table.lines[-1] == "Goodbye." and "Play again?" not in table.lines


def test_typing_stop_the_game_ends_it_as_saying_it_does():
    assert pair(*ANA_WINS, typed("keeper, stop the game"), typed("yes")).game.ended


def test_a_goal_shrinks_with_the_game():
    table = solo("keeper, make this the last round", SCARF, *DONE, coop=True, rounds=3)
    assert table.game.coop_target() == 4


def test_a_last_round_survives_a_crash():
    pair("keeper, make this the last round")
    assert resume(*ANA_WINS).game.ended


def test_switching_keeps_the_people_and_their_ways_and_asks_nothing():
    first = ("keeper, can Gran join", WRITTEN, SCARF, *DONE, "2", "keeper, let's switch to Shift Log", "yes")
    table = pair(*first, dictating=(0,), cards="RR-01")
    assert [(seat.name, seat.way) for seat in table.game.setup.seats] == [
        ("Ana", Way.VOICE), ("Ben", Way.PAPER), ("Gran", Way.PAPER),
    ]  # fmt: skip
    assert "Ben wins!" in table.said and table.lines[-1].endswith("Ana, your five shelves?")


def test_whoever_left_stays_out_of_the_next_game_until_they_are_back():
    table = pair("keeper, Ben has to leave", "keeper, switch to MemoRandom", "yes", players="Ana,Ben,Cal")
    assert table.game.rounds[0].turn.seats == (0, 2) and "for Ana and Cal" in table.said


def test_after_memorandom_they_compete_on_paper():
    table = game(*called_by("Ben", "yes"), "Room for Recall", players="Ana,Ben")
    assert table.game.setup.seats_by(Way.PAPER) == [0, 1] and "Same players?" not in table.said


def test_a_game_that_does_not_fit_is_refused_before_this_one_is_ended():
    table = solo("keeper, switch to MemoRandom")
    assert "MemoRandom takes 2 to 13 players, not 1." in table.said and not table.game.ended


@pytest.mark.parametrize("crashes", [False, True])
def test_the_evenings_wins_are_counted_across_games(crashes):
    pair(WRITTEN, "Ana 1, Ben 6", "no", rounds=1)  # another evening
    first, second = (*ANA_WINS, "yes", *ANA_WINS, "yes"), (WRITTEN, "Ana 3, Ben 3")
    table = pair(*first, *second * (not crashes), rounds=1)
    table = resume(*second) if crashes else table
    assert "Wins this evening: Ana, 3; Ben, 1." in table.lines
    assert [saved.sitting for saved in past_games()] == ["00001", "00002", "00002", "00002"]


def test_the_answers_can_be_heard_again_while_they_are_out():
    again = (
        After("To query", "keeper, the second one again"),
        After("A dented", "keeper, read the answers again"),
    )
    table = pair(WRITTEN, "the third one again", "4", "2", *again, cards="RR-01", rounds=1)
    assert table.between("Score for Ana?", "Score for Ana?").strip() == "A paper crown on the bench."
    assert table.between("keeper, check.", "Final").count("A dented bucket") == 2


def test_the_last_round_can_be_taken_back():
    table = pair(
        "keeper, make this the last round", "keeper, no, let's play all four rounds after all", *ANA_WINS
    )
    assert "Round 2 of 4." in table.lines and table.game.labels() == []


def test_an_earlier_rounds_answers_can_be_heard_but_not_a_covered_cards():
    asking = [f"keeper, what were the answers in round {number}" for number in ("one", "two")]
    table = pair(*ANA_WINS, *asking, cards="RR-01 RR-02")
    after = table.said.rsplit("Covered.")[-1]
    assert "A striped scarf" in after and "spoon" not in after and "has not been uncovered" in after
