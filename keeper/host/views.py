"""What a screen may show. Plain words and numbers only: a view is all that a screen can know."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Notice:
    """A heading and a few lines: a question with its choices, "Covered", "Paused"."""

    title: str
    lines: tuple[str, ...] = ()
    asks: bool = False  # the lines are what can be said, so a page draws the buttons in their place


@dataclass(frozen=True)
class OpenScene:
    title: str
    lines: tuple[str, ...]
    current: int | None = None  # the index of the line being read


@dataclass(frozen=True)
class OpenShelves:
    title: str
    shelves: tuple[str, ...]


@dataclass(frozen=True)
class Update:
    number: int
    first: int
    second: int


@dataclass(frozen=True)
class Dictation:
    """What was heard so far from whoever is speaking to the table: entries, or five shelves ("" is blank)."""

    who: str
    entries: tuple[str, ...]
    shelves: bool = False
    private: bool = False  # said out of earshot: only the laptop may show it, or what is said meanwhile


@dataclass(frozen=True)
class MarkedAnswer:
    text: str
    verdict: str  # "right", "borderline" or "wrong"
    reason: str = ""
    may_appeal: bool = False


@dataclass(frozen=True)
class MarkedSheet:
    who: str
    points: int
    answers: tuple[MarkedAnswer, ...]


@dataclass(frozen=True)
class SceneReveal:
    title: str
    lines: tuple[str, ...]
    sheets: tuple[MarkedSheet, ...] = ()


@dataclass(frozen=True)
class ShelvesReveal:
    title: str
    start: tuple[str, ...]
    swaps: tuple[tuple[int, int], ...]
    final: tuple[str, ...]
    sheets: tuple[MarkedSheet, ...] = ()


@dataclass(frozen=True)
class Hand:
    who: str
    cards: tuple[str, ...]


@dataclass(frozen=True)
class GridReveal:
    """MemoRandom's grid, top row first. A card reads "blue circle 1" or "wild"; "" is face down."""

    title: str
    rows: tuple[tuple[str, ...], ...]
    sheets: tuple[MarkedSheet, ...] = ()
    touched: tuple[int, ...] = ()  # the cards to point out, numbered from 1, row by row
    hands: tuple[Hand, ...] = ()  # those that are face up


@dataclass(frozen=True)
class Standing:
    who: str
    points: int
    leading: bool = False
    note: str = ""  # what decides it, if the points alone do not


@dataclass(frozen=True)
class Scores:
    title: str
    standings: tuple[Standing, ...]
    note: str = ""
    final: bool = False


@dataclass(frozen=True)
class Invitation:
    """How to join by phone, and who has. `link` holds the code too, and is shown as a QR code."""

    link: str
    address: str
    code: str
    joined: tuple[str, ...] = ()


View = (
    Notice
    | OpenScene
    | OpenShelves
    | Update
    | Dictation
    | SceneReveal
    | ShelvesReveal
    | GridReveal
    | Scores
    | Invitation
)


def is_a_card(view: View | None) -> bool:
    return isinstance(view, OpenScene | OpenShelves | Update)


def is_secret(view: View | None) -> bool:
    """Whether this view, and all that is said while it is up, must leave no trace once it is replaced."""
    return is_a_card(view) or (isinstance(view, Dictation) and view.private)
