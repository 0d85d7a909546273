import pytest

from keeper.games.setup import GENTLE, GameName, Privacy, Way
from keeper.storage.settings import Settings
from tests.support.table import After, mumbled, play, typed

DONE = ("keeper, finished", "yes")


def ways(table):
    return [seat.way for seat in table.game.setup.seats]


@pytest.mark.parametrize("game", ["Room for Recall", "Shift Log"])
def test_the_rules_take_about_half_a_minute(game):
    table = play(None, game, "together", "four", "yes")
    assert 40 < len(table.between("the rules?", "practice round").split()) < 70


def test_a_blind_player_names_a_game_and_plays_three_rounds_alone():
    setup = play(None, "Shift Log", "just me", "no").game.setup
    assert (setup.game, setup.solo, setup.rounds) == (GameName.SHIFT, True, 3)


def test_names_can_be_typed():
    table = play(None, "recall", "together", typed("Ana, Ben and Siobhán"), "no", has_voice=False)
    assert [seat.name for seat in table.game.setup.seats] == ["Ana", "Ben", "Siobhán"]


@pytest.mark.parametrize(
    ("reply", "speakers"),
    [("player three", [2]), ("no one", []), ("Players 2 and 4.", [1, 3]), ("all four of us", [0, 1, 2, 3]),
     (typed("ben"), [1]), ("everyone except player one", [1, 2, 3]),
     ("no one but Ben", [1]), ("we can all write", []), ("all on paper", []), ("Dee can't write", [3]),
     ("Ana can write but Ben can't", [1])],
)  # fmt: skip
def test_who_speaks_their_answers(reply, speakers):
    table = play("recall", reply, "no", players="Ana,Ben,Cal,Dee", privacy=Privacy.OPEN)
    assert table.game.setup.seats_by(Way.VOICE) == speakers


@pytest.mark.parametrize(
    ("choice", "privacy", "coop"),
    [("a card each", Privacy.CARD_EACH, False), ("the headset", Privacy.HEADSET, False),
     ("let's play together", Privacy.OPEN, True), ("we don't mind", Privacy.OPEN, False)],
)  # fmt: skip
def test_two_who_dictate_get_a_card_each_unless_they_choose_another_way(choice, privacy, coop):
    table = play("recall", "everyone", choice, "no", players="3")
    assert "Aloud, a card each." in table.lines
    assert (table.game.setup.privacy, table.game.setup.coop) == (privacy, coop)


def test_after_two_failures_to_hear_another_way_is_offered_and_then_keeper_stops_nagging():
    table = play(None, "yes", *[mumbled()] * 5, "I was telling her about the garden centre on Tuesday")
    assert table.said.count("Say that again?") == 1 and table.said.count("type it") == 1


def test_access_is_agreed_by_voice():
    table = play(
        None,
        "shift",
        "solo",
        "options",
        "three readings",
        "slower",
        "longer gaps",
        "more time",
        "2 rounds",
        "done",
        "no",
    )
    access = table.game.setup.access
    assert (access.readings, access.rate, access.gap, access.answer_seconds) == (3, 0.9, 15, 60)
    assert table.game.setup.rounds == 2 and table.voice == (0.9, 1.0)


def test_the_voice_can_be_changed_in_mid_game_and_that_is_saved():
    table = play("recall", "keeper, louder", "keeper, slower", players="1")
    assert table.voice == (0.9, 1.25) and table.game.setup.access.volume == 1.25


def test_gentle_is_three_slow_rounds_together():
    setup = play(None, "yes", "gentle", "eight", "no", "no").game.setup
    assert (setup.coop, setup.rounds, setup.access) == (True, 3, GENTLE)


def test_same_as_last_time_starts_a_game():
    before = play("shift", players="Ana,Ben", dictating=(1,), rounds=5).game.setup
    after = play(None, "same as last time").game.setup
    assert (after.game, after.seats, after.rounds) == (before.game, before.seats, 5)


