from collections import Counter
from itertools import combinations, pairwise, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.games.facts import Moved
from keeper.games.memorandom import (
    BY_LABEL,
    TIERS,
    WILD,
    Rank,
    claims_of,
    full_deck,
    judge,
    lines_of,
    points_for,
)
from keeper.games.memorandom_house import House
from keeper.games.memorandom_play import Move, Play, deal
from keeper.problem import Problem

# The oracle knows only the printed table and the cards' labels.
PRINTED = {1: (2, 3), 2: (3, 4), 3: (3, 5), 4: (4, 5), 5: (4, 6)}
VALUES = (("blue", "red", "yellow"), ("circle", "square", "triangle"), ("1", "2", "3"))
WORD = dict(zip(Rank, (value for suit in VALUES for value in suit), strict=True))


def straight_lines(size):
    """Every choice of cells that lie on one straight line of neighbours."""
    cells = list(product(range(size), repeat=2))
    for chosen in combinations(cells, size):
        steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(chosen)}
        if len(steps) == 1 and max(map(abs, steps.pop())) == 1:
            yield tuple(row * size + column for row, column in chosen)


def oracle(tier, line, hand, word):
    """Try every part of the hand, and every value that each wild could declare."""
    size, set_size = PRINTED[tier]
    suit = next(n for n, values in enumerate(VALUES) if word in values)
    for held in combinations(hand, set_size - size):
        choices = [VALUES[suit] if card == "wild" else [card.split()[suit]] for card in (*line, *held)]
        if any(set(declared) == {word} for declared in product(*choices)):
            return True
    return False


def test_the_deck_is_twenty_seven_different_cards_and_three_wilds():
    counts = Counter(card.label for card in full_deck())
    assert counts == {" ".join(card): 1 for card in product(*VALUES)} | {"wild": 3}
    assert WILD not in full_deck(wilds=False)


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_lines_are_the_rows_the_columns_and_the_two_long_diagonals(size):
    assert sorted(line.places for line in lines_of(size)) == sorted(straight_lines(size))
    assert len({line.name for line in lines_of(size)}) == 2 * size + 2


@pytest.mark.parametrize("number", PRINTED)
def test_validity_agrees_with_a_brute_force_oracle(number):
    tier, chance, outcomes = TIERS[number], Random(number), Counter()
    for aim in claims_of(tier.size):
        # Fair deals hardly ever hold a set, so crowd one rank into one line and the hand.
        deck = sorted(full_deck(), key=lambda card: chance.random() - 0.8 * card.fits(aim.rank))
        line, hand, rest = deck[: tier.size], deck[tier.size : tier.size + 2], deck[tier.size + 2 :]
        grid = [line.pop() if place in aim.line.places else rest.pop(0) for place in range(tier.size**2)]
        for claim in claims_of(tier.size):
            cards = [grid[place] for place in claim.line.places]
            labels = [card.label for card in cards], [card.label for card in hand]
            valid = judge(tier, claim.rank, cards, hand).valid
            assert valid == oracle(number, *labels, WORD[claim.rank]), (claim, labels)
            outcomes[valid] += 1
    assert min(outcomes[True], outcomes[False]) > 40


def finding(tier, rank, line, hand):
    return judge(
        TIERS[tier], rank, *([BY_LABEL[card] for card in cards.split(", ")] for cards in (line, hand))
    )


def test_one_wild_serves_rival_claims_and_a_set_may_be_all_wilds():
    assert finding(1, Rank.RED, "wild, red square 1", "red circle 2, blue circle 3").valid
    assert finding(1, Rank.SQUARE, "wild, red square 1", "blue square 2, blue circle 1").valid
    assert all(finding(1, rank, "wild, wild", "wild, blue circle 1").valid for rank in Rank)


def test_a_finding_names_what_made_or_broke_the_set():
    reds = "red circle 1, wild, red square 3"
    assert "it has three red squares" in finding(2, Rank.ONE, reds, "wild, wild").reason
    assert (
        "neither card in the hand is red" in finding(2, Rank.RED, reds, "blue circle 1, blue circle 2").reason
    )
    assert "needs both hand cards" in finding(3, Rank.RED, reds, "red circle 2, blue circle 2").reason
    assert "adds two red circles" in finding(2, Rank.RED, reds, "wild, red circle 2").reason


def test_only_the_caller_pays_for_a_bad_claim():
    assert [points_for(valid, called) for valid in (True, False) for called in (True, False)] == [1, 1, -1, 0]


@pytest.mark.parametrize(
    ("tier", "wilds", "most"),
    [(1, True, 13), (2, True, 10), (5, True, 7), (1, False, 11), (3, False, 9), (4, False, 5)],
)
def test_a_table_must_fit_the_deck(tier, wilds, most):
    house = House(tier, wilds)
    house.check_table(most)
    with pytest.raises(Problem, match=f"enough for {most}"):
        house.check_table(most + 1)
    with pytest.raises(Problem, match="at least two"):
        house.check_table(1)


def test_house_rules_survive_saving_and_a_bad_tier_is_refused():
    house = House(4, wilds=False, scaled_limits=True)
    assert House.of(house.saved() | {"from a later version": 1}) == house
    with pytest.raises(Problem, match="no tier 9"):
        House.of({"tier": 9})


def dealt(*moves, house=House()):  # noqa: B008
    return Play(house, 3, 0, [deal(house, 3, 0, Random(1)), *moves])


def test_a_swap_trades_one_hand_card_for_one_grid_card():
    before, after = dealt(), dealt(Moved(Move.SWAP, 1, ("4", "2")))
    assert (after.grid[3], after.hands[1]) == (before.hands[1][1], [before.hands[1][0], before.grid[3]])


def test_a_shuffle_moves_each_card_on_to_the_next_place_named():
    before, after = dealt(), dealt(Moved(Move.SHUFFLE, 1, ("1", "5", "9")))
    assert [after.grid[n] for n in (4, 8, 0)] == [before.grid[n] for n in (0, 4, 8)]


@pytest.mark.parametrize(
    ("move", "places", "why"),
    [
        (Move.SNEAK, (1, 2, 3), "up to 2"),
        (Move.SNEAK, (), "up to 2"),
        (Move.SHUFFLE, (1,), "moves 2"),
        (Move.SHUFFLE, (1, 2, 3), "moves 2"),
        (Move.SHUFFLE, (4, 4), "different"),
        (Move.SNEAK, (10,), "1 to 9"),
        (Move.SWAP, (0, 1), "1 to 9"),
        (Move.SWAP, (1, 3), "one of your two"),
    ],
)
def test_a_move_beyond_its_limits_is_refused(move, places, why):
    assert why in dealt().fault(move, 1, places)


def test_limits_can_scale_with_the_grid():
    play = dealt(house=House(4, scaled_limits=True))
    assert play.fault(Move.SNEAK, 1, (1, 2, 3, 16)) is None
    assert play.swaps_left(1) == 4


@given(st.lists(st.tuples(st.sampled_from(Move), st.lists(st.integers(0, 10), max_size=3)), max_size=60))
def test_legal_play_never_makes_or_loses_a_card_nor_exceeds_the_swaps(tries):
    moves = []
    for move, places in tries:
        play = dealt(*moves)
        if move is not Move.DEAL and not play.fault(move, play.turn, places):
            moves.append(Moved(move, play.turn, tuple(map(str, places))))
    first, last = dealt(), dealt(*moves)
    assert Counter(sum(last.hands, last.grid)) == Counter(sum(first.hands, first.grid))
    assert all(last.swaps_left(seat) >= 0 for seat in range(3))
