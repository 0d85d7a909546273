"""Templates written out as words: for keeper to suggest, and for the ears to lean towards."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from random import Random

from keeper.language.intents.phrasebook import Choice, Literal, Part, Reference, Slot, templates
from keeper.language.numbers import ORDINALS, number_word

_MOST_OF_ONE_WAY = 12
_MOST_WITH_A_NUMBER = 36  # so that "number five" is heard as well as "number one"
_FILLINGS = {
    "number": [number_word(number) for number in range(1, 7)],
    "ordinal": list(ORDINALS[:6]),
    "player": [f"player {number_word(number)}" for number in range(1, 5)],
    "words": [],  # the ears have their own idea of free words
}
_LESS_USUAL = 0.15


def usual_wording(name: str, number: int = 1) -> str:
    words = _written(templates(name)[0].choice)[0].split()
    wording = " ".join(number_word(number) if word == "one" else word for word in words)
    return wording.removesuffix("s") if wording.startswith("one ") else wording


@cache
def weighted_wordings(name: str) -> dict[str, float]:
    """A wording on an intent's first line weighs 1. On another line, each alternative shares far less."""
    weights: dict[str, float] = {}
    for index, template in enumerate(templates(name)):
        for way in template.choice.ways:
            wordings = _in_a_row(way)
            for wording in filter(None, wordings):
                weights.setdefault(wording.lower(), _LESS_USUAL / len(wordings) ** 0.5 if index else 1)
    return weights


def _written(part: Part) -> list[str]:
    if isinstance(part, Literal):
        return [part.written]
    if isinstance(part, Choice):
        return [wording for way in part.ways for wording in _in_a_row(way)]
    if isinstance(part, Reference):
        return [wording for template in templates(part.name) for wording in _written(template.choice)]
    return _FILLINGS[part.name]


@cache
def _in_a_row(parts: Sequence[Part]) -> list[str]:
    """Every wording, or if there are many, the first and a fixed sample."""
    rows = list(product(*map(_written, parts)))
    most = _MOST_WITH_A_NUMBER if Slot("number") in parts else _MOST_OF_ONE_WAY
    if len(rows) > most:
        rows = [*rows[: most // 2 + 1], *Random(0).sample(rows, most // 2)]
    return list(dict.fromkeys(" ".join(filter(None, row)) for row in rows))
