"""From a recording to the words in it. The microphone, the phones and `keeper hear` all come this way."""

import threading
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from keeper.games.deck import Deck
from keeper.host.kit import Kit, make_judge
from keeper.host.table import Heard
from keeper.language.expect import Expect, Kind
from keeper.language.listening.vocabulary import Vocabulary
from keeper.language.turns import is_outright, is_set_reply, is_whole_entry
from keeper.problem import Problem
from keeper.speech.audio import LONGEST_SECONDS, RATE, Audio
from keeper.speech.listening.endpointing import stretches_of_speech
from keeper.speech.recognisers.choice import models_needed, open_recogniser
from keeper.speech.recognisers.recogniser import Guess, Preference, Recogniser
from keeper.storage.dictionary import EnglishDictionary
from keeper.storage.vocabulary import generator_words

__all__ = ["Ears", "models_needed", "open_ears", "vocabulary_of"]

_SURE, _BEYOND_DOUBT = 0.35, 0.55
_PLAIN_SET_REPLY, _PLAIN_ENTRY = 0.6, 0.8
_COMMON_WORDS = 20_000


class Ears:
    """Any number of threads may use them at once."""

    def __init__(self, recogniser: Recogniser, vocabulary: Vocabulary | Callable[[], Vocabulary]) -> None:
        self._recogniser = recogniser
        self._vocabulary = vocabulary if callable(vocabulary) else lambda: vocabulary
        self._preferences = lru_cache(maxsize=32)(self._new_preference)
        self._turn = threading.Lock()
        self.streams = recogniser.streams
        recogniser.prepare(self._preference(Expect(Kind.ENTRY)))

    def hear(
        self, audio: Audio, expect: Expect, abandoned: Callable[[], bool] = bool, faint: bool = False
    ) -> Heard:
        """The text is empty for silence or noise, and is still the best guess when not `sure`.

        Once `abandoned` is true the caller has no use for the answer, and the work may stop early.
        In `faint` speech a "not" is easily lost, so a yes or a no has to be plainer.
        """
        if audio.seconds > LONGEST_SECONDS:
            raise Problem(f"That recording is longer than {LONGEST_SECONDS:g} seconds. Say it in parts.")
        guesses = []
        for stretch in stretches_of_speech(audio):
            with self._turn:
                guesses.append(self._recogniser.recognise(stretch, self._preference(expect), abandoned))
        guesses = [guess for guess in guesses if guess.text]
        text = " ".join(guess.text for guess in guesses)
        confidence = min((guess.confidence for guess in guesses), default=1)
        if faint and "yes" in expect.intents:
            return Heard(text, confidence >= _BEYOND_DOUBT and is_outright(text))
        return Heard(text, confidence >= _SURE)

    def prepare(self, expect: Expect) -> None:
        """This reply is coming, so get ready while the player is still drawing breath."""
        with self._turn:
            self._recogniser.prepare(self._preference(expect))

    def follow(self, so_far: Audio, expect: Expect) -> None:
        """If the ears `stream`, they decode an unfinished utterance now, and `hear` has less to do."""
        if self.streams and so_far.rate == RATE:
            with self._turn:
                self._recogniser.follow(so_far.samples, self._preference(expect))

    def knows(self, word: str) -> bool:
        with self._turn:
            return self._recogniser.knows(word.lower())

    def unknown_words(self) -> list[str]:
        """The deck's words that this recogniser can never hear."""
        return [word for word in self._vocabulary().deck_words() if not self.knows(word)]

    def _preference(self, expect: Expect) -> Preference:
        return self._preferences(self._vocabulary(), expect)

    def _new_preference(self, vocabulary: Vocabulary, expect: Expect) -> Preference:
        def is_plain(guess: Guess) -> bool:
            if guess.confidence > _PLAIN_ENTRY and is_whole_entry(guess.text, expect):
                return True
            return guess.confidence > _PLAIN_SET_REPLY and is_set_reply(guess.text, expect)

        return Preference(*vocabulary.chain(expect), is_plain)


def open_ears(deck: Deck, recogniser: str | None = None, extra_words: Iterable[str] = ()) -> Ears:
    """Ears that lean towards the whole deck's words. The model is fetched if need be."""
    return Ears(open_recogniser(recogniser, common_words), vocabulary_of(deck, extra_words))


def following_ears(in_use: Callable[[], Kit], recogniser: str | None) -> Ears:
    """Ears that lean towards whichever deck the table has chosen."""
    vocabulary = cache(lambda kit: Vocabulary(kit.deck, kit.judge, generator_words()))
    return Ears(open_recogniser(recogniser, common_words), lambda: vocabulary(in_use()))


def vocabulary_of(deck: Deck, extra_words: Iterable[str] = ()) -> Vocabulary:
    return Vocabulary(deck, make_judge(deck), generator_words(), extra_words)


def common_words() -> dict[str, float]:
    return {word: float(uses) for word, uses in EnglishDictionary().commonest(_COMMON_WORDS)}
