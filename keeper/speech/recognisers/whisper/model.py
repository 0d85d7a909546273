"""Whisper as a recogniser, with wav2vec2 as a second opinion.

Whisper gets no example prompt, because it gives examples back. The two models run one after the other, since
two cores gain nothing from overlapping them. Neither noise suppression nor levelling the gain helps them.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from keeper.speech.audio import RATE
from keeper.speech.recognisers.recogniser import NOTHING, Floats, Guess, Preference, Weights
from keeper.speech.recognisers.whisper.bias import Bias, WordFrequencies
from keeper.speech.recognisers.whisper.doubt import weigh
from keeper.speech.recognisers.whisper.echoes import without_echoes
from keeper.speech.recognisers.whisper.features import log_mel, loud_frames
from keeper.speech.recognisers.whisper.letters import ALPHABET, Letters
from keeper.speech.recognisers.whisper.network import Network
from keeper.speech.recognisers.whisper.search import Progress, Search, Tuning
from keeper.speech.recognisers.whisper.tokens import TokenSet
from keeper.speech.recognisers.whisper.wav2vec2 import Wav2Vec2

_SILENCE_AFTER = 2.0  # seconds; with less, Whisper doubts that the speaker has finished
_SHORTEST_WINDOW, _LONGEST_WINDOW = 6.0, 30.0  # in less, a shift of a few frames changes what it hears
_LONGEST_PLAIN_REPLY = 3.2
_ALONE = Tuning(letters=0, most_reward=1.5, beams=4, margin=7)  # a greater reward would make it stutter
_NO_OPINION = Letters(np.zeros((1, len(ALPHABET)), np.float32))


class Whisper:
    streams = False

    def __init__(self, folder: Path, wav2vec2: Path, english: Weights) -> None:
        """The folders hold the models as their makers publish them. `english` has word frequencies."""
        threadpool_limits(1, "blas")  # numpy's idle threads would spin, and starve the models
        self._token_set = TokenSet(folder)
        self._network = Network(folder)
        self._wav2vec2 = Wav2Vec2(wav2vec2)
        frequencies = WordFrequencies(self._token_set, english)
        self._bias = lru_cache(maxsize=8)(lambda preference: Bias(preference, self._token_set, frequencies))
        self._network.encode(log_mel(np.zeros(RATE, np.float32), _SHORTEST_WINDOW))  # the first run is slow

    def prepare(self, preference: Preference) -> None:
        self._bias(preference)

    def stream(self, preference: Preference) -> "_Stream":
        return _Stream(partial(self._recognise, preference))

    def knows(self, word: str) -> bool:
        return bool(self._token_set.ways_to_write(word))

    def _recognise(
        self, preference: Preference, samples: Floats, abandoned: Callable[[], bool], in_haste: bool
    ) -> Guess:
        samples = without_echoes(samples)
        window = max(len(samples) / RATE + _SILENCE_AFTER, _SHORTEST_WINDOW)
        encoded = self._network.encode(log_mel(samples, min(window, _LONGEST_WINDOW)))
        progress, bias = Progress(loud_frames(samples)), self._bias(preference)

        def guess(letters: Letters, tuning: Tuning) -> Guess:
            search = Search(self._network.decoder(encoded), progress, letters, self._token_set, bias, tuning)
            return weigh(search.run(abandoned), self._token_set, letters, preference)

        # wav2vec2 takes longer than all the rest, and adds nothing to a plain reply. A yes needs them both.
        if in_haste or len(samples) < _LONGEST_PLAIN_REPLY * RATE:
            alone = guess(_NO_OPINION, _ALONE)
            if in_haste or (preference.is_plain(alone) and not preference.opposites(alone.text)):
                return alone
        return NOTHING if abandoned() else guess(Letters(self._wav2vec2.logits(samples)), Tuning())


class _Stream:
    """Whisper needs the whole utterance, so feeding only gathers it."""

    def __init__(self, recognise: Callable[[Floats, Callable[[], bool], bool], Guess]) -> None:
        self._recognise, self._samples = recognise, np.zeros(0, np.float32)

    def feed(self, samples: Floats) -> None:
        self._samples = np.concatenate([self._samples, samples])

    def partial(self) -> str:
        return self._recognise(self._samples, bool, True).text

    def finish(self, abandoned: Callable[[], bool] = bool) -> Guess:
        return self._recognise(self._samples, abandoned, False)
