"""How keeper explains MemoRandom: the rules, with our rulings and the house rules."""

from keeper.games.memorandom import Tier
from keeper.games.memorandom_house import House
from keeper.games.setup import Setup
from keeper.language.numbers import number_word
from keeper.prose import counted

HOW_TO_CALL = "To call, say keeper, MemoRandom, at the start of your turn."


def summary(setup: Setup) -> str:
    house = House.of(setup.house)
    length = "first to five points" if house.five_points else counted(setup.rounds, "round")
    parts = [counted(len(setup.seats), "player"), f"tier {house.tier}, {house.level.name}", length]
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
        *_table_manners(house),
    )


def what_makes_a_set(house: House) -> str:
    return f"A set is a full line plus {_from_hand(house.level)}."


def grid(tier: Tier) -> str:
    return f"a {number_word(tier.size)} by {number_word(tier.size)} grid"


def _from_hand(tier: Tier) -> str:
    return "one of your cards" if tier.from_hand == 1 else "both of your cards"


def _table_manners(house: House) -> list[str]:
    manners = ["You may take notes." if house.notes else "No notes."]
    if house.keeper_deals:
        return manners
    if house.fixed_hands:
        manners.append("Keep your two cards in their places, even after a Swap.")
    if house.orientation:
        manners.append("Put every card back the same way up.")
    return [*manners, "If a grid card is shown by accident, say keeper, redeal."]
