"""Which players are meant by "players two and five", "no one but Ben" or "we can all write"."""

import re
from collections.abc import Mapping

from keeper.language.replies import numbers_in, plain

_NOBODY = re.compile(r"\b(nobody|no one|none|neither)\b|^no$")
_EVERYONE = re.compile(r"\b(everyone|everybody|all|both)\b")
_WRITING = re.compile(r"\b(write|writes|writing|paper|pens?)\b")
_SPEAKING = re.compile(r"\b(speak|speaks|speaking|say|aloud|dictate|talk)\b")
_DENIAL = re.compile(r"\b(can't|cannot|not|won't|don't|doesn't|unable)\b")
_EVERYONE_ALONE = re.compile(r"(we |it's )?(everyone|everybody|all|both)( \w+)??( of us| will| do| would)?")


def read_speakers(text: str, names: Mapping[int, str]) -> tuple[int, ...] | None:
    """The seats that will speak their answers rather than write them, or None if that is unclear."""
    first, *exceptions = re.split(r"\b(?:but|except|apart from)\b", plain(text), maxsplit=1)
    first = first.strip()
    speaks = bool(_WRITING.search(first)) == bool(_DENIAL.search(first))
    excepted = _named("".join(exceptions), names)
    if excepted is None or (exceptions and not excepted):
        return None
    if _NOBODY.search(first):
        return _ordered(excepted if speaks else set(names) - excepted)
    if _means_everyone(first) or (not speaks and _named(first, names) == set()):
        return _ordered(set(names) - excepted if speaks else excepted)
    named = _named(first, names)
    if not named or " of us" in first:
        return None
    # "Ben can write" says nothing about the others.
    return _ordered(named - excepted) if speaks else _ordered(excepted) or None


def _means_everyone(words: str) -> bool:
    """ "We're all set" does not."""
    says_how = _WRITING.search(words) or _SPEAKING.search(words)
    return bool(_EVERYONE.search(words) and (says_how or _EVERYONE_ALONE.fullmatch(words)))


def _named(words: str, names: Mapping[int, str]) -> set[int] | None:
    """None if a number is nobody's."""
    seats = {seat for seat, name in names.items() if plain(name) and f" {plain(name)} " in f" {words} "}
    seats |= {number - 1 for number in numbers_in(_NOBODY.sub("", words))}
    return seats if seats <= set(names) else None


def _ordered(seats: set[int]) -> tuple[int, ...]:
    return tuple(sorted(seats))
