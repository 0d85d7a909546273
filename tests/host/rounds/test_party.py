"""Arriving, leaving, sitting out and changing how one answers."""

import pytest

from keeper.games.setup import Way
from keeper.host.phones import Guest
from keeper.host.table import Said
from keeper.storage.history import past_games
from tests.support.memorandom import CALL, called_by, game
from tests.support.recall import DONE, SCARF
from tests.support.table import FakePhones, play, resume, totals

WRITTEN = "keeper, finished"


def party(*replies, **choices):
    return play("recall", *replies, **{"players": "Ana,Ben,Cal", "dictating": (), "rounds": 2} | choices)


def asked(table):
    return [line.removeprefix("Score for ")[:-1] for line in table.lines if line.startswith("Score for")]


def test_a_latecomer_plays_from_the_next_round_and_can_win_on_points_a_round():
    table = party("keeper, can Gran join", WRITTEN, "4", "3", "2", WRITTEN, "3", "2", "5", "4")
    assert asked(table) == ["Ana", "Ben", "Cal", "Ben", "Cal", "Gran", "Ana"]
    assert table.said.count("With unequal rounds") == 1
    assert "in points a round: Cal, 2; Ben, 3; Ana, 4; Gran, 5. Gran wins!" in table.said
    assert table.game.labels() == ["unequal rounds"] and past_games()[-1].game == table.game


def test_under_half_the_rounds_cannot_win():
    ones = (WRITTEN, "1", "1")
    table = party(
        *ones, "keeper, can Gran join", *ones, WRITTEN, "Gran 6, Ana 2, Ben 1", players="Ana,Ben", rounds=3
    )
    assert "Gran played under half of the rounds. Ana wins!" in table.said


@pytest.mark.parametrize(
    ("name", "seated"), [("Pat", "Pat"), ("it's Mrs Okafor", "Mrs Okafor"), ("skip", "Player 4")]
)
def test_a_newcomer_without_a_name_is_asked_for_one(name, seated):
    assert party("keeper, add a player", name).game.setup.seats[3].name == seated


def test_whoever_leaves_is_not_asked_about_and_every_seat_keeps_its_number():
    table = party("keeper, Ben has to leave", WRITTEN, "4", "2", WRITTEN, "player three got five", "1")
    assert asked(table) == ["Ana", "Cal", "Cal", "Ana"] and totals(table) == {"Ana": 5, "Ben": 0, "Cal": 7}
    assert "Ben" not in table.said.split("Goodbye, Ben.")[1]


def test_she_is_the_player_who_is_being_asked_about():
    table = party(WRITTEN, "she's gone home", "3", "2")
    assert asked(table)[:3] == ["Ana", "Ben", "Cal"] and table.game.rounds[0].points == {1: 3, 2: 2}


def test_i_is_asked_about_unless_a_phone_said_it():
    assert party("keeper, I need to leave", "two").game.setup.staying == [0, 2]
    by_phone = party(
        "keeper, ready", "no", Said("keeper, I need to leave", guest="id-Cal"), phones=FakePhones("Cal")
    )
    assert by_phone.game.setup.staying == [0, 1]


def test_leaving_after_this_round_keeps_its_score():
    table = party("keeper, Ben is leaving after this round", WRITTEN, "1", "6", "1", WRITTEN, "1", "1")
    assert "Ben wins!" in table.said


def test_a_leaving_that_was_a_mistake_is_undone_in_the_same_round():
    table = party("keeper, Ben has to leave", "keeper, Ben's back", WRITTEN, "1", "2", "3", rounds=1)
    assert totals(table) == {"Ana": 1, "Ben": 2, "Cal": 3} and not table.game.labels()


def test_sitting_out_lasts_one_round():
    both = (WRITTEN, "1", "1")
    table = party("keeper, Cal is sitting the next one out", *both, "1", *both, *both, "1", rounds=3)
    assert [sorted(round_.points) for round_ in table.game.rounds] == [[0, 1, 2], [0, 1], [0, 1, 2]]


