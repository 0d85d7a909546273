"""Choices made before keeper speaks. Set-up asks only for what they leave open."""

import re
from dataclasses import dataclass, field

from keeper.games.setup import Access, GameName, Privacy
from keeper.problem import Problem

MOST_SEATS = 13  # in any game: MemoRandom's smallest grid leaves cards for thirteen
_LONGEST_NAME = 40


@dataclass
class Wishes:
    seed: int
    game: GameName | None = None
    names: tuple[str, ...] = ()  # one a seat, if the number of players is known
    count: int | None = None  # how many play, if that was said before it was asked
    coop: bool | None = None
    rounds: int | None = None
    dictating: tuple[int, ...] | None = None  # seats
    privacy: Privacy | None = None
    human_reader: bool = False
    access: Access = field(default_factory=Access)
    deck: str = ""
    cards: tuple[str, ...] = ()
    generated: bool = False
    house: dict[str, bool | int | str] = field(default_factory=dict)
    saved: str = ""  # the saved set-up to start from
    save_as: str = ""
    asked: bool = False  # whether set-up has had to ask anything, so that the table is listening


def unnamed(seat: int) -> str:
    return f"Player {seat + 1}"


def numbered(count: int) -> tuple[str, ...]:
    return tuple(map(unnamed, range(count)))


def read_names(text: str) -> tuple[str, ...]:
    """ "Ana, Ben" or "4"."""
    if re.fullmatch(r"\s*-?\d{1,9}\s*", text):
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
