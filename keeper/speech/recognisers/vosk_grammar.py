"""A Preference as a Vosk grammar.

Vosk counts the word pairs in a list of phrases, and hears no word that the list lacks. So the grades
become how often a word is listed, and common words stand in for the rest of English: without such
decoys, Vosk turns anything at all into a listed word, at full confidence.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate
from random import Random

from keeper.speech.recognisers.recogniser import ANY_WORD, END, START, Preference, Weights, shares

UNKNOWN = "[unk]"
_SENTENCES = 6000
_LONGEST_SENTENCE = 24
_RAREST_OPENING = 0.06  # Vosk learns only the word pairs that are drawn
_UNKNOWN_SHARE = 0.1  # of the unlisted words


class _Urn:
    def __init__(self, weights: Weights) -> None:
        self.names = [name for name, weight in weights.items() if weight > 0]
        self._totals = list(accumulate(weights[name] for name in self.names))

    def draw(self, chance: Random) -> str:
        return chance.choices(self.names, cum_weights=self._totals)[0] if self.names else ""


def grammar_of(preference: Preference, decoys: Weights, spelt: Callable[[str], str | None]) -> list[str]:
    """`spelt` gives a phrase in the model's own words, or None if the model lacks one of them."""

    def urn(words: Weights) -> _Urn:
        spellings = {word: word if word == ANY_WORD else spelt(word) for word in words}
        return _Urn({known: words[word] for word, known in spellings.items() if known})

    slots = {slot: urn(words) for slot, words in preference.words.items()}
    others = urn({**decoys, UNKNOWN: _UNKNOWN_SHARE * sum(decoys.values()) or 1})
    follows = {slot: _Urn(following) for slot, following in preference.follows.items()}
    openings = shares(preference.follows[START])
    follows[START] = _Urn({slot: max(share, _RAREST_OPENING) for slot, share in openings.items()})
    chance = Random(0)

    def sentence() -> Iterator[str]:
        slot = START
        for _ in range(_LONGEST_SENTENCE):
            if (slot := follows[slot].draw(chance)) == END:
                return
            word = slots[slot].draw(chance)
            yield others.draw(chance) if word == ANY_WORD else word

    every_word = sorted({name for each in (*slots.values(), others) for name in each.names} - {ANY_WORD})
    sentences = (" ".join(filter(None, sentence())) for _ in range(_SENTENCES))
    return [*every_word, *filter(None, sentences)]
