"""From a recording to the words in it. The microphone, the phones and `keeper hear` all come this way."""

import threading
from collections.abc import Iterable
from functools import lru_cache

from keeper.games.deck import Deck
from keeper.host.table import Heard
from keeper.language.expect import Expect, Kind
from keeper.language.judge import Judge
from keeper.language.vocabulary import Vocabulary
from keeper.speech.audio import Audio
from keeper.speech.endpointing import find_utterances
from keeper.speech.recognisers.choice import models_needed, open_recogniser
from keeper.speech.recognisers.recogniser import RATE, Preference, Recogniser
from keeper.storage.dictionary import EnglishDictionary
from keeper.storage.equivalents import load_equivalents
from keeper.storage.vocabulary import generator_words

__all__ = ["Ears", "models_needed", "open_ears"]


class Ears:
    def __init__(self, recogniser: Recogniser, vocabulary: Vocabulary) -> None:
        self._recogniser, self._vocabulary = recogniser, vocabulary
        self._preference = lru_cache(maxsize=32)(lambda expect: Preference(*vocabulary.chain(expect)))
        self._turn = threading.Lock()
        recogniser.prepare(self._preference(Expect(Kind.ENTRY)))

    def hear(self, audio: Audio, expect: Expect) -> Heard:
        """The text is empty for silence or noise. Any number of threads may call this at once."""
        audio = audio.at_rate(RATE)
        with self._turn:
            if not find_utterances(audio):
                return Heard("")
            guess = self._recogniser.recognise(audio.samples, self._preference(expect))
        return Heard(guess.text, guess.confidence > 0.2)

    def knows(self, word: str) -> bool:
        with self._turn:
            return self._recogniser.knows(word.lower())


def open_ears(deck: Deck, recogniser: str | None = None, extra_words: Iterable[str] = ()) -> Ears:
    """Ears that lean towards the whole deck's words. The model is fetched if need be."""
    return Ears(open_recogniser(recogniser), vocabulary_of(deck, extra_words))


def vocabulary_of(deck: Deck, extra_words: Iterable[str] = ()) -> Vocabulary:
    table = load_equivalents()
    judge = Judge(deck, table.links, table.lists, EnglishDictionary())
    return Vocabulary(deck, judge, generator_words(), extra_words)
