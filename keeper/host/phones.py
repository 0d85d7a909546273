"""Private seats: what the host may hand to one guest's phone, and what it can take back."""

from dataclasses import dataclass
from typing import Protocol

from keeper.host.views import MarkedSheet, Notice


@dataclass(frozen=True)
class Guest:
    id: str  # not the seat's token: it goes into the journal
    name: str
    present: bool  # False once the phone has been out of touch for a while


@dataclass(frozen=True)
class BlankSheet:
    """Boxes to fill. With `choices`, each box takes one of them; otherwise it takes an entry."""

    title: str
    boxes: int
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Draft:
    boxes: tuple[str, ...]  # "" is an empty box
    done: bool


PrivateView = Notice | BlankSheet | MarkedSheet


class Phones(Protocol):
    """Whenever a guest joins, leaves or finishes, the table hears `Heard("", guest=id)`."""

    def guests(self) -> tuple[Guest, ...]:
        """In order of joining."""

    def expect_back(self, guests: tuple[Guest, ...]) -> None:
        """Hold the seats of a resumed game: whoever joins under one of these names gets that id."""

    def hand(self, guest: str, view: PrivateView) -> None:
        """Show this to one guest. A BlankSheet starts a new draft; any other view freezes the draft."""

    def draft(self, guest: str) -> Draft: ...
