"""Which deck, card, line or word someone means. Only a card that is open may be asked about."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rapidfuzz import fuzz, process

from keeper.games.deck import Card
from keeper.games.recall import Scene
from keeper.games.shift import OBJECTS, ShiftCard
from keeper.language.intents.intent import UNKNOWN
from keeper.language.judge import Judge
from keeper.language.numbers import numbers_in
from keeper.language.phrasings.remark import Remark, sound_alike
from keeper.language.rows import read_row
from keeper.language.sounds import distance
from keeper.language.text import key_of, plain_words, singular, written_words

C = TypeVar("C", bound=Card)

_SHORTLIST = 8
_ALIKE = 85
_MISTAKABLE = 0.6
_SMALL_WORDS = frozenset(("a", "an", "the", "of", "on", "in", "by", "to", "at", "and", "with", "one", "it"))


def card_named(text: str, cards: Sequence[C], judge: Judge) -> C | None:
    """By its code, its title, its starting shelves or its first line."""
    return _by_code(text, cards) or _by_words(text, cards, judge)


def title_named(text: str, titles: Iterable[str]) -> str | None:
    """A recogniser spells and spaces a name its own way: "Gran's sea side" for grans-seaside."""
    words = written_words(text)
    runs = [key_of(" ".join(words[at : at + size])) for at in range(len(words)) for size in range(1, 6)]
    likeness = {title: max((fuzz.ratio(key_of(title), run) for run in runs), default=0) for title in titles}
    best = max(likeness, key=lambda title: (likeness[title], len(title)), default=None)
    return best if best and likeness[best] >= _ALIKE else None


def title_hinted(text: str, titles: Iterable[str]) -> str | None:
    """The only one that shares a word with it, as "my vocab deck" does with week-7-vocabulary."""
    said = [word for word in plain_words(text) if len(word) > 3 and word not in ("deck", "cards", "scenes")]
    hinted = [title for title in titles if any(part.startswith(tuple(said)) for part in plain_words(title))]
    return hinted[0] if len(hinted) == 1 else None


def likeliest_name(heard: str, names: Sequence[str]) -> int:
    """The seat whose name this one was most likely mistaken for, or UNKNOWN."""
    apart = [
        0 if sound_alike(heard, name) else distance(key_of(heard) or "?", key_of(name) or "?")
        for name in names
    ]
    return apart.index(min(apart)) if apart and min(apart) <= _MISTAKABLE else UNKNOWN


def gives_away(card: Card, judge: Judge) -> bool:
    """Whether its title has a word that could be part of an answer."""
    lines = card.lines if isinstance(card, Scene) else ()
    parts = [part for line in lines for part in (line.detail, line.object, line.place)] or OBJECTS
    wordings = [*parts, *(same for part in parts for same in judge.equivalents_of(part))]
    answers = {singular(word) for wording in wordings for word in plain_words(wording)} - _SMALL_WORDS
    return not answers.isdisjoint(map(singular, plain_words(card.title)))


def lines_named(text: str, scene: Scene) -> list[int]:
    said = set(plain_words(text))
    return [
        at for at, line in enumerate(scene.lines) if said & set(plain_words(f"{line.object} {line.place}"))
    ]


def part_named(text: str, scene: Scene) -> str | None:
    asked = set(plain_words(text)) - {"the", "a"}
    parts = (part for line in scene.lines for part in (line.detail, line.object, line.place))
    return next((part for part in parts if asked & set(plain_words(part))), None)


def _by_code(text: str, cards: Sequence[C]) -> C | None:
    numbers = numbers_in(re.sub(r"(?<=[^\W\d])(?=\d)", " ", text))
    if len(Remark.of(text).words) > 4 + len(numbers):
        return None
    numbers = [number for number in numbers if number] or numbers  # "oh seven" and "zero seven" are seven
    matches = [card for card in cards if numbers and list(map(int, re.findall(r"\d+", card.code))) == numbers]
    return matches[0] if len(matches) == 1 else None


def _by_words(text: str, cards: Sequence[C], judge: Judge) -> C | None:
    said, row = f" {' '.join(plain_words(text))} ", read_row(text).row
    titled = [card for card in cards if card.title and f" {' '.join(plain_words(card.title))} " in said]
    starting = [card for card in cards if isinstance(card, ShiftCard) and card.start == row]
    scenes = [card for card in cards if isinstance(card, Scene)]
    first_lines = {scene: " ".join(plain_words(str(scene.lines[0]))) for scene in scenes}
    likely = process.extract(said.strip(), first_lines, scorer=fuzz.token_sort_ratio, limit=_SHORTLIST)
    marked = ((scene, judge.mark_sheet(scene, [text])[0]) for _, _, scene in likely)
    opening = [scene for scene, mark in marked if mark.points and mark.line == 0]
    described = [
        scene
        for scene in scenes
        for line in scene.lines
        if all(f" {' '.join(plain_words(thing))} " in said for thing in (line.object, line.place))
    ]
    matches: list[C] = [*titled, *starting, *opening, *(described if len(described) == 1 else ())]
    return matches[0] if matches else None
