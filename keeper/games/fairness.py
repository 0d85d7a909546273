"""What follows from a table's choices if the game is to be fair, and which choices cannot be had together."""

from dataclasses import replace

from keeper.games.recall import LINES
from keeper.games.setup import Access, GameName, Privacy, Setup, Way
from keeper.games.shift import SWAPS
from keeper.problem import Problem


def agreed(setup: Setup) -> Setup:
    """The set-up with what follows from its choices, or a Problem if they clash."""
    if is_a_shared_puzzle(setup.game, setup.access) and not (setup.coop or setup.solo):
        setup = together(setup)
    if setup.human_reader and not setup.coop and setup.rounds % len(setup.staying):
        raise Problem(f"To be fair to every reader, play a multiple of {len(setup.staying)} rounds.")
    if setup.human_reader and not fits_printed_cards(setup):
        raise Problem("The printed cards have six lines or five swaps. For other sizes, let me read.")
    if setup.human_reader and (setup.generated or setup.cards):
        raise Problem("A human reader draws from your printed cards, so keeper cannot choose or make them.")
    return setup


def fits_printed_cards(setup: Setup) -> bool:
    """A reader can leave lines out, but can add none, and the printed answer needs every swap."""
    return (setup.lines or LINES) <= LINES and setup.swaps in (None, SWAPS)


def check_reader(players: int) -> None:
    if players == 1:
        raise Problem("A human reader sits out, so that needs two players or more.")


def together(setup: Setup) -> Setup:
    seats = tuple(replace(seat, way=Way.VOICE) if seat.way is Way.PAPER else seat for seat in setup.seats)
    return replace(setup, coop=True, seats=seats, privacy=Privacy.OPEN)


def is_a_shared_puzzle(game: str, access: Access) -> bool:
    """Shift Log with notes leaves nothing to compete at."""
    return game == GameName.SHIFT and access.notes
