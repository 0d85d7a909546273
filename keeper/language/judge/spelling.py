"""Mending misspellings and homophones, without mistaking one real word for another."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import groupby, product
from typing import Protocol

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

from keeper.language.judge.grammar import PHRASES, Role
from keeper.language.judge.lexicon import Lexicon
from keeper.language.sounds import distance, sound_of
from keeper.language.text import plain_words, singular

_FURTHEST = 0.7
_FURTHEST_FOR_A_RARE_WORD = 0.4
_FURTHEST_FOR_A_STAND_IN = 0.28
_STAND_IN_HANDICAP = 0.1
_MARGIN = 0.18  # by which another known word must be nearer, to be the one that was meant
_REAL = 150  # uses in the dictionary's corpus, below which a word is likelier to be a slip
_LONGEST = 24
# All are candidates on every card, so that a slip for one is not mended into another.
_LONG_RELATIONS = ("inside", "outside", "beside", "behind", "under", "beneath", "underneath", "above")
_SMALL_WORDS = ("with", "made", "there", "think", "maybe", "sorry", "actually", "mean", "the", "and", "was")


class Dictionary(Protocol):
    def uses(self, word: str) -> int:
        """How often the word occurs in a large corpus; 0 if it is not English."""

    def pronunciations(self, word: str) -> Sequence[str]:
        """Each as ARPAbet phonemes with spaces between."""


class Speller:
    """Mends towards one card's words and their stand-ins, which are given as keys."""

    def __init__(
        self, lexicon: Lexicon, dictionary: Dictionary, own: Collection[str], stand_ins: Collection[str]
    ) -> None:
        self._lexicon = lexicon
        self._dictionary = dictionary
        self.own = frozenset(own)
        self._wanted = frozenset((*own, *stand_ins))
        self._mended: dict[str, str | None] = {}

    def wants(self, key: str) -> bool:
        return key in self._wanted

    def slip_for(self, key: str) -> str | None:
        """The card's word, if the table lists this as a usual way to mishear it."""
        return None if key in self._wanted else min(self._lexicon.heard_as(key) & self._wanted, default=None)

    def homophone(self, word: str) -> str | None:
        if singular(word) in self._wanted:
            return None
        sounds = self._sounds(word) | self._sounds(singular(word))
        return min((self._by_sound[sound] for sound in sounds if sound in self._by_sound), default=None)

    def mend(self, word: str) -> str | None:
        """The key, or the small word, that was meant by a word which the lexicon lacks."""
        if word not in self._mended:
            self._mended[word] = self._mend(word) if word.isalpha() and 1 < len(word) <= _LONGEST else None
        return self._mended[word]

    def mend_pair(self, first: str, second: str, has_unknown: bool) -> str | None:
        """The compound that was meant by two words, of which one is misspelt or a homophone."""
        heard = {f"{one} {two}" for one in self._sounds(first) for two in self._sounds(second)}
        if same_sound := sorted(heard & self._by_sound.keys()):
            return self._by_sound[same_sound[0]]
        if not has_unknown or (self.is_real(first) and self.is_real(second)):
            return None
        cost, key = min(self._costs((first + second)[:_LONGEST]), default=(1.0, ""))
        alone = min(
            (cost for word in (first, second) for cost, _ in self._costs(word[:_LONGEST])), default=1.0
        )
        return key if cost < min(alone, _FURTHEST_FOR_A_STAND_IN) else None

    def is_akin(self, wanted: str, said: str) -> bool:
        """A guess from their spelling: "mud" and "muddy", "gull" and "seagull", "cardi" and "cardigan"."""
        short, long = sorted((wanted, said), key=len)
        if (
            not (wanted + said).isalpha()
            or len(short) < 3
            or self._is_opposite(said)
            or self._is_opposite(wanted)
        ):
            return False
        opening = long.removesuffix(short)
        is_its_head = len(short) > 3 and opening != long and len(opening) > 2 and self.is_real(opening)
        is_clipped = len(said) > 4 and wanted.startswith(said) and not self.is_real(said)
        is_another_form = (
            self._lexicon.role(wanted) is not Role.THING
            and _root(short) == _root(long)
            and len(_root(long)) > 2
        )
        return is_its_head or is_clipped or is_another_form

    def is_real(self, word: str) -> bool:
        return self._dictionary.uses(word) >= _REAL

    def _mend(self, word: str) -> str | None:
        if self._is_opposite(word):
            return None
        if found := self.homophone(word) or self._other_form(word):
            return found
        if self.is_real(word):
            return None
        cost, key = min(self._costs(word), default=(1.0, ""))
        if cost > _MARGIN and (both := self._run_together(word)):
            return both
        if key in self._lexicon.people and (word[0] != key[0] or cost > _FURTHEST_FOR_A_RARE_WORD):
            return None  # Doreen is no slip for Maureen
        if cost > (_FURTHEST_FOR_A_RARE_WORD if self._dictionary.uses(word) else _FURTHEST):
            return None
        rival = self._cost_of_nearest_known(word) if cost > _MARGIN else 1.0
        return None if rival + _MARGIN < cost and rival <= _FURTHEST_FOR_A_STAND_IN else key

    def _run_together(self, word: str) -> str | None:
        """ "Stripedscarf", or "onthe"."""
        for cut in range(2, len(word) - 1):
            if all(singular(part) in self._wanted or part == "the" for part in (word[:cut], word[cut:])):
                return f"{word[:cut]} {word[cut:]}"
        return None

    def _costs(self, word: str) -> list[tuple[float, str]]:
        costs = [(_distance(word, spelling), key) for spelling, key in self._own_spellings.items()]
        for spelling in _shortlist(word, self._other_spellings, 5):
            if (cost := _distance(word, spelling)) <= _FURTHEST_FOR_A_STAND_IN:
                costs.append((cost + _STAND_IN_HANDICAP, self._other_spellings[spelling]))
        return costs

    def _cost_of_nearest_known(self, word: str) -> float:
        return min(
            (_distance(word, key) for key in _shortlist(word, self._lexicon.spellings, 6)), default=1.0
        )

    def _is_opposite(self, word: str) -> bool:
        stem = re.sub(r"^(un|non)|(less|free)$", "", word)
        return stem != word and self._lexicon.role(stem) in (Role.DETAIL, Role.EITHER)

    def _other_form(self, word: str) -> str | None:
        """ "Stripped" for "striped", or "sand" for "sandy"."""
        for spelling, key in self._own_spellings.items():
            if len(word) > 4 and _is_a_slip_of_the_pen(word, spelling):
                return key
            # The table lists the forms of the details that it knows.
            is_detail = self._lexicon.role(key) is Role.DETAIL and not self._lexicon.stand_ins(
                Role.DETAIL, key
            )
            if is_detail and len(_root(word)) > 3 and _root(word) == _root(spelling):
                return key
        return None

    def _spelt(self, keys: Collection[str]) -> dict[str, str]:
        return {"".join(plain_words(self._lexicon.spellings[key])): key for key in sorted(keys) if key}

    @cached_property
    def _own_spellings(self) -> dict[str, str]:
        return self._spelt(self.own) | {word: word for word in _LONG_RELATIONS}

    @cached_property
    def _other_spellings(self) -> dict[str, str]:
        return self._spelt(self._wanted - self.own) | {word: word for word in _SMALL_WORDS}

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        by_sound = {}
        for key in (*sorted(self._wanted - self.own), *sorted(self.own)):
            words = plain_words(self._lexicon.spellings[key])
            if len(words) <= 2 and words not in PHRASES:
                by_sound.update({" ".join(sounds): key for sounds in product(*map(self._sounds, words))})
        return by_sound

    def _sounds(self, word: str) -> set[str]:
        """Pronunciations, with the t of "latter" and the d of "ladder" as one."""
        return {
            re.sub(r"(?<=[AEIOU]\w) T (?=ER|AH L)", " D ", sound)
            for sound in self._dictionary.pronunciations(word)
        }


def _distance(word: str, spelling: str) -> float:
    return min(distance(word, spelling), distance(singular(word), singular(spelling)) + 0.03)


def _shortlist(word: str, spellings: Mapping[str, str], count: int) -> list[str]:
    found = process.extract(word, spellings.keys(), scorer=Indel.normalized_similarity, limit=count)
    return [spelling for spelling, _, _ in found if spelling]


def _is_a_slip_of_the_pen(word: str, spelling: str) -> bool:
    """A letter doubled, two letters exchanged ("sliver"), or the same sound spelt another way."""
    exchanged = len(word) > 5 and sorted(word) == sorted(spelling) and OSA.distance(word, spelling) == 1
    wrong_one_doubled = len(word) == len(spelling) > 5 and _letters(word) == _letters(spelling)
    same_sound = sound_of(word) == sound_of(spelling)
    return exchanged or wrong_one_doubled or same_sound or _undoubled(word) == _undoubled(spelling)


def _letters(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]


def _undoubled(word: str) -> str:
    return re.sub(r"([^aeiou])\1", r"\1", word)


def _root(word: str) -> str:
    return _undoubled(re.sub(r"(ed|en|ey|y|es|s|e|ing|ish)$", "", word))
