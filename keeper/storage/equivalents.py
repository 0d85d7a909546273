"""The table of equivalents: the built-in files, and the user's own."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from keeper import places
from keeper.problem import Problem
from keeper.storage.files import decode, parse_toml

_FORMAT = 1
_SECTIONS = ("details", "things", "relations")
_GRADES = ("same", "close", "heard")
_LISTS = (
    *_SECTIONS,
    "rivals",
    "opinions",
    "features",
    "scenery",
    "parts",
    "everyday_details",
    "everyday_objects",
    "everyday_places",
    *("synonyms", "describing_synonyms", "near_words"),
    *("verbs", "nouns_like_verbs", "placing_verbs", "measures", "titles", "fastenings", "grounds"),
)
_EXAMPLE = 'Under [things], write for example: sofa.same = "couch, settee"'


@dataclass
class Equivalents:
    # section -> grade -> word -> its stand-ins
    links: dict[str, dict[str, dict[str, list[str]]]] = field(default_factory=dict)
    # list name -> rows of words
    lists: dict[str, list[list[str]]] = field(default_factory=dict)


def user_file() -> Path:
    return places.home() / "equivalents.toml"


def load_equivalents(unreadable: Callable[[Problem], None] | None = None) -> Equivalents:
    """The built-in table, with the user's words added to it.

    A fault in the user's file is raised; or, given `unreadable`, is told to it and the file left out.
    """
    table = _built_in()
    try:
        if os.path.lexists(user_file()):
            _add_file(table, user_file(), _parse(user_file()))
    except Problem as problem:
        if unreadable is None:
            raise
        unreadable(problem)
        return _built_in()
    return table


def _built_in() -> Equivalents:
    table = Equivalents()
    for path in sorted(places.DECKS.glob("equivalents*.toml")):
        _add_file(table, path, parse_toml(path.read_text(encoding="utf-8")))
    return table


def _add_file(table: Equivalents, path: Path, fields: dict[str, Any]) -> None:
    version = fields.pop("format", _FORMAT)
    if str(version) != str(_FORMAT):
        raise Problem(
            f"{path} has format {version!r}, and this keeper reads format {_FORMAT}. Upgrade keeper."
        )
    for section, entries in fields.items():
        if section not in (*_SECTIONS, "groups") or not isinstance(entries, dict):
            raise Problem(
                f"{path}: {section!r} is not [details], [things], [relations] or [groups]. {_EXAMPLE}"
            )
        for word, value in entries.items():
            if section == "groups":
                _add_rows(table, path, word, value)
            else:
                _add_links(table, path, section, word, value)


def _add_rows(table: Equivalents, path: Path, name: str, rows: object) -> None:
    if name not in _LISTS or not isinstance(rows, list):
        raise Problem(f'{path}: cannot use the group {name!r}. Write for example: things = ["sofa, couch"]')
    table.lists.setdefault(name, []).extend(_words(path, name, row) for row in rows)


def _add_links(table: Equivalents, path: Path, section: str, word: str, value: object) -> None:
    grades = value if isinstance(value, dict) else {"same": value}
    for grade, words in grades.items():
        if grade not in _GRADES:
            raise Problem(f"{path}: {word!r} has {grade!r}, which is not same, close or heard. {_EXAMPLE}")
        links = table.links.setdefault(section, {}).setdefault(grade, {})
        links.setdefault(word, []).extend(_words(path, word, words))


def _words(path: Path, name: str, value: object) -> list[str]:
    words = re.split("[,;]", value) if isinstance(value, str) else value
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise Problem(f"{path}: {name!r} needs words in quotes. {_EXAMPLE}")
    return [" ".join(word.split()) for word in words if word.strip()]


def _parse(path: Path) -> dict[str, Any]:
    try:
        return parse_toml(decode(path.read_bytes()))
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. Mend or remove it.") from error
    except ValueError as error:
        raise Problem(f"{path} is not valid TOML: {error}. {_EXAMPLE}") from error
