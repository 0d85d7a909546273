"""What keeper tells a MemoRandom table: the rules, our rulings, and what to lay out for each round."""

from keeper.games.memorandom import ORDINALS, Tier, full_deck
from keeper.games.memorandom_house import House
from keeper.games.setup import Setup
from keeper.host.memorandom.board import Board
from keeper.host.rounds.rule_book import Terms
from keeper.host.setup.choices import unnamed
from keeper.host.views import Notice, View
from keeper.language.numbers import number_word
from keeper.prose import counted

HOW_TO_CALL = "To call, say keeper, MemoRandom, at the start of your turn."


def summary(setup: Setup) -> str:
    house = House.of(setup.house)
    length = "first to five points" if house.five_points else counted(setup.rounds, "round")
    parts = [counted(len(setup.staying), "player"), f"tier {house.tier}, {house.level.name}", length]
    return ", ".join([*parts, *departures(house)])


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
    limit = number_word(house.limit)
    return (
        "Each card has a colour, a shape and a number." + " A wild counts as anything." * house.wilds,
        f"You each hold two, {'face up' if house.face_up else 'for your eyes only'}, and {grid(house.level)} "
        "lies face down.",
        "You want a set: cards that share one thing, such as all blue, all circles, or all twos.",
        f"That takes a full row, column or corner to corner diagonal, plus {_from_hand(house.level)}.",
        "On your turn, make one move.",
        f"Sneak: look in secret at up to {limit} grid cards.",
        f"Shuffle: make {'two' if house.limit == 2 else f'two to {limit}'} grid cards change places, unseen.",
        "Or Swap: trade one of your cards for a grid card, and don't look until your turn is over. "
        f"You each get {limit} Swaps a round.",
        "When you think you have a set, call MemoRandom instead of moving.",
        "Then everyone claims a set before the grid is turned over. You may share a line.",
        "Each good claim wins a point. A caller who is wrong loses one.",
        *_house_rules(house),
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
    rules = ["You may take notes." if house.notes else "No notes."]
    if house.keeper_deals:
        return rules
    if house.fixed_hands:
        rules.append("Keep your two cards in their places, even after a Swap.")
    if house.orientation:
        rules.append("Put every card back the same way up.")
    return [*rules, "If a grid card is shown by accident, say keeper, redeal."]


def laying_out(board: Board) -> tuple[str, ...]:
    house, instruction = board.house, board.talk.instruction
    if house.keeper_deals:
        return (f"{board.heading}. I've dealt{instruction(': your cards are on your phone')}.",)
    shuffle = "shuffle" if house.wilds else "shuffle, leaving out the three wilds"
    hands = "two each, face up" if house.face_up else "two each"
    full = f"{shuffle}. Deal {hands}, and {grid(house.level)}, face down."
    deal = instruction(full, f"gather all the cards and {shuffle}. Deal as before.", about="dealing")
    return f"{board.heading}.", f"{board.name(board.dealer)}, {deal}"


def going_on(board: Board) -> tuple[str, ...]:
    lost = "" if board.house.keeper_deals else "If the cards have been disturbed, say keeper, redeal."
    return f"{board.heading} goes on.", lost


def new_rulings(board: Board) -> list[str]:
    """Those that the table has not heard, whether or not it wanted the rules: it would argue over them."""
    house, limit = board.house, number_word(board.house.limit)
    rulings = {
        "sets": what_makes_a_set(house),
        "limits": f"A Sneak or a Shuffle takes up to {limit} cards, and you each have {limit} Swaps a round.",
    }
    if house.tier == 5 and not house.wilds:
        rulings["odds"] = "Be warned: without wilds, a set of six is very hard to line up."
    if house.keeper_deals:
        rulings["moves"] = "Tap your moves. The grid is numbered from the top left."
    else:
        bottom = _bottom(board.session.setup)
        rulings |= {
            "the bottom": f"All game, the edge of the grid nearest {bottom} is the bottom.",
            "turns": f"Play passes to the right{_order(board)}.",
            "moves": "After each move, say keeper, sneak; keeper, shuffle; or keeper, swap." * house.tracking,
            "calling": HOW_TO_CALL,
        }
    return [board.talk.instruction(ruling, about=topic) for topic, ruling in rulings.items()]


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


def _order(board: Board) -> str:
    """A number is heard more surely than a name, so everyone is told theirs."""
    if all(board.name(seat) == unnamed(seat) for seat in board.seats):
        return ""
    return ": " + "; ".join(f"{board.name(seat)} is player {seat + 1}" for seat in board.seats)
