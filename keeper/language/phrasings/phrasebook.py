"""The phrasings, read from their files into templates. The parser and the ears both work from these."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product
from random import Random
from typing import Any

from keeper.language.numbers import ORDINALS, number_word
from keeper.language.text import Word, split_words

_PIECES = re.compile(r"[()\[\]|]|<[\w-]+>|\{\w+\}|[^\s()\[\]|<{]+")
_MOST_OF_ONE_WAY = 12
_MOST_WITH_A_NUMBER = 36  # so that "number five" is heard as well as "number one"
_FILLINGS = {
    "number": [number_word(number) for number in range(1, 7)],
    "ordinal": list(ORDINALS[:6]),
    "player": [f"player {number_word(number)}" for number in range(1, 5)],
    "words": [],  # the ears have their own idea of free words
}
_LESS_USUAL = 0.15


@dataclass(frozen=True, slots=True)
class Literal:
    written: str
    words: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Slot:
    name: str  # number, ordinal, player or words


@dataclass(frozen=True, slots=True)
class Reference:
    name: str


@dataclass(frozen=True, slots=True)
class Choice:
    ways: tuple[tuple["Literal | Slot | Reference | Choice", ...], ...]


Part = Literal | Slot | Reference | Choice


@dataclass(frozen=True)
class Template:
    choice: Choice
    value: str  # what follows "=" on its line


def _read_files() -> dict[str, Any]:
    texts = (file.read_text("utf-8") for file in files(__package__).iterdir() if file.name.endswith(".toml"))
    return {name: table for text in texts for name, table in tomllib.loads(text).items()}


_FILES = _read_files()
_KINDS = ("commands", "answers", "choices", "cues", "people", "sides", "dictation", "rows")
_LINES: dict[str, str] = {name: lines for kind in _KINDS for name, lines in _FILES[kind].items()}
COMMANDS: tuple[str, ...] = tuple(_FILES["commands"])
CHOICES = frozenset(_FILES["choices"])
SIDED = tuple(name.removeprefix("asks-") for name in _FILES["sides"] if name.startswith("asks-"))
BARE_COMMANDS: tuple[str, ...] = tuple(_FILES["uses"]["bare"])
FIRST_NAMES = frozenset(_FILES["names"]["first"].split())
COSTLY = frozenset(_FILES["uses"]["costly"])


@cache
def templates(name: str) -> tuple[Template, ...]:
    """The usual wordings come first. There are none for an intent that only a rule reads."""
    lines = (line.partition(" = ") for line in _LINES.get(name, "").splitlines())
    return tuple(Template(_choice(iter(_PIECES.findall(text))), value) for text, _, value in lines if text)


def spoken_words(text: str) -> Iterator[Word]:
    """Words and pauses, spelt one way: "that's", "thats" and "that is" come out alike."""
    for word in split_words(text):
        shortened = text[word.start : word.end].lower().replace("’", "'") == f"{word.text}'s"
        spelt = _FILES["spellings"].get(word.text, word.text)
        if shortened:
            spelt = _FILES["shortened"].get(word.text, spelt)
        yield from (word._replace(text=each) for each in spelt.split())


def _choice(pieces: Iterator[str], optional: bool = False) -> Choice:
    ways: list[list[Part]] = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            ways.append([])
        elif piece in "([":
            ways[-1].append(_choice(pieces, optional=piece == "["))
        elif piece[0] in "<{":
            ways[-1].append((Reference if piece[0] == "<" else Slot)(piece[1:-1]))
        else:
            ways[-1].append(Literal(piece, tuple(word.text for word in spoken_words(piece))))
    return Choice((*[()] * optional, *map(tuple, ways)))


def usual_wording(name: str, number: int = 1) -> str:
    words = _written(templates(name)[0].choice)[0].split()
    wording = " ".join(number_word(number) if word == "one" else word for word in words)
    return wording.removesuffix("s") if wording.startswith("one ") else wording


def label_of(name: str, number: int | None = None) -> str:
    return str(_FILES["labels"].get(name) or usual_wording(name, number or 1).capitalize())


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
