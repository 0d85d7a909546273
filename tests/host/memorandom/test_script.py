"""MemoRandom with real cards, from set-up to the call."""

import pytest

from keeper.problem import Problem
from tests.support.memorandom import BEN_CALLS, CALL, LOCKED, game
from tests.support.table import mumbled, play, totals, typed

# Setting up


def test_newcomers_are_taught_a_step_at_a_time():
    table = play(None, "memorandum for Ana, Ben and Cal", "yes", "done", "okay, done", "keeper, next")
    steps = ["Deal two each", "You want a set", "Try a Sneak", "Try a Shuffle", "Try a Swap", "call instead"]
    assert sorted(steps, key=table.said.index) == steps
    assert max(len(line.split()) for line in table.lines) < 25 and "loses one" not in table.said


def test_questions_are_answered_about_the_game_in_hand_even_in_a_pause():
    asked = ("keeper, pause", "whose turn is it?", "what can I do on my go?", "keeper, go on")
    table = game("keeper, swap", *asked, "keeper, how many swaps has Ben got left?", tracking=True)
    assert "Cal's turn. On your turn you do exactly one thing" in table.between("Paused.", "Going on.")
    assert table.lines[-1] == "Ben has 1 Swap left."
    assert "This is tier 3" in play("memorandom", "tier three", "what's a tier?", players="2").said


@pytest.mark.parametrize(
    ("answer", "grid", "from_hand"),
    [
        ("Flash", "two by two", "one"),
        ("tier two", "three by three", "one"),
        ("3", "three by three", "both"),
        ("reminiscence", "four by four", "one"),
        ("the hardest", "four by four", "both"),
    ],
)
def test_each_tier_has_its_grid_and_its_set(answer, grid, from_hand):
    table = play("memorandom", answer, "no", players="Ana,Ben")
    assert f"Ana, shuffle. Deal two each, and a {grid} grid, face down." in table.lines
    assert f"A set is a full line plus {from_hand} of your cards." in table.lines


def test_the_rulings_are_stated_even_to_a_table_that_knows_the_rules():
    said = game(tier=4).said
    assert "Sneaks, Shuffles and Swaps are limited to two" in said
    assert "The bottom is Ana's edge" in said


def test_a_tier_that_the_deck_cannot_cover_is_refused_with_one_that_it_can():
    table = play("memorandom", "five", "three", "no", players="8")
    assert "8 players need 32 cards at tier 5" in table.said
    assert "highest tier that fits is tier 3" in table.said
    assert table.game.setup.house["tier"] == 3


def test_thirteen_can_play_the_smallest_grid():
    table = play("memorandom", "thirteen", "no")
    assert "13 players: tier 1" in table.said


@pytest.mark.parametrize(("players", "why"), [("Ana", "at least two"), ("6", "Play with the wilds")])
def test_an_impossible_table_on_the_command_line_is_a_problem(players, why):
    with pytest.raises(Problem, match=why):
        game(players=players, tier=4, wilds=False)


@pytest.mark.parametrize(
    ("rule", "stated"),
    [
        ("no wild cards", "leaving out the three wilds"),
        ("hands face up", "Deal two each, face up"),
        ("fixed hands", "Keep your two cards in their places"),
        ("same way up", "Put every card back the same way up"),
        ("let's allow notes", "You may take notes"),
        ("scale with the grid", "limited to three"),
        ("track moves", "After each move, say keeper"),
        ("first to five points", "Round 1. "),
        ("seven rounds", "Round 1 of 7"),
        ("tier four", "four by four"),
    ],
)
def test_every_house_rule_can_be_had_by_voice(rule, stated):
    assert stated not in play("memorandom", "no", players="2").said
    assert stated in play("memorandom", rule, "no", players="2").said


def test_a_house_rule_that_leaves_too_few_cards_is_refused():
    table = play("memorandom", "four", "options", "no wilds", "done", "no", players="6")
    assert "the deck has 27, enough for 5" in table.said
    assert table.game.setup.house["wilds"]


