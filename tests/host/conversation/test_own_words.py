"""Whole conversations with people who have read nothing."""

import pytest

from keeper.games.setup import GameName
from keeper.tables import understanding
from tests.support.command import TYPED, keeper, keeper_process
from tests.support.memorandom import BEN_CALLS, CLAIMS, game, locked
from tests.support.table import After, play, totals, typed

SCARF, BUCKET = "a striped scarf on the stairs", "a dented bucket by the door"
FOUR = {"players": "Ana,Ben,Cal,Dee", "dictating": (), "cards": "RR-01", "rounds": 1}


def solo(*replies, **choices):
    return play("recall", *replies, **{"players": "Ana", "cards": "RR-01", **choices})


def test_what_is_volunteered_is_not_asked():
    table = play(
        None,
        "Room for Recall, five of us, and Dad's reading the cards",
        "each for ourselves",
        "nobody",
        "no",
        "no",
    )
    setup = table.game.setup
    assert (setup.game, len(setup.seats), setup.human_reader, setup.coop) == (GameName.RECALL, 5, True, False)
    assert "How many" not in table.said and "Which game" not in table.said


def test_a_choice_made_out_of_turn_is_noted_and_the_question_stands():
    table = play(None, "yes", "there are three of us, all on one team", "the shelves one", "no", "no")
    assert (len(table.game.setup.seats), table.game.setup.coop) == (3, True)


@pytest.mark.parametrize("refusal", ["No thanks, we know this one", "no, we've played it twice"])
def test_a_number_in_a_refusal_does_not_wipe_the_set_up(refusal):
    assert "From the top" not in play(None, "shift", "solo", refusal).said


def test_an_option_can_be_asked_for_in_place_of_the_rules():
    assert play(None, "shift", "solo", "could we have five rounds", "no").game.setup.rounds == 5


def test_scores_come_in_any_order_and_one_can_wait():
    calls = ("come back to her", "Cal got four and I got three", "sorry, two", "Dee six", "one")
    table = play("recall", "we've all stopped writing, keeper", *calls, **FOUR)
    assert totals(table) == {"Ana": 1, "Ben": 2, "Cal": 4, "Dee": 6}
    assert [line[10:-1] for line in table.lines if line.startswith("Score for")] == [
        "Ana",
        "Ben",
        "Dee",
        "Dee",
        "Ana",
    ]


def test_the_answers_can_be_heard_again_while_marking():
    table = play("recall", "keeper, finished", "what was the second one", "read the answers again", **FOUR)
    assert table.said.split("Score for Ana?", 1)[1].count("dented bucket") == 2


@pytest.mark.parametrize(("consent", "points"), [("yes", 5), ("no", 2)])
def test_a_score_change_that_was_only_guessed_is_confirmed(consent, points):
    change = "keeper, you've put Ben down wrong, he really had five"
    table = play("recall", "keeper, finished", "we all got two", change, consent, **FOUR)
    assert "Change Ben from 2 to 5, for round 1?" in table.lines and totals(table)["Ben"] == points


def test_a_sheet_is_dictated_among_chatter_and_mended_as_with_a_scribe():
    table = solo(
        "um, a scarf on the, on the stairs", "Dan, pass me the red wine on the side",
        "a dented bucket by the floor", "oh, and the scarf was striped", "what have I got so far",
        "that's me done", "door, not floor", "you've got it",
    )  # fmt: skip
    assert table.game.rounds[0].sheets[0] == (SCARF, BUCKET)
    assert "So far: 1, a striped scarf on the stairs. 2, a dented bucket by the floor." in table.said


@pytest.mark.parametrize(("then", "kept"), [([SCARF], 1), ([], 0)])
def test_an_answer_that_was_taken_for_talk_is_mentioned_at_the_read_back(then, kept):
    table = solo("somebody had left a striped scarf on the stairs, Joan", "keeper, finished", *then, "yes")
    assert "I took this for talk" in table.said and len(table.game.rounds[0].sheets[0]) == kept


def test_the_last_answer_and_the_end_can_come_in_one_breath():
    assert totals(solo(f"{SCARF}, that's all I can remember", "yes")) == {"Ana": 1}


def test_hang_on_neither_locks_nor_ends_anything():
    assert not solo("keeper, finished", "hang on").game.rounds[0].sheets
    table = solo("keeper, stop scoring", "yes", "hang on", "yes")
    assert "On we go, unscored." in table.lines and not table.game.ended


def test_hang_on_holds_a_confirmation_open():
    assert solo("keeper, void", "hang on", "what do you think, Joan, shall we", "yes").game.rounds[0].void


def test_hang_on_holds_an_offer_open():
    table = solo(After("explain the rules", "hang on"), After("Take your time", "yes please", 20))
    assert "You'll hear six lines" in table.said


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("keeper, what's the weather like tomorrow", "I can't do that."),
        ("keeper, flibbertigibbet", "I didn't follow that."),
        ("keeper, Ben will use his phone", "Phones are off."),
        ("keeper, choose a deck", "I have only my own cards."),
    ],
)
def test_keeper_says_truthfully_what_it_did_not_do(said, answer):
    table = play("recall", said, **FOUR)
    assert answer in table.said.split("say keeper, finished.", 1)[1]


