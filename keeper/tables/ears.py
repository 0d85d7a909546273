"""From a recording to the words in it. The microphone, the phones and `keeper hear` all come this way."""

import threading
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from keeper.games.deck import Deck
from keeper.host.kit import Kit, make_judge
from keeper.host.table import Said
from keeper.language.expect import Expect, Kind
from keeper.language.listening.stakes import fluent, opposites, what_matters
from keeper.language.listening.vocabulary import Vocabulary
from keeper.language.turns import is_outright, is_set_reply, is_whole_entry
from keeper.language.wordings import joined
from keeper.problem import Problem
from keeper.speech.audio import LONGEST_SECONDS, RATE, Audio, Samples, silence
from keeper.speech.listening.endpointing import stretches_of_speech
from keeper.speech.recognisers.choice import open_recogniser
from keeper.speech.recognisers.recogniser import Guess, Preference, Recogniser, Stream
from keeper.storage.dictionary import EnglishDictionary
from keeper.storage.vocabulary import generator_words

_BEYOND_DOUBT = 0.75
_PLAIN_SET_REPLY, _PLAIN_ENTRY = 0.8, 0.9
_COMMON_WORDS = 20_000


class _Following(NamedTuple):
    stream: Stream
    preference: Preference
    fed: Samples


class Ears:
    """Any number of threads may use them at once."""

    def __init__(self, recogniser: Recogniser, vocabulary: Vocabulary | Callable[[], Vocabulary]) -> None:
        self._recogniser = recogniser
        self._vocabulary = vocabulary if callable(vocabulary) else lambda: vocabulary
        self._preferences = lru_cache(maxsize=32)(self._new_preference)
        self._turn = threading.Lock()
        self._open: _Following | None = None
        self.streams = recogniser.streams
        stretches_of_speech(Audio(silence(0.1, RATE), RATE))  # this loads the detector
        recogniser.prepare(self._preference(Expect(Kind.ENTRY)))

    def hear(
        self, audio: Audio, expect: Expect, abandoned: Callable[[], bool] = bool, faint: bool = False
    ) -> Said:
        """The text is empty for silence or noise, and is still the best guess when not `sure`.

        Once `abandoned` is true the caller has no use for the answer, and the work may stop early.
        In `faint` speech a "not" is easily lost, so a yes or a no has to be plainer.
        """
        if audio.seconds > LONGEST_SECONDS:
            raise Problem(f"That recording is longer than {LONGEST_SECONDS:g} seconds. Say it in parts.")
        guesses = []
        for stretch in () if abandoned() else stretches_of_speech(audio):
            with self._turn:
                stream = self._fed(stretch, expect)
                self._open = None
                guesses.append(stream.finish(abandoned))
        guesses = [guess for guess in guesses if guess.text]
        wordings = tuple(
            (fluent(text, expect), chance) for text, chance in joined([g.wordings for g in guesses])
        )
        text, is_sure = wordings[0][0] if wordings else "", all(guess.sure for guess in guesses)
        if faint and "yes" in expect.intents:
            is_sure = all(guess.confidence >= _BEYOND_DOUBT for guess in guesses) and is_outright(text)
        return Said(text, is_sure, wordings=wordings)

    def prepare(self, expect: Expect) -> None:
        """This reply is coming, so get ready while the player is still drawing breath."""
        with self._turn:
            self._recogniser.prepare(self._preference(expect))

    def follow(self, so_far: Audio, expect: Expect) -> None:
        """If the ears `stream`, they decode an unfinished utterance now, and `hear` has less to do."""
        if self.streams and so_far.rate == RATE:
            with self._turn:
                self._fed(so_far.samples, expect)

    def partial(self, so_far: Audio, expect: Expect) -> str:
        """A quick first idea of an unfinished utterance."""
        with self._turn:
            return self._fed(so_far.at_rate(RATE).samples, expect).partial()

    def knows(self, word: str) -> bool:
        with self._turn:
            return self._recogniser.knows(word.lower())

    def unknown_words(self) -> list[str]:
        """The deck's words that this recogniser can never hear."""
        return [word for word in self._vocabulary().deck_words() if not self.knows(word)]

    def _fed(self, samples: Samples, expect: Expect) -> Stream:
        """The open stream gets only what is new, if these samples carry on from the last."""
        preference, last = self._preference(expect), self._open
        if not (
            last and last.preference is preference and np.array_equal(last.fed, samples[: len(last.fed)])
        ):
            last = _Following(self._recogniser.stream(preference), preference, samples[:0])
        last.stream.feed(samples[len(last.fed) :])
        self._open = last._replace(fed=samples)
        return last.stream

    def _preference(self, expect: Expect) -> Preference:
        return self._preferences(self._vocabulary(), expect)

    def _new_preference(self, vocabulary: Vocabulary, expect: Expect) -> Preference:
        def is_plain(guess: Guess) -> bool:
            if guess.confidence > _PLAIN_ENTRY and is_whole_entry(guess.text, expect):
                return True
            return guess.confidence > _PLAIN_SET_REPLY and is_set_reply(guess.text, expect)

        meaning, against = partial(what_matters, expect=expect), partial(opposites, expect=expect)
        return Preference(*vocabulary.chain(expect), is_plain, meaning, against)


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