def test_the_hardest_tier_without_wilds_comes_with_a_warning():
    assert "very hard" in game(tier=5, wilds=False).said
    assert "very hard" not in game(tier=5).said


# Turns and the call


def test_keeper_is_silent_through_table_talk_and_the_games_own_name():
    table = game("I'll swap this one", "MemoRandom is hard", "MemoRandom!", "blue on the top row", mumbled())
    assert table.lines[-1] == "Ben starts."


@pytest.mark.parametrize(
    "call", ["Keeper, memo random!", "keeper memorandum", "Keeper, I call", typed("memorandom")]
)
def test_the_call_is_heard_however_it_is_written(call):
    assert "Cal calls MemoRandom!" in game(call, "three").lines


@pytest.mark.parametrize("answer", ["nobody", "no one", "cancel"])
def test_a_call_that_nobody_made_changes_nothing(answer):
    table = game(CALL, answer)
    assert table.lines[-1] == "No call. Play on."
    assert not table.game.rounds[0].moves


def test_a_call_may_be_taken_back_only_before_the_first_claim():
    table = game(*BEN_CALLS, "keeper, undo", "yes", CALL, "one", "red on top", "keeper, undo", "keeper, undo")
    assert table.said.count("Take back the call") == 1
    assert table.lines[-1].startswith("Ben, your claim")


def test_tracking_names_each_turn_and_refuses_a_third_swap_without_penalty():
    swap, sneak = "keeper, swap", "keeper, sneak"
    table = game(swap, sneak, swap, "keeper, shuffle", swap, sneak, swap, players="Ana,Ben", tracking=True)
    assert table.lines[table.lines.index("Ben starts.") + 1 :] == [
        "That is Ben's first Swap.",
        "Ana's turn.",
        "Ben's turn.",
        "That is Ben's second and last Swap.",
        "Ana's turn.",
        "Ben's turn.",
        "Ben: There are no Swaps left for you this round. Sneak, Shuffle or call.",
        "Ana's turn.",
        "That is Ana's first Swap.",
        "Ben's turn.",
    ]


def test_undo_gives_back_the_turn_and_the_swap():
    table = game("keeper, swap", "keeper, undo", "keeper, undo", "keeper, swap", tracking=True)
    assert "Undone. Ben's turn. There is no move to undo. Ben's turn. That is Ben's first Swap." in table.said


def test_a_call_out_of_turn_is_refused_until_the_turn_is_put_right():
    table = game(CALL, "no", "three", "keeper, set the turn to player three", CALL, "yes", tracking=True)
    assert "Cal, a call has to wait for your own turn. No penalty. Ben's turn." in table.said
    assert "Cal calls MemoRandom!" in table.lines
    assert totals(table) == {"Ana": 0, "Ben": 0, "Cal": 0}


def test_keeper_never_repeats_which_cards_were_touched():
    table = game("keeper, sneak the top left corner", "keeper, repeat", "keeper, where are we", tracking=True)
    assert "corner" not in table.said
    assert table.game.rounds[0].moves[0].details == ()


def test_tracking_can_begin_in_the_middle_of_a_round():
    table = game("keeper, sneak", "yes", "three", "keeper, swap")
    assert table.lines[-2:] == ["That is Cal's first Swap.", "Ana's turn."]


def test_tracking_can_be_stopped_and_then_anyone_may_call():
    table = game("keeper, stop tracking", CALL, "one", tracking=True)
    assert "Ana calls MemoRandom!" in table.lines


def test_a_card_shown_by_accident_means_the_same_dealer_deals_again():
    table = game("keeper, redeal", "yes", *LOCKED, "yes", "no")
    assert "Round 1 of 1. Ana, deal again." in table.said
    assert [round_.void for round_ in table.game.rounds] == [True, False]
