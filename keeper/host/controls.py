"""What the pages may offer at one moment."""

from dataclasses import dataclass
from typing import Literal, Protocol

from keeper.host.views import Standing, View

# An answer; one that each guest gives; one of several to tick; or a command, by where it is drawn.
Place = Literal["answer", "each", "tick", "skip", "bar", "menu", "sheet", "late", "cards"]
Holder = Literal["table", "seat", "watcher"]  # the laptop's own page, a player's phone, any other phone


@dataclass(frozen=True)
class Button:
    label: str
    place: Place = "answer"
    holders: tuple[Holder, ...] = ("table", "seat")
    is_chosen: bool | None = None  # for an option: whether it is in force

    @property
    def answers(self) -> bool:
        return self.place in ("answer", "each", "tick")


@dataclass(frozen=True)
class Overview:
    """What a player may look up at any time."""

    title: str
    round: str
    standings: tuple[Standing, ...]
    rules: tuple[str, ...]
    last_round: View | None  # its marks, unless that card is in play again
    is_last_round: bool = False


@dataclass(frozen=True)
class Controls:
    question: int = 0  # no number is used twice
    prompt: str = ""
    buttons: tuple[Button, ...] = ()
    takes_words: bool = False  # no button could give every answer
    is_an_aside: bool = False  # the game waits meanwhile, so no move can be made
    paused: bool = False  # nor can a sheet be written on
    waiting_for: tuple[str, ...] = ()  # names
    seated: frozenset[str] | None = None  # guests; None until there are seats
    answering: frozenset[str] | None = None  # guests; None is all who are seated
    overview: Overview | None = None
    replies: int = 0  # how many keeper has had
    has_voice: bool = True

    def holder(self, guest: str | None) -> Holder:
        if guest is None:
            return "table"
        return "seat" if self.seated is None or guest in self.seated else "watcher"

    def may_answer(self, guest: str | None) -> bool:
        is_asked = guest is None or self.answering is None or guest in self.answering
        return is_asked and self.holder(guest) != "watcher"

    def buttons_for(self, guest: str | None) -> tuple[Button, ...]:
        held = (button for button in self.buttons if self.holder(guest) in button.holders)
        return tuple(button for button in held if not button.answers or self.may_answer(guest))


class Pages(Protocol):
    def offer(self, controls: Controls) -> None: ...

    def link_to(self, report: str) -> None:
        """A whole page of HTML, which only the laptop's own page may open."""
