"""The facts of play. Replayed in order, they rebuild a game at any moment.

Their names and fields are the saved-game format: add to them, with defaults, but never rename one.
"""

from dataclasses import dataclass

from keeper.games.recall import Ruling, Scene
from keeper.games.setup import Seat, Setup, Turn, Way
from keeper.games.shift import ShiftCard

Answers = tuple[str, ...]  # entries, five shelves ("" is blank), or one claim


@dataclass(frozen=True)
class Dealt:
    """A round begins. It has no card when people deal their own."""

    turn: Turn
    scene: Scene | None = None
    shift: ShiftCard | None = None
    practice: bool = False


@dataclass(frozen=True)
class Read:
    """The whole card has been heard, so the round can survive a crash."""


@dataclass(frozen=True)
class PensDown:
    """Everyone on paper or a phone has stopped."""


@dataclass(frozen=True)
class Drafted:
    seat: int
    answers: Answers


@dataclass(frozen=True)
class Scored:
    seat: int
    points: int
    adjusted: bool = False
    lines: tuple[int, ...] | None = None  # the indexes of a scene's lines that were earned, if known


@dataclass(frozen=True)
class Locked:
    seat: int
    answers: Answers
    misheard: bool = False  # mended after the reveal, with the table's consent
    scores: tuple[Scored, ...] | None = None  # for a misheard sheet, as in Ruled
    nearly: tuple[Answers, ...] = ()  # for each answer, other wordings that its sound nearly fitted


@dataclass(frozen=True)
class Revealed:
    """It names the card if keeper has only now learnt it."""

    scene: Scene | None = None
    shift: ShiftCard | None = None


@dataclass(frozen=True)
class Ruled:
    """It carries the scores that it changes, so that no crash can part them. Older journals have None."""

    ruling: Ruling
    scores: tuple[Scored, ...] | None = None


@dataclass(frozen=True)
class Moved:
    """A step within a round that only its own game understands, such as a Swap or the call."""

    move: str
    seat: int
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Voided:
    pass


@dataclass(frozen=True)
class Closed:
    seconds: int = 0  # how long the deal took to play, if it was timed from its start


@dataclass(frozen=True)
class Agreed:
    """The table changed its set-up during the game."""

    setup: Setup


@dataclass(frozen=True)
class Joined:
    """A newcomer takes the next seat, from the round with this number."""

    player: Seat
    number: int


@dataclass(frozen=True)
class Left:
    seat: int
    number: int  # the first round without them


@dataclass(frozen=True)
class SatOut:
    seat: int
    number: int


@dataclass(frozen=True)
class Returned:
    seat: int
    number: int


@dataclass(frozen=True)
class Switched:
    """To another way of answering, once the round in play is over."""

    seat: int
    way: Way
    guest: str = ""


@dataclass(frozen=True)
class Levelled:
    """To other settings of the knobs in `levels`, once the round in play is over."""

    knobs: dict[str, float]


@dataclass(frozen=True)
class Shortened:
    """The game ends with the round of this number. Any later one is void."""

    number: int


@dataclass(frozen=True)
class Ended:
    pass


@dataclass(frozen=True)
class Reopened:
    """A changed score has left a race unfinished after all."""


RoundFact = Read | PensDown | Drafted | Locked | Revealed | Scored | Ruled | Moved | Voided | Closed
TableFact = Agreed | Joined | Left | SatOut | Returned | Switched | Levelled
Fact = Dealt | RoundFact | TableFact | Shortened | Ended | Reopened
