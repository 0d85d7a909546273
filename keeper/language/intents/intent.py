"""What a remark can mean. An intent with values of its own has a type of its own."""

from dataclasses import dataclass, field

from keeper.games.memorandom import PlayingCard
from keeper.language.phrasings.remark import Remark

HOLD_OFF = "hold-off"  # "don't skip it", "number two is fine": it asks keeper to do nothing
UNCLEAR = "unclear"  # a further request in a remark, which could not be made out
EARLIER = "earlier"  # as a kind: about a round that has yet to be named
UNKNOWN = -1  # as a seat
LAST = -1  # as a number or a round: "the last one"


@dataclass(frozen=True)
class Intent:
    name: str
    numbers: tuple[int, ...] = ()
    players: tuple[int, ...] = ()  # seats
    kind: str = ""  # which game, which part of a card, or one of the kinds in rules/details.py
    words: str = ""  # the speaker's own, as in "check: a red hat on the bed"
    guessed: bool = False  # from its likeness to the examples, not from a phrasing
    said: Remark | None = field(default=None, compare=False, repr=False)  # its part of a longer remark
    also: tuple["Intent", ...] = ()  # what else the remark held

    @property
    def number(self) -> int | None:
        return self.numbers[0] if self.numbers else None

    @property
    def player(self) -> int | None:
        return self.players[0] if self.players else None


@dataclass(frozen=True)
class Scores(Intent):
    scores: tuple[tuple[int, int], ...] = ()  # seats and their points
    corrects: bool = False  # the score that was given last, as in "sorry, five"


@dataclass(frozen=True)
class ScoreChange(Intent):
    """To its `number`, or by a `gain`."""

    round: int | None = None
    gain: int = 0


@dataclass(frozen=True)
class Dispute(Intent):
    """About its `words`, or else the answer with its `number`."""

    round: int | None = None


@dataclass(frozen=True)
class RuleQuestion(Intent):
    topics: tuple[str, ...] = ()  # likeliest first


@dataclass(frozen=True)
class People(Intent):
    names: tuple[str, ...] = ()
    is_spelt: bool = False  # they were typed or given letter by letter, so no other spelling will do


@dataclass(frozen=True)
class Teams(Intent):
    sides: tuple[tuple[str, ...], ...] = ()  # who is in each, or its one name


@dataclass(frozen=True)
class Wishes(Intent):
    """For setting up a game. Its `kind` is "yes" or "no" if it opened with one."""

    wishes: tuple[Intent, ...] = ()
    missed: str = ""  # words that seemed to be one more


@dataclass(frozen=True)
class SheetChange(Intent):
    sheet: tuple[str, ...] = ()  # as it stands afterwards


@dataclass(frozen=True)
class Shelves(Intent):
    one: str | None = None  # if it answers for a single shelf; "" is a blank
    whole: tuple[str, ...] | None = None  # if it settles all five


@dataclass(frozen=True)
class Cards(Intent):
    cards: tuple[PlayingCard, ...] = ()
    trouble: str = ""  # why there are none


@dataclass(frozen=True)
class Claiming(Intent):
    """A claim or a part of one. Its `words` are read with any that came before."""

    objects: bool = False  # to what was just read back
    is_exact: bool = False  # in keeper's own words, as a button gives it


DISPUTES = ("check", "why", "accept", "refuse", "misheard", "past-answers")
_TYPES: dict[str, type[Intent]] = {
    "change-score": ScoreChange,
    "rule-question": RuleQuestion,
    "join": People,
    "rename": People,
    "teams": Teams,
    **dict.fromkeys(DISPUTES, Dispute),
}


def type_of(name: str) -> type[Intent]:
    return _TYPES.get(name, Intent)
