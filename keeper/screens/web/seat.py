"""One guest's seat, and the help that it needs with speech."""

from dataclasses import dataclass, field
from typing import Protocol

from keeper.host.phones import BlankSheet, CardSeat, Draft, Guest, PrivateView
from keeper.host.table import Said
from keeper.host.views import MarkedSheet

Boxes = tuple[str, ...]


@dataclass(frozen=True)
class Recording:
    samples: bytes  # mono, 16 bits, little-endian
    rate: int


class Scribe(Protocol):
    """Speech to boxes. It is never told the card."""

    @property
    def can_hear(self) -> bool: ...

    def hear(self, recording: Recording, sheet: BlankSheet) -> Said: ...

    def command_in(self, text: str) -> str | None:
        """The name of the command, if `text` is one and holds no words that might be an answer."""

    def fill(self, sheet: BlankSheet, boxes: Boxes, text: str) -> tuple[Boxes, bool]:
        """The boxes after one more utterance, however many, and whether the speaker has finished."""


@dataclass
class PhoneSeat:
    id: str
    name: str
    token: str = ""  # empty while the seat is held for a guest of a resumed game
    proof: str = ""  # a digest of the token, which outlasts a crash
    earlier: str = ""  # the token that the phone had before it joined
    guarded: bool = False  # it is dealt hands, so it has something to hide even between rounds
    turned_away: bool = False
    is_busy: bool = False
    seen: float = 0.0
    present: bool = False
    version: int = 0
    view: PrivateView | None = None
    handed: int = 0  # counts views, so that a late edit cannot land on the next sheet
    sheet: int = 0  # the value of `handed` when the draft began
    sheet_key: str = ""
    boxes: tuple[str, ...] = ()
    done: bool = False
    hearing: int = 0  # recordings not yet turned into words
    takes: set[int] = field(default_factory=set)  # recordings received, so that one sent twice counts once
    note: str = ""  # what came of the last recording
    spoken: list[tuple[Boxes, Boxes]] = field(default_factory=list)  # before and after each recording
    moved: tuple[int, int, str] | None = None  # the last move, so that one sent twice counts once
    told: str = ""  # why nothing came of something that was sent
    told_at: float = 0.0
    marked_as: str = ""  # the name on its last marked sheet

    @property
    def guest(self) -> Guest:
        return Guest(self.id, self.name, self.present, self.is_busy)

    @property
    def draft(self) -> Draft:
        return Draft(self.boxes, self.done and not self.hearing)

    @property
    def finished(self) -> Boxes | None:
        return self.boxes if isinstance(self.view, BlankSheet) and self.draft.done else None

    def take(self, view: PrivateView | None) -> None:
        if view == self.view and not isinstance(view, BlankSheet):
            return
        if isinstance(self.view, BlankSheet) and view != self.view:
            self.sheet_key = ""  # it is locked, and the journal has it
        self.is_busy &= _claim_in(view) == _claim_in(self.view) is not None
        self.view = view
        self.handed += 1
        if isinstance(view, BlankSheet):
            is_found_again = view.key and view.key == self.sheet_key and len(self.boxes) == view.boxes
            self.boxes = self.boxes if is_found_again else (*view.written, *[""] * view.boxes)[: view.boxes]
            self.sheet, self.sheet_key, self.guarded = self.handed, view.key, False
            self.done &= bool(is_found_again)
            self.hearing, self.takes, self.note, self.spoken = 0, set(), "", []
        elif isinstance(view, CardSeat):
            self.guarded = bool(view.hand)
        elif isinstance(view, MarkedSheet):
            self.marked_as = view.who

    def undo(self) -> None:
        """Take back what the last recording did, and leave alone what has been typed since."""
        if self.spoken:
            changes = zip(*self.spoken.pop(), self.boxes, strict=True)
            self.boxes = tuple(before if now == after else now for before, after, now in changes)


def _claim_in(view: PrivateView | None) -> str | None:
    return view.claim.made if isinstance(view, CardSeat) and view.claim else None
