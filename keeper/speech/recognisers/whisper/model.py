"""Whisper as a recogniser, with wav2vec2 as a second opinion."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from keeper.speech.audio import RATE
from keeper.speech.recognisers.recogniser import Floats, Guess, Preference, Weights
from keeper.speech.recognisers.whisper.bias import Bias, WordFrequencies
from keeper.speech.recognisers.whisper.echoes import without_echoes
from keeper.speech.recognisers.whisper.features import log_mel, loud_frames
from keeper.speech.recognisers.whisper.letters import ALPHABET, Letters
from keeper.speech.recognisers.whisper.network import Network
from keeper.speech.recognisers.whisper.search import Hypothesis, Progress, Search, Tuning
from keeper.speech.recognisers.whisper.tokens import TokenSet
from keeper.speech.recognisers.whisper.wav2vec2 import Wav2Vec2

_SILENCE_AFTER = 2.0  # seconds; with less, Whisper doubts that the speaker has finished
_SHORTEST_WINDOW, _LONGEST_WINDOW = 6.0, 30.0  # in less, a shift of a few frames changes what it hears
_BABBLE, _BABBLE_A_TOKEN = -4.0, -1.3  # between what speech scores forwards and backwards
_NOTHING = Guess("", 0.0)
_LONGEST_PLAIN_REPLY = 3.2
_ALONE = Tuning(letters=0, most_reward=1.5, beams=4, margin=7)  # a greater reward would make it stutter
_NO_OPINION = Letters(np.zeros((1, len(ALPHABET)), np.float32))


class Whisper:
    streams = False

    def __init__(self, folder: Path, wav2vec2: Path, english: Weights) -> None:
        """The folders hold the models as their makers publish them. `english` has word frequencies."""
        threadpool_limits(1, "blas")  # numpy's idle threads would spin, and starve the models
        self._token_set = TokenSet(folder)
        self._network = Network(folder, self._token_set)
        self._wav2vec2 = Wav2Vec2(wav2vec2)
        frequencies = WordFrequencies(self._token_set, english)
        self._bias = lru_cache(maxsize=16)(lambda preference: Bias(preference, self._token_set, frequencies))

    def prepare(self, preference: Preference) -> None:
        self._bias(preference)

    def follow(self, samples: Floats, preference: Preference) -> None:
        """Whisper needs the whole utterance."""

    def knows(self, word: str) -> bool:
        return bool(self._token_set.ways_to_write(word))

    def recognise(
        self, samples: Floats, preference: Preference, abandoned: Callable[[], bool] = bool
    ) -> Guess:
        samples = without_echoes(samples)
        window = max(len(samples) / RATE + _SILENCE_AFTER, _SHORTEST_WINDOW)
        encoded = self._network.encode(log_mel(samples, min(window, _LONGEST_WINDOW)))
        progress, bias = Progress(loud_frames(samples)), self._bias(preference)

        def guess(letters: Letters, tuning: Tuning) -> Guess:
            search = Search(self._network.decoder(encoded), progress, letters, self._token_set, bias, tuning)
            found = search.run(abandoned)
            return Guess(self._token_set.text(found[0].columns), _confidence(found)) if found else _NOTHING

        # wav2vec2 takes longer than all the rest, and adds nothing to a plain reply.
        if len(samples) < _LONGEST_PLAIN_REPLY * RATE:
            alone = guess(_NO_OPINION, _ALONE)
            if preference.is_plain(alone):
                return alone
        return _NOTHING if abandoned() else guess(Letters(self._wav2vec2.logits(samples)), Tuning())


def _confidence(found: Sequence[Hypothesis]) -> float:
    """The best wording's share, against the others and against the sound being no words at all."""
    best = found[0]
    babble = _BABBLE + _BABBLE_A_TOKEN * len(best.columns)
    return math.exp(best.score - np.logaddexp.reduce([babble, *(each.score for each in found)]))
