"""Which card, line or word of a card someone means. Only a card that is open may be asked about."""

import re
from collections.abc import Sequence
from typing import TypeVar

from rapidfuzz import fuzz, process

from keeper.games.deck import Card
from keeper.games.recall import Scene
from keeper.games.shift import ShiftCard
from keeper.language.intents.remark import Remark
from keeper.language.judge import Judge
from keeper.language.numbers import numbers_in
from keeper.language.rows import read_row
from keeper.language.text import plain_words

C = TypeVar("C", bound=Card)

_SHORTLIST = 8


def card_named(text: str, cards: Sequence[C], judge: Judge) -> C | None:
    """By its code, its title, its starting shelves or its first line."""
    return _by_code(text, cards) or _by_words(text, cards, judge)


def lines_named(text: str, scene: Scene) -> list[int]:
    said = set(plain_words(text))
    return [
        at for at, line in enumerate(scene.lines) if said & set(plain_words(f"{line.object} {line.place}"))
    ]


def part_named(text: str, scene: Scene) -> str | None:
    asked = set(plain_words(text)) - {"the", "a"}
    parts = (part for line in scene.lines for part in (line.detail, line.object, line.place))
    return next((part for part in parts if asked & set(plain_words(part))), None)


def is_a_position(text: str) -> bool:
    return Remark.of(text).whole(["which"]) is not None


def places_named(text: str) -> list[int]:
    """The numbers of a MemoRandom move, with that of a hand card last."""
    hand = re.search(r"\bhand\W+(?:card\W+)?\w+", text, re.IGNORECASE)
    return numbers_in(f"{text.replace(hand[0], ' ')} {hand[0]}" if hand else text)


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
