"""Vosk as a recogniser: light, and able to decode while the player is still speaking."""

import json
import math
import re
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from keeper.problem import Problem
from keeper.speech.audio import RATE
from keeper.speech.recognisers.recogniser import (
    ANY_WORD,
    END,
    NOTHING,
    START,
    UNKNOWN_WORD,
    Floats,
    Guess,
    Preference,
    Weights,
    pooled,
    shares,
    words_in,
)

_BLOCK = RATE // 4
_DECOYS = 2000
_ALTERNATIVES = 10
_SURE = 0.6
_CURE = "Name the folder that holds am/ and conf/, or run `keeper models get vosk`."

UNKNOWN = "[unk]"
_WORDS = 24_000
_LONGEST_SENTENCE = 24
_RAREST_OPENING = 0.06  # Vosk learns only the word pairs that are drawn
_UNKNOWN_SHARE = 0.1  # of the unlisted words


class _Stream:
    def __init__(self, decoder: Any, meaning: Callable[[str], Hashable]) -> None:
        self._decoder, self._meaning = decoder, meaning
        self._scores = {"": 0.0}  # of each wording so far, the best first
        if decoder:
            decoder.Reset()

    def feed(self, samples: Floats) -> None:
        for first in range(0, len(samples) if self._decoder else 0, _BLOCK):
            block = np.clip(samples[first : first + _BLOCK], -1, 1) * 32767
            if self._decoder.AcceptWaveform(block.astype(np.int16).tobytes()):
                self._go_on_with(self._decoder.Result())

    def partial(self) -> str:
        # Just after an endpoint, Vosk gives no "partial" at all.
        latest = _read(self._decoder.PartialResult()).get("partial", "") if self._decoder else ""
        return _text(f"{next(iter(self._scores))} {latest}")

    def finish(self, abandoned: Callable[[], bool] = bool) -> Guess:
        if self._decoder:
            self._go_on_with(self._decoder.FinalResult())
        return guess_from(self._scores, self._meaning)

    def _go_on_with(self, result: str) -> None:
        endings = _read(result).get("alternatives") or [{"text": "", "confidence": 0}]
        longer = [
            (f"{text} {ending['text']}", score + ending["confidence"])
            for text, score in self._scores.items()
            for ending in endings
        ]
        self._scores = dict(sorted(longer, key=lambda pair: -pair[1])[:_ALTERNATIVES])


def guess_from(scores: Mapping[str, float], meaning: Callable[[str], Hashable]) -> Guess:
    """`scores` are the logarithms of each wording's likelihood, the best first."""
    best = next(iter(scores))
    if set(best.split()) <= {UNKNOWN}:
        return NOTHING
    (text, own), *rivals = pooled(
        ((_text(each), math.exp(score - scores[best])) for each, score in scores.items()), meaning
    )
    total = own + sum(odds for _, odds in rivals)
    ranked = [(text, own), *sorted(rivals, key=lambda rival: -rival[1])]
    wordings = tuple((wording, odds / total) for wording, odds in ranked if wording)
    return Guess(wordings, own / total >= _SURE and UNKNOWN not in best)


def _text(words: str) -> str:
    """An unknown word must leave a mark, or "keeper [unk] score" would close up into a command."""
    return " ".join(UNKNOWN_WORD if word == UNKNOWN else word for word in words.split())


