"""What every recogniser is given, and what it gives back."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

START, END = "start", "end"
ANY_WORD = "*"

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


@dataclass(frozen=True)
class Guess:
    text: str
    confidence: float  # from 0 to 1


class Recogniser(Protocol):
    """Not thread-safe: callers take turns."""

    streams: bool  # whether `follow` is of any use

    def prepare(self, preference: Preference) -> None:
        """Do ahead of time the work that this preference needs."""

    def follow(self, samples: Floats, preference: Preference) -> None:
        """The utterance so far. Recognising sound that begins the same way will then be quicker."""

    def recognise(
        self, samples: Floats, preference: Preference, abandoned: Callable[[], bool] = bool
    ) -> Guess:
        """The words in at most 30 seconds of mono sound at RATE. It may give up once `abandoned`."""

    def knows(self, word: str) -> bool:
        """Whether the word can be heard at all."""


def shares(weights: Weights) -> dict[str, float]:
    """The weights, scaled to add up to 1."""
    total = sum(weights.values())
    return {name: weight / total for name, weight in weights.items() if weight > 0}


def words_in(phrase: str) -> list[str]:
    return re.findall(r"[\w']+", phrase.replace("’", "'"))
