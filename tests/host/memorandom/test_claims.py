"""MemoRandom with real cards, from the call to the score."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.host.views import GridReveal
from keeper.language.claims import CLAIM_PHRASES
from keeper.storage.history import past_games
from tests.support.memorandom import BEN_CALLS, CALL, CLAIMS, LOCKED, called_by, game, locked
from tests.support.table import After, mumbled, resume, totals

# Claims


def test_claims_go_from_the_caller_in_turn_and_are_all_locked_before_the_flip():
    table = game(*LOCKED)
    read_back = table.between("Ben calls", "Turn the grid over")
    order = ["Ben: blue on the top row.", "Cal: twos on the left column.", "Ana passes.", "Locked."]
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
    assert [line.split(",")[0] for line in table.lines if ". Deal " in line or "deal again" in line] == [
        "Ana",
        "Ben",
    ] * 2 + ["Ana"]
    assert [line for line in table.lines if "starts" in line][:2] == ["Ben starts.", "Ana starts."]
    assert table.said.count("The bottom is Ana's edge") == 1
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


@settings(max_examples=20)
@given(st.integers(0, len(LOCKED)), st.lists(ANYTHING, min_size=15, max_size=30))
def test_whatever_is_said_points_follow_locked_claims(start, replies):
    table = game(*LOCKED[:start], *replies, rounds=12)
    for round_ in table.game.rounds:
        assert not round_.points or len(round_.sheets) == 3
        assert list(round_.points.values()).count(-1) <= 1
        assert all(round_.sheets[seat] != ("pass",) for seat, points in round_.points.items() if points > 0)
