"""Whisper as a recogniser, alone or with wav2vec2 as a second opinion."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from keeper.speech.recognisers.recogniser import RATE, Floats, Guess, Preference, Weights
from keeper.speech.recognisers.whisper.features import log_mel, loud_frames
from keeper.speech.recognisers.whisper.leaning import Leaning
from keeper.speech.recognisers.whisper.letters import Letters
from keeper.speech.recognisers.whisper.network import Network
from keeper.speech.recognisers.whisper.search import Hypothesis, Search, Tuning
from keeper.speech.recognisers.whisper.speller import Speller
from keeper.speech.recognisers.whisper.spelling import Spelling
from keeper.speech.recognisers.whisper.usage import Usage

_SILENCE_AFTER = 2.0  # seconds; with less, Whisper doubts that the speaker has finished
_LONGEST_WINDOW = 30.0
_NOTHING = Guess("", 0.0)


class Whisper:
    streams = False

    def __init__(self, folder: Path, english: Weights, speller: Path | None = None) -> None:
        """The folders hold the models as their makers publish them. `english` has word frequencies."""
        self._spelling = Spelling(folder)
        self._network = Network(folder, self._spelling)
        self._speller = Speller(speller) if speller else None
        self._tuning = Tuning() if speller else Tuning(preference=0.9, keep=0)
        usage = Usage(self._spelling, english)
        self._leaning = lru_cache(maxsize=16)(
            lambda preference: Leaning(preference, self._spelling, usage, 1.0 if speller else 0.85)
        )

    def prepare(self, preference: Preference) -> None:
        self._leaning(preference)

    def follow(self, samples: Floats, preference: Preference) -> None:
        """Whisper needs the whole utterance."""

    def knows(self, word: str) -> bool:
        return bool(self._spelling.ways_to_write(word))

    def recognise(
        self, samples: Floats, preference: Preference, abandoned: Callable[[], bool] = bool
    ) -> Guess:
        letters = Letters(self._speller.logits(samples), 10) if self._speller else None
        if abandoned():
            return _NOTHING
        features, loud = window(samples)
        decoder = self._network.decoder(self._network.encode(features))
        search = Search(decoder, self._spelling, self._leaning(preference), self._tuning)
        found = search.run(loud, letters, abandoned)
        return Guess(self._spelling.text(found[0].columns), _confidence(found)) if found else _NOTHING


def _confidence(found: Sequence[Hypothesis]) -> float:
    return 1 / sum(math.exp(each.score - found[0].score) for each in found)


def window(samples: Floats) -> tuple[Floats, Floats]:
    seconds = len(samples) / RATE
    return log_mel(samples, min(seconds + _SILENCE_AFTER, _LONGEST_WINDOW)), loud_frames(samples)