@pytest.mark.parametrize(
    ("replies", "choices", "name"),
    [((), {"save_as": "Day Room"}, "day room"), (["keeper, save this"], {}, "our usual")],
)
def test_a_set_up_can_be_saved_under_a_name(replies, choices, name):
    play("recall", *replies, players="5", coop=True, **choices)
    play("shift", players="1")
    assert len(play(None, name).game.setup.seats) == 5


def test_playing_again_brings_unplayed_cards_and_a_new_first_player():
    table = play("recall", "keeper, finished", "1", "2", "yes", players="2", dictating=(), cards="RR-05")
    assert table.game.rounds[0].card.code != "RR-05"
    assert table.game.rounds[0].turn.seats == (1, 0)


def test_another_game_keeps_the_players():
    table = play("recall", *DONE, "let's play Shift Log", "yes", "no", players="Ana", rounds=1)
    assert table.game.setup.game is GameName.SHIFT and table.game.setup.seats[0].name == "Ana"


def test_solo_play_keeps_a_personal_best_for_each_set_up():
    def result(*entries, **choices):
        return play("recall", *entries, *DONE, players="Ana", cards="RR-01", **choices).said

    scarf, crown = "striped scarf on the stairs", "paper crown on the bench"
    assert "score to beat" in result(scarf)
    assert "new personal best" in result(scarf, crown)
    assert "Your best is 2 points" in result()
    assert "score to beat" in result(access=GENTLE)


def test_help_and_where_fit_the_moment():
    table = play(
        "shift",
        After("Update 2", "keeper, where are we"),
        After("Update 3", "keeper, help"),
        "keeper, help",
        players="1",
    )
    assert "Round 1 of 3, after update 2." in table.lines
    assert "missed this update" in table.between("Update 3", "Update 4")
    assert "Name the object on each shelf" in table.said.split("Time.")[1]


def test_nothing_is_saved_for_a_table_that_quits_during_set_up():
    table = play(None, "keeper, quit", "yes")
    assert table.lines[-1] == "Goodbye." and not Settings().setups


@pytest.mark.parametrize("unclear", ["we're all set", "Ben can write", "two of us", "player nine"])
def test_an_unclear_answer_about_who_speaks_is_asked_again(unclear):
    assert play("recall", unclear, "nobody", "no", players="Ana,Ben,Cal").game.setup.seats_by(Way.VOICE) == []


@pytest.mark.parametrize(
    "objection", [("start again",), ("no, there are three of us",), ("keeper, go back",)]
)
def test_a_misheard_set_up_can_be_started_again(objection):
    table = play(None, "shift", "together", "eight", *objection, "recall", "together", "three", "no", "no")
    assert (table.game.setup.game, len(table.game.setup.seats)) == (GameName.RECALL, 3)


def test_gentle_can_be_had_for_shift_log():
    setup = play(None, "gentle Shift Log", "four", "no", "no").game.setup
    assert (setup.game, setup.access) == (GameName.SHIFT, GENTLE)


def test_options_are_open_to_a_table_that_came_with_its_choices():
    table = play("recall", After("rules?", "options"), "on paper", "done", "no", players="2", coop=True)
    assert ways(table) == [Way.PAPER] * 2


def test_hang_on_is_not_goodbye():
    table = play("recall", *DONE, "hang on", "keeper, why", players="1", rounds=1)
    assert "That sheet was empty." in table.said


def test_a_table_that_talks_through_a_question_is_reminded_of_it_once():
    table = play(None, *["so I told him to leave the car at home"] * 8)
    assert table.lines.count("We can play Room for Recall, Shift Log or MemoRandom.") == 1


def test_choices_that_clash_are_explained_and_asked_again():
    answers = ("competing", "four", "nobody", "no")
    table = play("recall", *answers, *answers, "no", human_reader=True, rounds=3)
    assert "multiple of 4" in table.said and table.game.setup.rounds == 4


def test_a_lone_player_who_asks_to_read_is_told_why_not():
    table = play("recall", "competing", "we read the cards", "one")
    assert "needs two players or more." in table.said
