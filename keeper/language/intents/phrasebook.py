"""The phrasings, read from their files into templates. The parser and the ears both work from these."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from keeper.language.words import Word, split_words

_PIECES = re.compile(r"[()\[\]|]|<[\w-]+>|\{\w+\}|[^\s()\[\]|<{]+")
_IS_SHORTENED = frozenset(
    [
        "that",
        "it",
        "what",
        "there",
        "here",
        "who",
        "he",
        "she",
        "where",
        "how",
        "everyone",
        "everybody",
        "one",
    ]
)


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
    folder = files(__package__) / "phrasings"
    texts = (file.read_text(encoding="utf-8") for file in folder.iterdir())
    return {name: table for text in texts for name, table in tomllib.loads(text).items()}


_FILES = _read_files()
_LINES: dict[str, str] = _FILES["commands"] | _FILES["answers"] | _FILES["choices"] | _FILES["cues"]
COMMANDS: tuple[str, ...] = tuple(_FILES["commands"])
CHOICES = frozenset(_FILES["choices"])
BARE_COMMANDS: tuple[str, ...] = tuple(_FILES["uses"]["bare"])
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
        if shortened and (word.text in _IS_SHORTENED or word.text == "let"):
            spelt += " us" if word.text == "let" else " is"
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
