"""What would make a scene unfair to the players who hear it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations

from rapidfuzz.distance import OSA

from keeper.games.recall import Scene, SceneLine
from keeper.language.judge import Judge
from keeper.language.judge.lexicon import name_key
from keeper.language.judge.spelling import Dictionary
from keeper.language.sounds import sound_of
from keeper.language.text import plain_words

_SLOTS = ("detail", "object", "place")
_OPENING_CONSONANTS = re.compile("^[^aeiou]+")
_VOWELS = re.compile("[aeiouAEIOUW]")
# Marking is far slower than the other checks, and a deck's odd words have mostly shown up by then.
_MOST_CARDS_MARKED = 200


class SceneFlaws:
    def __init__(self, judge: Judge, dictionary: Dictionary) -> None:
        self._judge = judge
        self._dictionary = dictionary
        self._pronounced: Callable[[str], frozenset[str]] = cache(
            lambda part: frozenset(dictionary.pronunciations(part.lower()))
        )
        self._stand_ins: Callable[[str], frozenset[str]] = cache(
            lambda part: frozenset(map(name_key, judge.equivalents_of(part))) | {name_key(part)}
        )
        self._parts_marked: set[str] = set()
        self._marked = 0

    def flaws(self, scene: Scene) -> Iterator[str]:
        twins = set()
        for number, line in enumerate(scene.lines, 1):
            if not line.detail:
                yield f'line {number} has no detail, so the thing and its place will score: "{line}"'
        for (first, one), (second, other) in combinations(enumerate(scene.lines, 1), 2):
            if self._interchangeable(one, other):
                twins |= {first, second}
                yield f'the judge cannot tell lines {first} and {second} apart: "{one}" and "{other}"'
                continue
            for slot in _SLOTS:
                words = getattr(one, slot), getattr(other, slot)
                if all(words) and (sound_alike(*words) or self._are_homophones(*words)):
                    yield f'"{words[0]}" in line {first} and "{words[1]}" in line {second} sound alike.'
        if not twins:
            yield from self._lines_that_cannot_score(scene)

    def without_equivalents(self, scenes: Iterable[Scene]) -> list[str]:
        """The details, objects and places for which only the very word will score."""
        words = dict.fromkeys(
            word
            for line in (line for scene in scenes for line in scene.lines)
            for part in self._judge.needed_for(line)
            for word in re.split(" and | or ", part)
            if word
            and not word[0].isdigit()
            and re.search(rf"(?i)(?<!\S){re.escape(word)}(?![\w'-])", str(line))
        )
        return [word for word in words if self._is_unfamiliar(word)]

    def is_english(self, word: str) -> bool:
        return word[0].isdigit() or bool(self._dictionary.pronunciations(word) or self._dictionary.uses(word))

    def _are_homophones(self, one: str, other: str) -> bool:
        return _key(one) != _key(other) and not self._pronounced(one).isdisjoint(self._pronounced(other))

    def _is_unfamiliar(self, part: str) -> bool:
        # "Box" for "sewing box" is no other word for it.
        return not self._stand_ins(part) - {name_key(part), *map(name_key, plain_words(part))}

    def _interchangeable(self, one: SceneLine, other: SceneLine) -> bool:
        pairs = zip((*_parts(one), one.relation), (*_parts(other), other.relation), strict=True)
        return all(self._either_stands_in(*pair) for pair in pairs)

    def _either_stands_in(self, one: str, other: str) -> bool:
        return _key(one) in self._stand_ins(other) or _key(other) in self._stand_ins(one)

    def _lines_that_cannot_score(self, scene: Scene) -> Iterator[str]:
        parts = {part for line in scene.lines for part in _parts(line)} - self._parts_marked
        if self._marked == _MOST_CARDS_MARKED or not any(map(self._is_unfamiliar, parts)):
            return
        self._parts_marked |= parts
        self._marked += 1
        marks = self._judge.mark_sheet(scene, [str(line) for line in scene.lines])
        for index, mark in enumerate(marks):
            if mark.line != index:
                yield f'line {index + 1} would not score even word for word: "{mark.entry}"'


def words_of(scenes: Iterable[Scene]) -> list[str]:
    """Each word that a player may have to say, once."""
    parts = dict.fromkeys(part for scene in scenes for line in scene.lines for part in _parts(line))
    return list(dict.fromkeys(word for part in parts for word in plain_words(part)))


@lru_cache(maxsize=65536)
def sound_alike(one: str, other: str) -> bool:
    """Whether the words in which two parts differ could be taken for each other across a table."""
    shared = set(plain_words(one)) & set(plain_words(other))
    first, second = (
        "".join(word for word in plain_words(part) if word not in shared) for part in (one, other)
    )
    if not (first.isalpha() and second.isalpha() and (first + second).isascii()):
        return False
    sounds = sound_of(first), sound_of(second)
    slips = 2 if min(map(len, sounds)) >= 6 else 1  # "basket" and "blanket"; "bell" and "ball"
    if OSA.distance(*sounds) <= slips or OSA.distance(first, second) <= 1:
        return True
    rhymes = [_OPENING_CONSONANTS.sub("", word) for word in (first, second)]  # "glass" and "brass"
    frames = [_VOWELS.sub("", sound) for sound in sounds]  # "felt" and "flat"
    return any(left == right and len(left) >= 3 for left, right in (rhymes, frames))


_key = lru_cache(maxsize=65536)(name_key)


def _parts(line: SceneLine) -> tuple[str, str, str]:
    return line.detail, line.object, line.place
