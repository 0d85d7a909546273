"""A Preference as a Vosk grammar.

Vosk counts the word pairs in a list of phrases, and hears no word that the list lacks. So the grades
become how often a word is listed, and common words stand in for the rest of English: without such
decoys, Vosk turns anything at all into a listed word, at full confidence.

Vosk has no state for the start of a sentence: a word opens one as often as it is listed anywhere. So
each opening gets its share of the list's words, or long talk would crowd out the one-word replies.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate
from random import Random

from keeper.speech.recognisers.recogniser import ANY_WORD, END, START, Preference, Weights, shares

UNKNOWN = "[unk]"
_WORDS = 24_000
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
