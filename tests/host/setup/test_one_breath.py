"""Setting up from whatever is offered, and names by voice."""

import pytest

from keeper.games.setup import Privacy, Way
from keeper.storage.history import past_games
from tests.support.recall import DONE, SCARF
from tests.support.table import After, play, totals, typed


def names(table):
    return [seat.name for seat in table.game.setup.seats]


def test_a_table_that_says_everything_hears_its_first_line_within_half_a_minute():
    table = play(None, "Room for Recall. It's me, Rita, with Omar and young Lucy. No pens, two rounds.", "no")
    setup = table.game.setup
    assert (names(table), setup.rounds, setup.privacy) == (["Rita", "Omar", "Lucy"], 2, Privacy.CARD_EACH)
    first_line = str(table.game.rounds[0].card.lines[0])
    assert next(start for start, _, text in table.spoken if text == first_line) < 30


@pytest.mark.parametrize(
    ("said", "seated"),
    [
        (["I'm Sam"], ["Sam"]),
        ([typed("zoltan, wanda and pat")], ["Zoltan", "Wanda", "Pat"]),
        (["I'm Sam", "and I'm Tom"], ["Sam", "Tom"]),
        (["Grandpa Joe, Mrs Okafor and Anne-Marie"], ["Grandpa Joe", "Mrs Okafor", "Anne-Marie"]),
        (["me, Joan and Will", "Ifeoma"], ["Joan", "Will", "Ifeoma"]),
        (["Kit and my two brothers", "skip"], ["Kit", "Player 2", "Player 3"]),
        (["Ivy and Reg, and Len's coming later"], ["Ivy", "Reg"]),
        (["We drove up from Leeds. It's Ivy and Reg"], ["Ivy", "Reg"]),
        (["Ivy, Reg and Len", "Len is only watching"], ["Ivy", "Reg"]),
        (["Ivy, Reg and Len", "Reg and Len will answer aloud"], ["Ivy", "Reg", "Len"]),
        (["three of us", "we're Ivy, Reg and Len"], ["Ivy", "Reg", "Len"]),
        (["Anna and Reg", "no, it's Hannah"], ["Hannah", "Reg"]),
        (["Anna and Reg", "Greg, not Reg"], ["Anna", "Greg"]),
        (["Sara and Reg", "Sara with an H"], ["Sarah", "Reg"]),
        (["Keira and Reg", "it's spelt K-I-E-R-A"], ["Kiera", "Reg"]),
    ],
)
def test_names_are_taken_and_put_right(said, seated):
    assert names(play("shift", *said, "no")) == seated


@pytest.mark.parametrize(
    ("said", "speakers"),
    [
        ("Mum, Jake and Bella. Bella's five, she can't write", [2]),
        ("I'm Jo, with Al and Mo, and I can't hold a pen", [0]),
        ("Jo, Al and Mo, and we'll all speak except Al", [0, 2]),
        ("Jo, Al and Mo. Al will say his answers and the rest of us will write", [1]),
    ],
)
def test_who_speaks_is_taken_with_the_names(said, speakers):
    assert play("recall", said, "no").game.setup.seats_by(Way.VOICE) == speakers


def test_wishes_come_in_any_order_and_at_any_question():
    table = play(None, "one round, and a bit slower", "Ana and Ben together", "Shift Log", "level two", "no")
    setup = table.game.setup
    assert (setup.rounds, setup.coop, setup.swaps, setup.access.rate) == (1, True, 3, 0.9)


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("no wilds", "No wilds: that isn't part of Shift Log."),
        ("two rounds, and can we have it in Welsh", "I didn't follow this part: can we have it in Welsh."),
        ("ninety rounds", "Choose from 1 to 12 rounds."),
    ],
)
def test_nothing_is_dropped_in_silence(said, told):
    assert told in play("shift", said, players="Ana,Ben").lines


def test_a_line_that_was_typed_ahead_is_no_wish():
    table = play("recall", After("rules?", typed("a paper crown on the bench")), players="Ana")
    assert table.game.setup.seats[0].way is Way.VOICE


def test_taking_back_a_wish_takes_back_what_followed_from_it():
    assert not play("shift", "notes", "no notes", "no", players="Ana,Ben").game.setup.coop


def test_a_second_game_that_was_asked_for_is_offered_next():
    table = play(None, "I'm Ana. The room one, and then the shelves one. One round", "no", *DONE, "yes")
    assert "Shift Log next?" in table.lines and table.game.setup.game == "shift"


def test_play_again_takes_wishes_too():
    table = play("recall", *DONE, "let's do Shift Log, just two rounds", "no", players="Ana", rounds=1)
    assert (table.game.setup.game, table.game.setup.rounds, names(table)) == ("shift", 2, ["Ana"])


def test_a_returning_player_is_known_by_sound_and_not_offered_the_rules():
    play("recall", *DONE, players="Sara", rounds=1)
    table = play(None, "I'm Sarah, Room for Recall")
    assert names(table) == ["Sara"] and "Sara!" in table.said and "rules" not in table.said


def test_a_name_given_late_is_in_all_of_the_evenings_records():
    play("recall", *DONE, "yes", SCARF, *DONE, "keeper, call me Sam", players="1", rounds=1)
    assert [saved.game.setup.seats[0].name for saved in past_games()] == ["Sam", "Sam"]


@pytest.mark.parametrize(
    "said", ["keeper, player one is Ivy and player two is Reg", "keeper, our names are Ivy and Reg"]
)
def test_numbered_players_can_be_named_during_a_game(said):
    assert names(play("recall", said, players="2", dictating=())) == ["Ivy", "Reg"]


@pytest.mark.parametrize(
    ("said", "teams"),
    [
        (["twenty pupils", "yes"], ["Team 1", "Team 2", "Team 3"]),
        (["thirty of us", "two teams"], ["Team 1", "Team 2"]),
        (["girls against boys"], ["Girls", "Boys"]),
        (["Ana and Ben against Cal and Dee"], ["Ana and Ben", "Cal and Dee"]),
        (["two teams, the Otters and the Hawks"], ["Otters", "Hawks"]),
    ],
)
def test_teams(said, teams):
    table = play("recall", *said, "no")
    assert names(table) == teams and table.game.setup.teams


def test_a_head_start_counts_and_is_shown_in_the_result():
    wish = "give Lily a two point head start"
    table = play("recall", wish, "no", "keeper, finished", "4", "3", players="Dad,Lily", rounds=1)
    assert totals(table) == {"Dad": 4, "Lily": 5} and "Lily wins!" in table.lines
    assert "Lily started on 2" in table.between("wins!", "Play again?")


def test_a_numbered_class_is_not_a_player():
    table = play(None, "We are Year 4, in three teams, and we want Shift Log")
    assert "Shift Log for 3 teams" in table.said
