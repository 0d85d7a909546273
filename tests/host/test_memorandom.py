"""MemoRandom with real cards, as conversations."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.host.views import GridReveal
from keeper.language.claims import CLAIM_PHRASES
from keeper.problem import Problem
from keeper.storage.history import past_games
from tests.support.table import After, mumbled, play, resume, totals, typed

CALL = "keeper, MemoRandom"
BEN_CALLS = (CALL, "player two")
CLAIMS = ("blue along the top", "twos down the left", "pass")  # Ben, Cal and Ana
LOCKED = (*BEN_CALLS, *CLAIMS, "yes")


def game(*replies, players="Ana,Ben,Cal", rounds=1, **house):
    return play("memorandom", *replies, players=players, rounds=rounds, house={"tier": 2, **house})


def called_by(player, verdict):
    """A round for two, in which the other player passes."""
    return CALL, player, "red on the top row", "pass", "yes", verdict


def locked(table):
    return {
        table.game.setup.seats[seat].name: claim for seat, (claim,) in table.game.rounds[-1].sheets.items()
    }


# Setting up


def test_newcomers_set_up_with_five_short_answers_and_hear_the_rules():
    table = play(None, "yes", "memorandum", "there are four of us", "not sure", "no", "yes")
    assert "4 players, tier 2, ReMix, 5 rounds" in table.said
    rules = table.between("explain the rules?", "Round 1 of 5")
    for fact in ("wild counts as anything", "Sneak", "Shuffle", "two Swaps", "caller who is wrong loses one"):
        assert fact in rules
    assert "number yourselves" in table.said
    assert table.lines[-1] == "Player 2 starts."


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
    assert "up to two cards, and you each have two Swaps" in said
    assert "nearest Ana is the bottom" in said
    assert "Ben is player 2" in said


def test_a_tier_that_the_deck_cannot_cover_is_refused_with_one_that_it_can():
    table = play("memorandom", "five", "three", "no", players="8")
    assert "8 players need 32 cards at tier 5" in table.said
    assert "highest tier that fits is tier 3" in table.said
    assert table.game.setup.house["tier"] == 3


def test_thirteen_can_play_the_smallest_grid():
    table = play("memorandom", "fourteen", "thirteen", "okay", "no", "no")
    assert "13 players, tier 1" in table.said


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
        ("scale with the grid", "up to three cards, and you each have three Swaps"),
        ("track moves", "After each move, say keeper"),
        ("first to five points", "Round 1. "),
        ("seven rounds", "Round 1 of 7"),
        ("tier four", "four by four"),
    ],
)
def test_every_house_rule_can_be_had_by_voice(rule, stated):
    assert stated not in play("memorandom", "two", "yes", players="2").said
    assert stated in play("memorandom", "two", "options", rule, "done", "yes", players="2").said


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


@pytest.mark.parametrize("answer", ["nobody", "no one", "keeper, undo"])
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
    table = game("keeper, whose turn is it", "yes", "three", "keeper, swap")
    assert table.lines[-2:] == ["That is Cal's first Swap.", "Ana's turn."]


def test_a_card_shown_by_accident_means_the_same_dealer_deals_again():
    table = game("keeper, redeal", "yes", *LOCKED, "yes", "no")
    assert "Round 1 of 1. Ana, gather all the cards and shuffle." in table.said
    assert [round_.void for round_ in table.game.rounds] == [True, False]


# Claims


def test_claims_go_from_the_caller_in_turn_and_are_all_locked_before_the_flip():
    table = game(*LOCKED)
    read_back = table.between("Ben calls", "Turn the grid over")
    order = ["Ben: blue on the top row.", "Cal: twos on the left column.", "Ana passes.", "claims are locked"]
    assert sorted(order, key=read_back.index) == order
    assert locked(table) == {"Ben": "blue on the top row", "Cal": "twos on the left column", "Ana": "pass"}
    assert any(isinstance(view, GridReveal) and view.touched == (1, 4, 7) for view in table.views)


def test_an_unclear_claim_is_asked_for_piece_by_piece():
    table = game(*BEN_CALLS, "red triangles", "triangles", "the diagonal", "top right")
    assert "Is it red or triangles? Which line: a row, a column or a diagonal? There are two" in table.said
    assert "Ben: triangles on the diagonal from top right to bottom left." in table.lines


def test_a_failure_to_hear_is_asked_again_and_chatter_is_no_claim():
    table = game(
        *BEN_CALLS, mumbled("red on top"), "who left the red wine beside our front door", "ones on top"
    )
    assert "Say that again?" in table.lines
    assert table.game.rounds[0].drafts == {1: ("ones on the top row",)}


@pytest.mark.parametrize(
    "mending", [("no, I said yellow",), ("no", "yellow on top"), ("keeper, undo", "yellow, top row")]
)
def test_an_objection_to_a_read_back_mends_that_claim_and_not_the_next(mending):
    table = game(*BEN_CALLS, CLAIMS[0], *mending, *CLAIMS[1:], "yes")
    assert locked(table) == {"Ben": "yellow on the top row", "Cal": "twos on the left column", "Ana": "pass"}


def test_any_claim_can_be_heard_again_and_mended_before_the_lock():
    table = game(*BEN_CALLS, *CLAIMS, "keeper, repeat", "no", "three", "threes down the left", "yes")
    assert "I have: Ben: blue on the top row. Cal: twos on the left column. Ana passes." in table.said
    assert locked(table)["Cal"] == "threes on the left column"


def test_a_caller_who_passes_is_warned_and_then_loses_the_point():
    table = game(*BEN_CALLS, "pass", "no", "I pass", "yes", "no, nothing", "pass", "yes")
    assert table.said.count("loses a point. Pass anyway?") == 2
    assert totals(table) == {"Ana": 0, "Ben": -1, "Cal": 0}


def test_a_claim_cannot_change_after_the_flip():
    table = game(*LOCKED, "keeper, you misheard", "red on the bottom row", "keeper, undo", "no", "no")
    assert "so they stand" in table.said
    assert locked(table)["Ben"] == "blue on the top row"


# The flip and the score


@pytest.mark.parametrize(
    ("verdicts", "points"),
    [(("yes", "yes"), (1, 1)), (("no", "it's good"), (-1, 1)), (("good", "no good"), (1, 0))],
)
def test_a_good_claim_wins_a_point_and_only_the_caller_can_lose_one(verdicts, points):
    assert totals(game(*LOCKED, *verdicts)) == {"Ana": 0, "Ben": points[0], "Cal": points[1]}


def test_a_verdict_given_by_mistake_can_be_undone():
    assert totals(game(*LOCKED, "no", "keeper, undo", "yes", "no")) == {"Ana": 0, "Ben": 1, "Cal": 0}


def test_keeper_decides_from_cards_that_are_read_out_and_says_why():
    line, hand = ("two blue circles", "wild, one blue square"), "a red circle and three blue triangles"
    table = game(*LOCKED, "not sure", *line, "yes", hand, "yes")
    assert "The line is all blue, counting wilds, and the hand adds three blue triangles." in table.lines
    assert totals(table)["Ben"] == 1


def test_a_broken_line_is_settled_without_the_hand():
    table = game(*LOCKED, "keeper, check", "wild, two red circles, one blue square", "yes")
    assert "it has two red circles. Ben called, so loses a point. Cal claimed" in table.said


def test_the_harder_sets_need_both_hand_cards():
    cards = ("wild, wild, one blue square", "yes", "two blue circles, two red circles", "yes")
    assert [totals(game(*LOCKED, "check", *cards, tier=tier))["Ben"] for tier in (2, 3)] == [1, -1]


@pytest.mark.parametrize(
    ("misread", "why"),
    [
        (("two red circles, two red circles",), "the deck has only one"),
        (("wild, wild, wild, one red square",), "I need three"),
        (("blue squares",), "needs its number"),
        (("wild, wild, two red circles", "no"), "I heard a wild, a wild and two red circles"),
    ],
)
def test_misread_cards_are_taken_again_and_cost_nothing(misread, why):
    table = game(
        *LOCKED, "check", *misread, "two wilds, one blue square", "yes", "wild, one red square", "yes"
    )
    assert why in table.said
    assert totals(table)["Ben"] == 1


def test_the_table_may_give_up_reading_and_decide_for_itself():
    assert totals(game(*LOCKED, "check", "wild", "cancel", "yes"))["Ben"] == 1


def test_a_disputed_verdict_is_checked_against_the_cards_and_explained_again():
    cards = ("wild, wild, two red circles", "yes", "two blue circles, one red square", "yes")
    why = (After("A point for Cal", "keeper, why"), "three")
    table = game(*LOCKED, "yes", "no", After("To query", "keeper, check"), "three", *cards, *why)
    assert totals(table)["Cal"] == 1
    assert table.said.count("The line is all twos") == 2


def test_nothing_is_checked_while_the_grid_is_face_down():
    assert "once the grid is turned over" in game("keeper, check").said


def test_five_rounds_pass_the_deal_to_the_right_and_ties_share_the_win():
    rounds = [("one", "yes"), ("two", "yes"), ("one", "no"), ("one", "yes"), ("two", "yes")]
    replies = [reply for caller, verdict in rounds for reply in called_by(caller, verdict)]
    table = game(*replies, "keeper, change a score", "two", "zero", players="Ana,Ben", rounds=None)
    assert [line.split(",")[0] for line in table.lines if "Deal two" in line] == ["Ana", "Ben"] * 2 + ["Ana"]
    assert [line for line in table.lines if "starts" in line][:2] == ["Ben starts.", "Ana starts."]
    assert table.said.count("nearest Ana is the bottom") == 1
    assert "Ben wins!" in table.lines and "Ana and Ben share the win!" in table.lines


def test_first_to_five_points_takes_as_many_rounds_as_it_needs():
    replies = [*called_by("one", "no"), *called_by("one", "yes") * 6]
    table = game(*replies, players="Ana,Ben", rounds=None, five_points=True)
    assert "Ana, minus 1" in table.said
    assert (len(table.game.rounds), totals(table)["Ana"], table.game.ended) == (7, 5, True)


# Breaks


WHOLE_ROUND = ("keeper, swap", CALL, "yes", "blue on top", "twos on the left", "pass", "yes", "no", "yes")


@pytest.mark.parametrize("heard", [n for n in range(len(WHOLE_ROUND)) if WHOLE_ROUND[n - 1] != CALL])
def test_a_round_broken_off_anywhere_resumes_with_its_turn_claims_and_points(heard):
    game(*WHOLE_ROUND[:heard], tracking=True)
    table = resume(*WHOLE_ROUND[heard:], "no")
    assert locked(table) == {"Cal": "blue on the top row", "Ana": "twos on the left column", "Ben": "pass"}
    (saved,) = past_games()
    assert saved.game.ended and saved.game.totals() == {0: 1, 1: 0, 2: -1}


ANYTHING = st.sampled_from(
    [
        *(
            f"keeper {command}"
            for command in ("undo", "skip", "swap", "check", "why", "repeat", "set the turn")
        ),
        *(CALL, "yes", "yes", "no", "one", "two", "pass", "check", "cancel", "wild", "no, I said red"),
        *("two red circles, wild, wild", "keeper redeal", "the diagonal", mumbled(), *CLAIM_PHRASES[:3]),
    ]
)


@settings(max_examples=40)
@given(st.integers(0, len(LOCKED)), st.lists(ANYTHING, min_size=15, max_size=30))
def test_whatever_is_said_points_follow_locked_claims(start, replies):
    table = game(*LOCKED[:start], *replies, rounds=12)
    for round_ in table.game.rounds:
        assert not round_.points or len(round_.sheets) == 3
        assert list(round_.points.values()).count(-1) <= 1
        assert all(round_.sheets[seat] != ("pass",) for seat, points in round_.points.items() if points > 0)