class Vosk:
    streams = True

    def __init__(self, folder: Path, decoys: Weights) -> None:
        """`decoys` are common words with their frequencies."""
        self._vosk, self._model = _load(folder)
        self._decoys = dict(sorted(decoys.items(), key=lambda pair: -pair[1])[:_DECOYS])
        # A model with a ready-made graph takes no grammar, and hears its whole vocabulary.
        self._takes_grammar = not any(folder.glob("**/HCLG.fst"))
        # Vosk's SetGrammar aborts in mid-utterance and is missing on macOS, so each has its own decoder.
        self._decoder = lru_cache(maxsize=8)(self._new_decoder)

    def prepare(self, preference: Preference) -> None:
        self._decoder(preference)

    def knows(self, word: str) -> bool:
        return self._spelt(word) is not None

    def stream(self, preference: Preference) -> _Stream:
        return _Stream(self._decoder(preference), preference.meaning)

    def _new_decoder(self, preference: Preference) -> Any:
        arguments = []
        if self._takes_grammar:
            grammar = grammar_of(preference, self._decoys, self._spelt)
            if not grammar:
                return None  # an empty grammar crashes the process
            arguments.append(json.dumps(grammar, ensure_ascii=False))
        decoder = self._vosk.KaldiRecognizer(self._model, RATE, *arguments)
        decoder.SetMaxAlternatives(_ALTERNATIVES)
        return decoder

    def _spelt(self, phrase: str) -> str | None:
        """A grammar only narrows the model's vocabulary, and drops other words with a mere warning."""
        # Taking only words also keeps out the model's own symbols, such as <eps>, which abort it.
        words = [phrase] if phrase == UNKNOWN else words_in(phrase)
        known = words and all(self._model.vosk_model_find_word(word) >= 0 for word in words)
        return " ".join(words) if known else None


def _read(result: str) -> Any:
    # In a locale with decimal commas, Vosk writes them into its JSON.
    return json.loads(re.sub(r"(?<=\d),(?=\d)", ".", result))


def _load(folder: Path) -> tuple[Any, Any]:
    if not any((folder / name).is_file() for name in ("am/final.mdl", "final.mdl")):
        raise Problem(f"{folder} is neither a Vosk model nor a Whisper one. {_CURE}")
    if sys.platform == "win32" and not str(folder.absolute()).isascii():
        raise Problem(
            f"On Windows, Vosk cannot read {folder}, because its path has letters outside A to Z. "
            "Set KEEPER_MODELS to a plain folder such as C:\\keeper, or move the model there and name it."
        )
    try:
        import vosk
    except (ImportError, OSError) as error:
        raise Problem(f"Vosk does not load here ({error}). Use --recogniser whisper-base.") from error
    vosk.SetLogLevel(-1)
    try:
        return vosk, vosk.Model(str(folder))
    except Exception as error:  # Vosk raises nothing more exact
        raise Problem(f"The Vosk model in {folder} is damaged or incomplete. Unpack it again.") from error


class _Urn:
    def __init__(self, weights: Weights) -> None:
        self.names = [name for name, weight in weights.items() if weight > 0]
        self._totals = list(accumulate(weights[name] for name in self.names))

    def draw(self, chance: Random) -> str:
        return chance.choices(self.names, cum_weights=self._totals)[0] if self.names else ""


def grammar_of(preference: Preference, decoys: Weights, spelt: Callable[[str], str | None]) -> list[str]:
    """`spelt` gives a phrase in the model's own words, or None if the model lacks one of them.

    Vosk has no state for the start of a sentence, so each opening gets its share of the phrases.
    """

    def urn(words: Weights) -> _Urn:
        spellings = {word: word if word == ANY_WORD else spelt(word) for word in words}
        return _Urn({known: words[word] for word, known in spellings.items() if known})

    slots = {slot: urn(words) for slot, words in preference.words.items()}
    others = urn({**decoys, UNKNOWN: _UNKNOWN_SHARE * sum(decoys.values()) or 1})
    follows = {slot: _Urn(following) for slot, following in preference.follows.items()}
    chance = Random(0)

    def sentence(slot: str) -> Iterator[str]:
        for _ in range(_LONGEST_SENTENCE):
            word = slots[slot].draw(chance)
            yield others.draw(chance) if word == ANY_WORD else word
            if (slot := follows[slot].draw(chance)) == END:
                return

    grammar = sorted({name for each in (*slots.values(), others) for name in each.names} - {ANY_WORD})
    for opening, share in shares(preference.follows[START]).items():
        words_left = 0 if opening == END else _WORDS * max(share, _RAREST_OPENING)
        while words_left > 0:
            grammar.append(" ".join(filter(None, sentence(opening))))
            words_left -= grammar[-1].count(" ") + 1
    return list(filter(None, grammar))
