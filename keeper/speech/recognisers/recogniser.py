"""What every recogniser is given, and what it gives back."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

START, END = "start", "end"
ANY_WORD = "*"
UNKNOWN_WORD = "something"  # in a wording, for a word that could not be made out

Floats = NDArray[np.float32]
Weights = Mapping[str, float]


@dataclass(frozen=True, eq=False)
class Preference:
    """Which words are likely, and in what order: a chain of slots from START to END.

    It is a bias and not a wall: ANY_WORD among a slot's words stands for the rest of English.
    Weights count only against the others in their own mapping. Recognisers keep what they compile
    from a Preference, so pass the same object again.
    """

    words: Mapping[str, Weights]  # slot -> lower-case word or phrase -> weight
    follows: Mapping[str, Weights]  # START or slot -> next slot or END -> weight
    firmness: float = 1.0  # how far to trust the chain over the sound
    is_plain: Callable[["Guess"], bool] = lambda _: False  # whether a first guess needs no second opinion
    meaning: Callable[[str], Hashable] = str.lower  # wordings that agree in this are no rivals
    opposites: Callable[[str], Sequence[str]] = lambda _: ()  # what a second opinion must rule out


@dataclass(frozen=True)
class Guess:
    wordings: tuple[tuple[str, float], ...]  # each with its chance, the likeliest first
    sure: bool

    @property
    def text(self) -> str:
        return self.wordings[0][0] if self.wordings else ""

    @property
    def confidence(self) -> float:
        return self.wordings[0][1] if self.wordings else 0.0


NOTHING = Guess((), sure=False)


class Stream(Protocol):
    """One utterance: at most 30 seconds of mono sound at RATE."""

    def feed(self, samples: Floats) -> None:
        """The sound that follows what was fed before."""

    def partial(self) -> str:
        """The words so far, quickly and with no promise."""

    def finish(self, abandoned: Callable[[], bool] = bool) -> Guess:
        """It may give up once `abandoned`."""


class Recogniser(Protocol):
    """Not thread-safe: callers take turns, and only the latest stream may be used."""

    streams: bool  # whether feeding it early leaves less to do at the finish

    def prepare(self, preference: Preference) -> None:
        """Do ahead of time the work that this preference needs."""

    def stream(self, preference: Preference) -> Stream: ...

    def knows(self, word: str) -> bool:
        """Whether the word can be heard at all."""


def pooled(odds: Iterable[tuple[str, float]], meaning: Callable[[str], Hashable]) -> list[tuple[str, float]]:
    """Wordings that mean the same are no rivals, so the first of them gets all their odds."""
    pools: dict[Hashable, tuple[str, float]] = {}
    for text, own in odds:
        first, earlier = pools.get(key := meaning(text), (text, 0))
        pools[key] = first, earlier + own
    return list(pools.values())


def shares(weights: Weights) -> dict[str, float]:
    """The weights, scaled to add up to 1."""
    total = sum(weights.values())
    return {name: weight / total for name, weight in weights.items() if weight > 0}


def words_in(phrase: str) -> list[str]:
    return re.findall(r"[\w']+", phrase.replace("’", "'"))