def test_a_reply_that_is_not_followed_never_just_gets_the_question_again():
    table = play(None, "yes", "recall", typed("banana"), "keeper, repeat")
    assert table.lines[-3:] == [
        "I didn't follow that.",
        "Tell me your names, or how many you are.",
        "Who's playing?",
    ]


def test_only_the_remark_after_keepers_own_may_leave_its_name_out():
    assert play("recall", "we're all done", **FOUR).game.rounds[0].pens_down
    assert not play("recall", "is there any cake left", "we're all done", **FOUR).game.rounds[0].pens_down


def test_a_call_may_name_its_caller_and_a_claim_may_copy_another():
    assert "Cal calls MemoRandom!" in game("keeper, Cal's calling MemoRandom").lines
    table = game(*BEN_CALLS, "blue on top", "same as Ben", "pass", "yes")
    assert locked(table)["Cal"] == "blue on the top row"


def test_typed_play_needs_no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("KEEPER_MODELS", str(tmp_path))
    typing = f"we know it thanks\n{SCARF}\nmind your tea on the table Doris\nthat's me done\nspot on\n"
    done = keeper_process("play", "recall", *TYPED, "--players", "Ana", "--cards", "RR-01", typing=typing)
    assert "I heard:\n1, a striped scarf on the stairs.\nIs that" in done.stdout
    assert "Ana, 1 out of 6" in done.stdout and not (tmp_path / understanding.ENCODER_MODEL).exists()


@pytest.mark.parametrize(
    "remark", ["don't take the scarf off", "the scarf one is fine", "number one is right", "I'm not done yet"]
)
def test_asking_for_the_sheet_to_stay_neither_changes_nor_locks_it(remark):
    table = solo(SCARF, "keeper finished", remark, BUCKET, "yes")
    assert totals(table) == {"Ana": 2}


def test_only_the_entry_that_is_called_wrong_is_asked_for():
    remark = "the scarf is right, it's the basket one that's wrong"
    table = solo(SCARF, "a dented basket by the door", "keeper finished", remark, BUCKET, "yes")
    assert "Number 2?" in table.said and totals(table) == {"Ana": 2}


def test_an_entry_that_was_taken_off_can_be_put_back_later():
    table = solo(SCARF, "cross out the scarf", BUCKET, "keeper finished", "oh, put the scarf back", "yes")
    assert totals(table) == {"Ana": 2}


def test_not_finished_is_not_finished():
    table = play("recall", "keeper, we aren't done yet", **FOUR)
    assert "Take your time." in table.said and "Score for" not in table.said


@pytest.mark.parametrize(
    "remark", ["Ben got two fewer than Cal", "Cal won by two", "Jo got four, Max got five"]
)
def test_what_gives_no_certain_score_gives_none(remark):
    table = play("recall", "keeper finished", remark, typed("give Ana 3 points"), **FOUR)
    assert table.game.rounds[0].points == {0: 3}


def test_a_score_is_changed_for_the_player_who_was_named():
    calls = ("keeper finished", "3", "4", "5", "6", "keeper next", "keeper finished", "Ben got one")
    table = play(
        "recall", *calls, "keeper, change Ana's score", "2", **FOUR | {"cards": "RR-01,RR-02", "rounds": 2}
    )
    assert "Ana has 3 for round 1" in table.said and table.game.rounds[0].points[0] == 2


def test_typed_names_after_a_head_count_are_kept_and_say_who_speaks():
    ways = "Carla is going to say hers, and the rest of us will write"
    table = play(None, typed("Shift Log for three of us: Ana, Ben and Carla"), "competing", ways, "no")
    seats = [(seat.name, seat.way.value) for seat in table.game.setup.seats]
    assert seats == [("Ana", "paper"), ("Ben", "paper"), ("Carla", "voice")]


def test_a_move_is_told_as_it_was_made_and_may_be_corrected():
    table = game("keeper, I've just shuffled", "keeper, swap, oops, I mean sneak", tracking=True)
    assert [each.move for each in table.game.rounds[0].moves][-2:] == ["shuffle", "sneak"]


def test_the_caller_may_be_named_in_place_of_a_plain_no():
    said = game("keeper MemoRandom", "no, that was Cal", tracking=True).said
    assert "Cal, a call has to wait" in said and "Who called" not in said


def test_a_call_overtakes_the_offer_to_track_moves():
    assert "Cal calls MemoRandom!" in game("keeper swap", "keeper MemoRandom, this is Cal").lines


def test_a_claim_is_mended_by_the_words_that_object_to_it():
    table = game(*BEN_CALLS, *CLAIMS, "no, Cal said the bottom row", "yes")
    assert locked(table)["Cal"] == "twos on the bottom row"


def test_a_call_typed_ahead_is_not_taken_for_the_tier_of_that_name():
    options = ("--players", "Ana,Ben", "--tier", "2", "--rounds", "1")
    said = keeper("play", "memorandom", *TYPED, *options, typing="keeper, MemoRandom\nplayer 2\n").stdout
    assert "Ben calls MemoRandom!" in said and "tier 5" not in said


def test_a_tier_asked_for_in_place_of_the_rules_is_told_back():
    assert "Tier 3." in game(After("explain the rules", "tier three please")).said
