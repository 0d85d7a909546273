"""The generator's vocabulary, and fresh scenes made from it."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from random import Random
from typing import Any

from keeper import places
from keeper.games.generate import Theme, Thing, make_scenes
from keeper.games.recall import LINES, Scene

_OLD_DAYS = ("wash-day", "dance-hall", "corner-shop")


def fresh_scenes(
    count: int, chance: Random, taken: Iterable[str] = (), lines: int = LINES, theme: str = ""
) -> tuple[Scene, ...]:
    """Generated scenes on that theme, or on them all. None has a code in `taken`."""
    names = _OLD_DAYS if theme == "old-days" else [theme] if theme in themes() else themes()
    return make_scenes([themes()[name] for name in names], count, chance, taken, lines)


def generator_words() -> dict[str, tuple[str, ...]]:
    """Every word that a generated scene can hold, under "detail", "object", "relation" and "place"."""
    things = {name: thing for theme in themes().values() for name, thing in theme.objects.items()}
    spots = {name: rooms for theme in themes().values() for name, rooms in theme.places.items()}
    return {
        "detail": tuple(sorted({detail for thing in things.values() for detail in thing.details})),
        "object": tuple(sorted(things)),
        "relation": tuple(sorted({relation for rooms in spots.values() for relation in rooms})),
        "place": tuple(sorted(spots)),
    }


@cache
def themes() -> Mapping[str, Theme]:
    fields = tomllib.loads((places.DECKS / "vocabulary.toml").read_text(encoding="utf-8"))
    things = {name: _thing(entry, fields["looks"]) for name, entry in fields["objects"].items()}
    alike: dict[str, frozenset[str]] = {}
    for group in map(str.split, fields["alike"]):
        for word in group:
            alike[word] = alike.get(word, frozenset()).union(group)
    return {
        name: Theme(
            name,
            {word: things[word] for word in theme["objects"].split()},
            {word: fields["places"][word] for word in theme["places"].split()},
            alike,
        )
        for name, theme in fields["themes"].items()
    }


def _thing(entry: Mapping[str, Any], looks: Mapping[str, str]) -> Thing:
    details = (detail for word in entry["details"].split() for detail in looks.get(word, word).split())
    return Thing(tuple(dict.fromkeys(details)), frozenset(entry["is"].split()))
