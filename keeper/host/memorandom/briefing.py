"""What keeper tells the table about the round in hand: what to lay out, and the rulings that it plays by."""

from keeper.games.memorandom import ORDINALS
from keeper.host.memorandom.board import Board
from keeper.host.memorandom.words import HOW_TO_CALL, grid, what_makes_a_set
from keeper.host.views import Notice, View
from keeper.host.wishes import unnamed
from keeper.language.numbers import number_word


def laying_out(board: Board, briefed: bool) -> tuple[str, ...]:
    house, dealer = board.house, board.name(board.dealer)
    if house.keeper_deals:
        return (f"{board.heading}. I've dealt: your cards are on your phone.",)
    gather = "gather all the cards and shuffle" if briefed else "shuffle"
    gather += "" if house.wilds else ", leaving out the three wilds"
    hands = "two each, face up" if house.face_up else "two each"
    return (f"{board.heading}.", f"{dealer}, {gather}. Deal {hands}, and {grid(house.level)}, face down.")


def going_on(board: Board) -> tuple[str, ...]:
    lost = "" if board.house.keeper_deals else "If the cards have been disturbed, say keeper, redeal."
    return f"{board.heading} goes on.", lost


def rulings(board: Board) -> tuple[str, ...]:
    """Said once a sitting, whether or not the table wanted the rules: it is what they would argue over."""
    house, limit = board.house, number_word(board.house.limit)
    lines = [
        what_makes_a_set(house),
        f"A Sneak or a Shuffle takes up to {limit} cards, and you each have {limit} Swaps a round.",
    ]
    if house.tier == 5 and not house.wilds:
        lines.append("Be warned: without wilds, a set of six is very hard to line up.")
    if house.keeper_deals:
        return (*lines, "Tap your moves. The grid is numbered from the top left.")
    return (
        *lines,
        f"All game, the edge of the grid nearest {_bottom(board)} is the bottom.",
        f"Play passes to the right{_order(board)}.",
        "After each move, say keeper, sneak; keeper, shuffle; or keeper, swap." if house.tracking else "",
        HOW_TO_CALL,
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
    return "" if board.house.keeper_deals else f"The bottom is {_bottom(board)}'s edge."


def swaps_used(board: Board, seat: int) -> str:
    play = board.play
    which = ORDINALS[play.swaps[seat] - 1] + ("" if play.swaps_left(seat) else " and last")
    return f"That is {board.name(seat)}'s {which} Swap."


def _bottom(board: Board) -> str:
    return board.name(board.session.setup.first)


def _order(board: Board) -> str:
    """A number is heard more surely than a name, so everyone is told theirs."""
    names = [board.name(seat) for seat in board.seats]
    if names == [unnamed(seat) for seat in board.seats]:
        return ""
    return ": " + "; ".join(f"{name} is player {seat}" for seat, name in enumerate(names, 1))
