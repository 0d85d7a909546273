"""MemoRandom with no cards: keeper deals to phones."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.games.memorandom import WILD, claims_of
from keeper.games.memorandom_house import House
from keeper.games.memorandom_play import Move, Play
from keeper.games.setup import GameName
from keeper.host.phones import CardSeat
from keeper.host.setup.choices import SetupChoices
from keeper.host.table import InputEnded, PhoneNews, Said
from keeper.host.views import GridReveal
from keeper.storage.history import past_games
from tests.support.table import After, FakePhones, ScriptedTable, Taps, evening_at, play, resume, totals

NAMES = ("Ana", "Ben", "Cal")
CALL = "keeper MemoRandom"
ANY_CARD = re.compile(r"(blue|red|yellow) (circle|square|triangle)|'wild'|a wild")


def tap(name, phrase):
    return Said(phrase, guest=f"id-{name}")


def game(*replies, phones=None, seed=1, **house):
    phones = phones or FakePhones(*NAMES)
    house = {"tier": 2, "keeper_deals": True, **house}
    players = ",".join(NAMES)
    return play(
        "memorandom", "no", *replies, players=players, phones=phones, rounds=1, seed=seed, house=house
    )


def cards(table, moves=None):
    """The truth, after this many of the round's moves."""
    return Play(House.of(table.game.setup.house), 3, 0, table.game.rounds[-1].moves[:moves])


def seat(table, name):
    return table.phones.handed[f"id-{name}"][-1]


def labels(some):
    return tuple(card.label for card in some)


def face_up(view):
    return {n: card for n, card in enumerate(sum(view.rows, ()), 1) if card}


def goes(phones, name, present=False):
    def step():
        phones.people[name] = replace(phones.people[name], present=present)
        return PhoneNews(f"id-{name}")

    return step


def test_a_table_of_phones_is_offered_a_deal():
    table = play(
        "memorandom", "two", "on our phones", "no", players="Ana,Ben", phones=FakePhones("Ana", "Ben")
    )
    assert "your cards are on your phone" in table.said
    assert len(seat(table, "Ana").hand) == 2


def test_a_table_with_too_few_phones_needs_the_cards_and_may_still_tap_a_call_and_a_claim():
    replies = (
        "keeper ready",
        "two",
        "no",
        tap("Ana", CALL),
        tap("Ana", "red on the top row"),
        "pass",
        "yes",
        "yes",
    )
    table = play("memorandom", *replies, players="Ana,Ben", phones=FakePhones("Ana"))
    assert "with real cards" in table.said
    assert totals(table) == {"Ana": 1, "Ben": 0}


def test_each_player_sees_their_own_hand_and_only_one_has_the_moves():
    table = game()
    assert [seat(table, name).hand for name in NAMES] == [labels(hand) for hand in cards(table).hands]
    assert [len(seat(table, name).moves) for name in NAMES] == [0, 4, 0]


def test_the_seed_fixes_the_deal_and_no_wilds_leaves_them_out():
    assert cards(game(seed=5)).grid == cards(game(seed=5)).grid != cards(game(seed=6)).grid
    for seed in range(3):
        dealt = cards(game(seed=seed, tier=4, wilds=False))
        assert WILD not in sum(dealt.hands, dealt.grid)


def test_a_sneak_is_public_but_its_cards_are_private_and_go_when_put_back():
    table = game(tap("Ben", "sneak 1 5"), tap("Cal", "done"))
    grid = cards(table).grid
    assert "Ben sneaks a look at cards 1 and 5." in table.lines
    assert face_up(seat(table, "Ben")) == {1: grid[0].label, 5: grid[4].label}
    assert not face_up(seat(table, "Cal"))
    table = game(tap("Ben", "sneak 1 5"), tap("Ben", "done"))
    assert not face_up(seat(table, "Ben"))
    assert seat(table, "Cal").title == "Your turn"


def test_a_swapped_card_is_first_seen_when_the_turn_is_over():
    table = game(tap("Ben", "swap 4 hand 2"))
    taken = cards(table, 1).grid[3].label
    shown = [
        view for view in table.phones.handed["id-Ben"] if isinstance(view, CardSeat) and taken in view.hand
    ]
    assert [view.title for view in shown] == ["Cal's turn"]
    assert "Ben swaps a card for card 4." in table.lines


