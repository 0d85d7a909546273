"""What keeper tells a MemoRandom table: the rules, our rulings, and what to lay out for each round."""

from keeper.games.memorandom import ORDINALS, Tier, full_deck
from keeper.games.memorandom_house import House
from keeper.games.setup import Setup
from keeper.host.memorandom.board import Board
from keeper.host.rounds.rule_book import Terms
from keeper.host.views import Notice, View
from keeper.language.numbers import number_word
from keeper.prose import counted

HOW_TO_CALL = "To call, say keeper, MemoRandom."
_IN_THE_LESSON = ("sets", "limits", "calling")


def summary(setup: Setup) -> list[str]:
    house = House.of(setup.house)
    length = "first to five points" if house.five_points else counted(setup.rounds, "round")
    dealing = (
        ["with real cards"] if any(seat.guest for seat in setup.seats) and not house.keeper_deals else []
    )
    return [f"tier {house.tier}", *dealing, *departures(house), length]


def departures(house: House) -> list[str]:
    applies = {
        "no wilds": not house.wilds,
        "hands face up": house.face_up,
        "fixed hands": house.fixed_hands,
        "cards the same way up": house.orientation,
        "notes allowed": house.notes,
        "limits that scale with the grid": house.scaled_limits,
        "tracking moves": house.tracking and not house.keeper_deals,
        "dealt on phones": house.keeper_deals,
    }
    return [rule for rule, chosen in applies.items() if chosen]


def rules(house: House) -> tuple[str, ...]:
    return (
        "You want a set that shares a colour, a shape or a number.",
        what_makes_a_set(house),
        "On your turn, Sneak a look at grid cards, Shuffle them, or Swap for one.",
        "Or call MemoRandom, and everyone claims a set.",
        "A good claim wins a point, and a wrong caller loses one.",
        *_house_rules(house),
        "Ask me about any of that.",
    )


def terms(setup: Setup) -> Terms:
    house = House.of(setup.house)
    return {
        **house.saved(),
        "limit": number_word(house.limit),
        "shuffled": "two" if house.limit == 2 else f"two to {number_word(house.limit)}",
        "set_size": number_word(house.level.set_size),
        "from_hand": _from_hand(house.level),
        "grid": grid(house.level),
        "deck": len(full_deck(house.wilds)),
        "and_wilds": "; and three wilds" * house.wilds,
        "bottom": _bottom(setup),
    }


def what_makes_a_set(house: House) -> str:
    return f"A set is a full line plus {_from_hand(house.level)}."


def grid(tier: Tier) -> str:
    return f"a {number_word(tier.size)} by {number_word(tier.size)} grid"


def _from_hand(tier: Tier) -> str:
    return "one of your cards" if tier.from_hand == 1 else "both of your cards"


def _house_rules(house: House) -> list[str]:
    rules = ["You may take notes."] if house.notes else []
    if house.keeper_deals:
        return rules
    if house.fixed_hands:
        rules.append("Keep your two cards in their places, even after a Swap.")
    if house.orientation:
        rules.append("Put every card back the same way up.")
    return rules


def laying_out(board: Board) -> tuple[str, ...]:
    house, instruction = board.house, board.talk.instruction
    if house.keeper_deals:
        return (f"{board.heading}. I've dealt{instruction(': your cards are on your phone')}.",)
    shuffle = "shuffle" if house.wilds else "shuffle, leaving out the three wilds"
    hands = "two each, face up" if house.face_up else "two each"
    full = f"{shuffle}. Deal {hands}, and {grid(house.level)}, face down."
    deal = instruction(full, "deal again.", about="dealing")
    return f"{board.heading}.", f"{board.name(board.dealer)}, {deal}"


def going_on(board: Board) -> tuple[str, ...]:
    lost = "" if board.house.keeper_deals else "If the cards have been disturbed, say keeper, redeal."
    return f"{board.heading} goes on.", lost


def new_rulings(board: Board, was_taught: bool) -> list[str]:
    """Those that the table has not heard, whether or not it wanted the rules: it would argue over them."""
    house = board.house
    rulings = {
        "sets": what_makes_a_set(house),
        "limits": f"Sneaks, Shuffles and Swaps are limited to {number_word(house.limit)}.",
    }
    if house.tier == 5 and not house.wilds:
        rulings["odds"] = "Be warned: without wilds, a set of six is very hard to line up."
    if house.keeper_deals:
        rulings["moves"] = "Tap your moves. The grid is numbered from the top left."
    else:
        rulings |= {
            "house": " ".join(_house_rules(house)),
            "the bottom": which_way_up(board),
            "turns": "Play goes to the right.",
            "moves": "After each move, say keeper, and which it was." if house.tracking else "",
            "calling": HOW_TO_CALL,
        }
    told = {topic: board.talk.instruction(ruling, about=topic) for topic, ruling in rulings.items()}
    return [ruling for topic, ruling in told.items() if not (was_taught and topic in _IN_THE_LESSON)]


def whose_turn(board: Board) -> str:
    name = board.name(board.play.turn)
    is_known = board.house.tracking or board.play.grid
    return (
        f"{name}'s turn."
        if is_known
        else f"I'm not following the moves. {name} started, and play goes right."
    )


def layout(board: Board) -> View:
    """What stays on the screen while the table plays."""
    house = board.house
    if house.keeper_deals:
        return board.covered(board.heading)
    reminders = (
        f"{board.name(board.dealer)} deals two each and {grid(house.level)}",
        what_makes_a_set(house).rstrip("."),
        f"Sneak up to {house.limit}, Shuffle up to {house.limit}, or Swap ({house.limit} a round)",
        which_way_up(board).rstrip("."),
        'To call: "keeper, MemoRandom"',
    )
    return Notice(f"{board.heading}: {house.level.name}", reminders)


def which_way_up(board: Board) -> str:
    return "" if board.house.keeper_deals else f"The bottom is {_bottom(board.session.setup)}'s edge."


def call_by(board: Board, seat: int) -> str:
    return f"{board.name(seat)} calls MemoRandom!"


def swaps_used(board: Board, seat: int) -> str:
    play = board.play
    which = ORDINALS[play.swaps[seat] - 1] + ("" if play.swaps_left(seat) else " and last")
    return f"That is {board.name(seat)}'s {which} Swap."


def _bottom(setup: Setup) -> str:
    return setup.seats[next(iter(setup.players(1)), setup.first)].name
