"""All that a host script can do: say, show, wait and listen."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from keeper.host.controls import Pages
from keeper.host.phones import Phones
from keeper.host.views import View
from keeper.language.expect import Expect
from keeper.language.wordings import Wordings


@dataclass(frozen=True)
class Line:
    text: str
    view: View | None = None  # goes up as the line starts to sound
    reading: bool = False  # to be remembered: spoken at the unhurried pace
    after: float | None = None  # exact silence since the end of the last speech; None is a natural breath
    note: str = ""  # shown after the words, and not spoken

    @property
    def caption(self) -> str:
        return f"{self.text} {self.note}".rstrip()


@dataclass(frozen=True)
class Said:
    """Words, whether spoken or typed."""

    text: str
    sure: bool = True  # False: someone spoke, but the words are a guess or sound was lost
    guest: str | None = None  # the phone it came from
    typed: bool = False
    wordings: Wordings = field(default=(), compare=False)  # all that the sound might be, `text` first


@dataclass(frozen=True)
class Tapped:
    question: int
    labels: tuple[str, ...]  # more than one only if they were ticked
    guest: str | None = None  # None is the laptop's own page
    words: str = ""  # the answer that a button on a sheet is beside
    numbers: tuple[int, ...] = ()  # the cards that were picked for a move


@dataclass(frozen=True)
class PhoneNews:
    """A guest has joined, left, come back or finished."""

    guest: str = ""


Heard = Said | Tapped | PhoneNews


@dataclass(frozen=True)
class Interruption:
    heard: Heard
    unsaid: tuple[Line, ...]  # from the line that was cut off


Wanted = Callable[[Heard], bool]


class InputEnded(Exception):
    """Nobody can answer any more: the typed input ran out and there is no microphone."""


class Table(Protocol):
    phones: Phones | None
    pages: Pages | None  # the shared screen and the phones, if either is served
    has_voice: bool  # False when play is typed

    @property
    def waits(self) -> bool:
        """False when every timed pause is skipped."""

    @property
    def breaks(self) -> int:
        """How often the speaker failed or the laptop slept. A reading that spans one is spoiled."""

    def say(self, *lines: Line, wanted: Wanted | None = None) -> Interruption | None:
        """Speak and caption the lines. Returns when the last has been heard, or a `wanted` remark cuts in.

        What is said over their end, and anything else that is said to keeper, is kept for the next question.
        """

    def prepare(self, lines: Iterable[Line]) -> None:
        """These lines are coming, so a voice may render them in the background."""

    def show(self, view: View) -> None: ...

    def listen(self, expect: Expect, seconds: float | None = None) -> Heard | None:
        """Chime if keeper has spoken since it last listened, and return the next reply.

        None means that nobody began to speak within `seconds`. A typed table waits for its line
        however long it takes.
        """

    def wait(
        self, seconds: float, expect: Expect, wanted: Wanted, then: Line, timer: bool = False
    ) -> Heard | None:
        """Keep quiet until `seconds` after the end of the last speech, say `then`, and return None.

        The last speech is keeper's own or, if later, the last reply that `listen` returned.
        A reply that is `wanted` and was made before `then` began is returned instead, and `then` is
        dropped or cut short. So is "keeper, stop" while it sounds.
        Other talk never moves `then`, which may be empty. `timer` shows a countdown.
        """

    def clock(self) -> float:
        """Seconds since some fixed moment."""

    def adjust_voice(self, rate: float, volume: float) -> None:
        """Both are factors of the normal setting."""

    def check_the_sound(self) -> None:
        """Between rounds, when a break in it does no harm."""
