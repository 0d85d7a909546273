"""Whisper as a recogniser."""

import math
from functools import lru_cache
from pathlib import Path

from keeper.speech.recognisers.recogniser import RATE, Floats, Guess, Preference
from keeper.speech.recognisers.whisper.conversion import converted
from keeper.speech.recognisers.whisper.features import log_mel, loud_frames
from keeper.speech.recognisers.whisper.leaning import Leaning
from keeper.speech.recognisers.whisper.network import Network
from keeper.speech.recognisers.whisper.search import Search, Tuning
from keeper.speech.recognisers.whisper.spelling import Spelling

_SILENCE_AFTER = 2.0  # seconds; with less, Whisper doubts that the speaker has finished
_LONGEST_WINDOW = 30.0


class Whisper:
    streams = False

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        """`folder` holds config.json, tokenizer.json and model.safetensors as OpenAI publishes them."""
        self._spelling = Spelling(folder)
        self._network = Network(converted(folder, self._spelling), threads)
        self._leaning = lru_cache(maxsize=16)(lambda preference: Leaning(preference, self._spelling))

    def prepare(self, preference: Preference) -> None:
        self._leaning(preference)

    def follow(self, samples: Floats, preference: Preference) -> None:
        """Whisper needs the whole utterance."""

    def knows(self, word: str) -> bool:
        return bool(self._spelling.ways_to_write(word))

    def recognise(self, samples: Floats, preference: Preference) -> Guess:
        features, speaking = window(samples)
        sound = self._network.encode(features)
        search = Search(self._network.decoder(sound), self._spelling, self._leaning(preference), Tuning())
        found = search.run(speaking)
        confidence = 1 / sum(math.exp(each.score - found[0].score) for each in found)
        return Guess(self._spelling.text(found[0].columns), confidence)


def window(samples: Floats) -> tuple[Floats, Floats]:
    seconds = len(samples) / RATE
    return log_mel(samples, min(seconds + _SILENCE_AFTER, _LONGEST_WINDOW)), loud_frames(samples)
