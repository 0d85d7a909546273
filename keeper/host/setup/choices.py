"""What has been chosen so far, on the command line or aloud. A game has a default for all the rest."""

from dataclasses import dataclass, field

from keeper.games.setup import Access, Privacy, Seat
from keeper.language.intents.intent import Intent
from keeper.problem import Problem

MOST_SEATS = 13  # in any game: MemoRandom's smallest grid leaves cards for thirteen
_LONGEST_NAME = 40


@dataclass
class SetupChoices:
    seed: int
    game: str | None = None
    names: tuple[str, ...] = ()  # one a seat, if the number of players is known
    coop: bool | None = None
    rounds: int | None = None
    dictating: tuple[int, ...] | None = None  # seats
    privacy: Privacy | None = None
    human_reader: bool = False
    access: Access = field(default_factory=Access)
    deck: str = ""
    cards: tuple[str, ...] = ()
    generated: bool = False
    theme: str = ""
    house: dict[str, bool | int | str] = field(default_factory=dict)
    levels: tuple[Intent, ...] = ()  # such as "level six" or "four lines"
    seats: tuple[Seat, ...] = ()  # as they are, from the game before
    keeps_ways: bool = False  # how those seats answer was chosen, and was no default
    teams: bool = False
    seconds: int = 0  # how long the table has, if it has said
    wants_rules: bool | None = None
    next_games: tuple[str, ...] = ()
    practice: bool = False
    saved: str = ""  # the saved set-up to start from
    save_as: str = ""


def unnamed(seat: int) -> str:
    return f"Player {seat + 1}"


def is_unnamed(name: str) -> bool:
    word, _, number = name.partition(" ")
    return word in ("Player", "Team") and number.isdecimal()


def numbered(count: int) -> tuple[str, ...]:
    return tuple(map(unnamed, range(count)))


def read_names(text: str) -> tuple[str, ...]:
    """ "Ana, Ben" or "4"."""
    if (digits := text.strip().removeprefix("-")).isdecimal() and len(digits) < 10:
        count, names = int(text), numbered(min(int(text), MOST_SEATS))
    else:
        printable = "".join(letter if letter.isprintable() else " " for letter in text)
        names = tuple(filter(None, (" ".join(name.split()) for name in printable.split(","))))
        count = len(names)
    if not 1 <= count <= MOST_SEATS:
        raise Problem(
            f"No game seats {count} players. Give a number from 1 to 12 (13 for MemoRandom), or names."
        )
    for index, name in enumerate(names):
        if len(name) > _LONGEST_NAME:
            raise Problem(
                f"The name {name[:_LONGEST_NAME]}... is too long. Keep it to {_LONGEST_NAME} letters."
            )
        if name.casefold() in map(str.casefold, names[:index]):
            raise Problem(f"Two players are called {name}. Add an initial to one of them.")
    return names