def test_fixed_hands_tell_onlookers_which_card_went():
    assert (
        "swaps their second card for card 4" in game("keeper, swap hand two for four", fixed_hands=True).said
    )


def test_face_up_hands_are_on_every_phone():
    table = game(face_up=True)
    assert cards(table).hands[1][0].spoken in " ".join(seat(table, "Ana").lines)


def test_a_longer_shuffle_says_where_each_card_went():
    assert (
        "Ben shuffles 1 to 5, 5 to 9 and 9 to 1."
        in game(tap("Ben", "shuffle 1 5 9"), scaled_limits=True).lines
    )


@pytest.mark.parametrize(
    ("name", "phrase", "why"),
    [
        ("Ben", "sneak 1 2 3", "up to 2"),
        ("Ben", "shuffle 3", "moves 2"),
        ("Ben", "swap 12 hand 1", "1 to 9"),
        ("Ben", "keeper undo", "stands"),
        ("Cal", "sneak 1", "Ben's turn"),
        ("Cal", CALL, "Ben's turn"),
        ("Cal", "keeper skip", "Ben's turn"),
        ("Cal", "keeper set the turn to 3", "stands"),
    ],
)
def test_a_move_against_the_rules_is_refused_on_the_phone_that_sent_it(name, phrase, why):
    table = game(tap(name, phrase))
    assert why in seat(table, name).lines[0]
    assert cards(table).last_move is None
    assert seat(table, "Ben").moves


def test_the_third_swap_is_neither_offered_nor_taken():
    others = (tap("Cal", "shuffle 1 2"), tap("Ana", "shuffle 1 2"))
    table = game(*(tap("Ben", "swap 1 hand 1"), *others) * 2, tap("Ben", "swap 1 hand 1"))
    assert "no Swaps left" in seat(table, "Ben").lines[0]
    assert [button.label for button in seat(table, "Ben").moves] == ["Sneak", "Shuffle", "Call MemoRandom!"]


def test_keeper_judges_every_claim_from_the_cards_where_they_ended_up():
    moves = (tap("Ben", "swap 1 hand 1"), tap("Cal", "shuffle 2 3"))
    truth = cards(game(*moves, tier=1))
    good, bad = (
        [c for c in claims_of(2) if truth.finding(n, c).valid is valid]
        for n, valid in ((1, True), (0, False))
    )
    claims = (tap("Ana", str(bad[0])), tap("Ben", str(good[0])), tap("Cal", "pass"))
    table = game(*moves, tap("Ana", CALL), *claims, tier=1)
    assert totals(table) == {"Ana": -1, "Ben": 1, "Cal": 0}
    assert truth.finding(1, good[0]).reason in table.lines
    reveal = [view for view in table.views if isinstance(view, GridReveal)][-1]
    assert sum(reveal.rows, ()) == labels(truth.grid)
    assert [sheet.points for sheet in reveal.sheets] == [-1, 1, 0]


def test_a_phone_claims_only_for_its_owner_and_a_spoken_claim_is_confirmed():
    claims = (tap("Cal", "red on the top row"), "blue on top", tap("Cal", "pass"), tap("Ana", "pass"))
    table = game(tap("Ben", CALL), *claims)
    assert table.game.rounds[0].drafts[1] == ("blue on the top row",)
    assert "Did I get every claim right?" in table.lines


def test_a_phone_that_has_gone_blocks_neither_a_look_nor_a_turn_nor_the_claims():
    phones = FakePhones(*NAMES)
    turns = (tap("Ben", "sneak 1"), goes(phones, "Ben"), tap("Cal", "shuffle 1 2"), tap("Ana", "shuffle 1 2"))
    claims = (
        tap("Cal", "red on the top row"),
        goes(phones, "Ana"),
        tap("Cal", "keeper skip"),
        "keeper, skip",
    )
    table = game(*turns, Taps("Skip Ben", "Ana"), tap("Cal", CALL), *claims, "yes", phones=phones)
    assert "Ben's phone is out of touch. Wake it, or say keeper, skip. Ben misses a turn." in table.said
    assert "Ana, your claim, or pass? Ana's phone is out of touch." in table.said
    assert table.game.ended


