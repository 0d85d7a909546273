"""Private seats: what the host may hand to one guest's phone, and what it can take back."""

from dataclasses import dataclass, field
from typing import Protocol

from keeper.host.views import Invitation, MarkedSheet, Notice


@dataclass(frozen=True)
class Guest:
    id: str  # not the seat's token: it goes into the journal
    name: str
    present: bool  # False once the phone has been out of touch for a while
    is_busy: bool = False  # in the middle of changing a claim


@dataclass(frozen=True)
class Request:
    """A guest is leaving; or another phone wants their seat, and only the table can say that it is them."""

    guest: Guest
    leaving: bool = False
    finished: tuple[str, ...] | None = None  # the boxes of a sheet that they finished before leaving


@dataclass(frozen=True)
class BlankSheet:
    """Boxes to fill. With `choices`, each box takes one of them; otherwise it takes an entry."""

    title: str
    boxes: int
    choices: tuple[str, ...] = ()
    written: tuple[str, ...] = field(default=(), compare=False)  # what they hold to begin with
    key: str = field(default="", compare=False)  # the same after a crash, so that the draft is found again


@dataclass(frozen=True)
class Draft:
    boxes: tuple[str, ...]  # "" is an empty box
    done: bool


@dataclass(frozen=True)
class MoveButton:
    """A tap on it carries the numbers of the grid cards that were picked, and then that of a hand card.

    The grid is numbered from 1, row by row from the top left.
    """

    label: str
    phrase: str  # the same in words, as in "sneak 1 5" or "swap 4 hand 2"
    hint: str = ""
    grid_cards: tuple[int, int] = (0, 0)  # the fewest and the most to tap
    hand_card: bool = False


@dataclass(frozen=True)
class GridLine:
    name: str  # "top row"
    cards: tuple[int, ...]  # their numbers in the grid


@dataclass(frozen=True)
class ClaimButtons:
    """A tap is labelled with a rank and a line, as in "circles on the top row", or else "pass"."""

    ranks: tuple[str, ...]
    lines: tuple[GridLine, ...]
    may_pass: bool
    made: str = ""  # the claim that stands, until the lock


@dataclass(frozen=True)
class CardSeat:
    """One player's MemoRandom. A card reads "blue circle 1" or "wild", and "" is face down."""

    title: str
    hand: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]  # the grid, top row first: face down but for this player's Sneak
    lines: tuple[str, ...] = ()
    moves: tuple[MoveButton, ...] = ()
    claim: ClaimButtons | None = None


PrivateView = Notice | BlankSheet | MarkedSheet | CardSeat


class Phones(Protocol):
    """Whenever a guest joins, leaves, comes back or finishes, the table hears `PhoneNews`."""

    def invitation(self) -> Invitation:
        """The view that tells the room how to join."""

    def guests(self) -> tuple[Guest, ...]:
        """In order of joining."""

    def expect_back(self, guests: tuple[Guest, ...], guarded: bool = False) -> None:
        """Hold the seats of a resumed game: whoever joins under one of these names gets that id.

        If hands will be dealt they are `guarded`, and a name alone opens none of them.
        """

    def requests(self) -> tuple[Request, ...]:
        """Oldest first. Each stays until it is settled."""

    def settle(self, request: Request, granted: bool) -> None: ...

    def note(self, guest: str, words: str) -> None:
        """Tell one guest why nothing came of what they sent."""

    def finish(self, guest: str) -> None:
        """As if they had tapped "I've finished"."""

    def hand(self, guest: str, view: PrivateView | None) -> None:
        """Show this to one guest, or with None only what the whole table sees.

        A BlankSheet starts a new draft; anything else freezes the draft.
        """

    def draft(self, guest: str) -> Draft:
        """Freeze a draft before marking it: this then waits for any speech sent before the freeze."""