def test_a_new_way_of_answering_starts_with_the_next_round():
    table = party(
        "keeper, Ben will say his answers",
        WRITTEN,
        "0",
        "0",
        "0",
        WRITTEN,
        SCARF,
        *DONE,
        "0",
        "0",
        cards="RR-02 RR-01",
    )
    assert asked(table) == ["Ana", "Ben", "Cal", "Cal", "Ana"] and totals(table)["Ben"] == 1


def test_a_phone_that_joins_late_is_seated_for_the_next_round():
    phones = FakePhones("Ana")

    def arrives():
        phones.people["Mo"] = Guest("id-Mo", "Mo", True)
        return WRITTEN

    table = party("keeper, ready", "no", phones.writes("Ana"), arrives, "1", "1", phones=phones)
    assert table.game.setup.seats[3].way is Way.PHONE and 3 in table.game.rounds[1].turn.seats


def test_a_crash_forgets_no_coming_or_going():
    party(
        "keeper, can Gran join", "keeper, Ana has to leave", "keeper, Cal will say his answers", WRITTEN, "1"
    )
    table = resume("2", WRITTEN, *DONE, "3", "4")
    assert asked(table) == ["Cal", "Gran", "Ben"] and "Cal, your answers?" in table.said


def test_the_reading_passes_over_whoever_has_gone():
    read = ("keeper, covered", WRITTEN, "keeper, skip", "1")
    table = party("keeper, Ana has to leave", *read, *read, human_reader=True, rounds=3, seed=5)
    assert [round_.turn.reader for round_ in table.game.rounds if round_.counts] == [2, 1, 2]


def test_a_full_table_says_so():
    table = party("keeper, can Gran join", players="12")
    assert "12 players at most" in table.said and len(table.game.setup.seats) == 12


def test_too_few_to_go_on_ends_the_game_if_the_table_agrees():
    table = game(*called_by("Ana", "yes"), "keeper, Ben has to leave", "yes", players="Ana,Ben", rounds=3)
    assert "That leaves too few to play." in table.said and "Ana wins!" in table.said


def test_memorandom_takes_no_claim_from_an_empty_seat_and_deals_a_newcomer_in():
    first = ("keeper, can Mo join", CALL, "Ana", "red on the top row", "he's gone home", "pass", "yes", "yes")
    table = game(*first, CALL, "Mo", "red on the top row", "pass", "pass", "yes", "yes", rounds=2)
    assert [round_.points for round_ in table.game.rounds] == [{0: 1, 2: 0}, {3: 1, 0: 0, 2: 0}]


def test_a_call_falls_with_its_caller():
    table = game(CALL, "Ana", "keeper, Ana has to leave")
    assert [round_.void for round_ in table.game.rounds] == [True, False]


def test_cards_dealt_on_phones_skip_an_empty_seat():
    phones = FakePhones("Ana", "Ben", "Cal")
    steps = ("no", "keeper, Ben has to leave", "keeper, redeal", "yes")
    table = play(
        "memorandom", *steps, players="Ana,Ben,Cal", phones=phones, house={"tier": 1, "keeper_deals": True}
    )
    assert table.lines[-1] == "Cal's turn." and len(table.game.rounds[1].moves[0].details) == 4 + 2 * 2
    assert len(phones.handed["id-Cal"][-1].hand) == 2 and not hasattr(phones.handed["id-Ben"][-1], "hand")


def test_in_shift_log_a_dictation_ends_when_its_player_goes():
    table = play("shift", "keeper, I have to go", "3", "2", players="Ana,Ben,Cal", dictating=(0,), rounds=1)
    assert totals(table) == {"Ana": 0, "Ben": 3, "Cal": 2}


def test_skipping_a_round_is_not_a_row_of_blanks():
    steps = ("carry on", "cup leaf", "keeper, Ben will skip the next round", "yes")
    table = play("shift", *steps, players="Ana,Ben,Cal", dictating=(0, 1, 2))
    assert "Ben sits out the next round." in table.said and "Shelf 2?" not in table.said