def test_two_guests_who_both_skip_a_player_skip_only_that_one():
    phones = FakePhones(*NAMES)
    table = game(
        goes(phones, "Ben"), Taps("Skip Ben", "Ana"), Taps("Skip Ben", "Cal", late=True), phones=phones
    )
    assert table.said.count("misses a turn") == 1 and seat(table, "Cal").title == "Your turn"


def test_only_the_caller_takes_back_a_call():
    table = game(tap("Ben", CALL), tap("Ben", "no"), tap("Cal", "yes"))
    assert cards(table).caller == 1 and table.phones.notes == {"id-Cal": "That is for Ben to answer."}
    assert cards(game(tap("Ben", CALL), tap("Ben", "no"), Taps("Yes", "Ben"))).caller is None


def test_a_tapped_claim_can_be_changed_until_the_lock():
    red, twos = "red on the top row", "twos on the left column"
    claims = (tap("Ben", red), tap("Ben", "pass"), tap("Cal", red), tap("Cal", "pass"), tap("Ana", red))
    table = game(tap("Ben", CALL), *claims, After("claims lock", tap("Ben", twos)))
    assert table.game.rounds[0].sheets == {1: (twos,), 2: ("pass",), 0: (red,)}


def test_hands_are_on_the_shared_screen_only_once_they_are_face_up():
    hands = [tuple(hand.cards for hand in game(face_up=up).views[-1].hands) for up in (False, True)]
    assert hands == [(), tuple(map(labels, cards(game()).hands))]


def test_a_resumed_round_has_the_same_cards_and_an_unfinished_look():
    before = game(tap("Ben", "swap 2 hand 1"), tap("Cal", "sneak 2"))
    after = resume(phones=FakePhones(*NAMES))
    assert [seat(after, name) for name in NAMES] == [seat(before, name) for name in NAMES]
    assert face_up(seat(after, "Cal"))


def test_a_game_resumed_without_phones_goes_on_with_real_cards():
    game(tap("Ben", "shuffle 1 2"))
    table = resume()
    assert "go on with real cards" in table.said
    assert "Deal two each" in table.said


@pytest.mark.parametrize(
    "damage", [('["2","1"]', '["20","1"]'), ('"swap"', '"swop"'), (" circle ", " cycle ")]
)
def test_a_round_whose_saved_moves_are_damaged_is_dealt_again(damage):
    game(tap("Ben", "swap 2 hand 1"))
    (saved,) = past_games()
    saved.path.write_text(saved.path.read_text().replace(*damage))
    table = resume(phones=FakePhones(*NAMES))
    assert "moves of this round are damaged" in table.said
    assert seat(table, "Ben").title == "Your turn"


PHRASES = st.sampled_from(
    ["sneak 1 2", "sneak 9", "shuffle 1 9", "swap 1 hand 1", "swap 2 hand 2", "done", "done", "keeper repeat",
     "keeper why", "keeper check", "keeper undo", "keeper help", "keeper skip", ""]
)  # fmt: skip


@settings(max_examples=15)
@given(st.lists(st.tuples(st.sampled_from([*NAMES, "Stranger"]), PHRASES), min_size=25, max_size=40))
def test_before_the_flip_no_card_reaches_the_table_or_the_wrong_phone(taps):
    phones, shown = FakePhones(*NAMES), []
    table = ScriptedTable(["no", *(tap(*each) for each in taps)], phones)
    choices = SetupChoices(1, GameName.MEMORANDOM, NAMES, house={"tier": 2, "keeper_deals": True})
    evening = evening_at(table, choices)

    def hand(guest, view):
        if isinstance(view, CardSeat):
            shown.append((guest, view, len(evening.session.game.rounds[0].moves)))

    phones.hand = hand
    with pytest.raises(InputEnded):
        evening.host()
    table.game = evening.session.game
    assert shown
    assert not ANY_CARD.search(f"{table.said} {table.views}")
    for guest, view, moves in shown:
        truth, own = cards(table, moves), NAMES.index(guest.removeprefix("id-"))
        last = truth.last_move
        looking = last.details if last and (last.move, last.seat) == (Move.SNEAK, own) else ()
        assert view.hand == labels(truth.hands[own])
        assert face_up(view) == {int(n): truth.grid[int(n) - 1].label for n in looking}
        assert not ANY_CARD.search(repr(replace(view, hand=(), rows=())))
