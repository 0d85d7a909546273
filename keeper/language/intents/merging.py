"""One sheet from what several people remember. It sees their words, and never the card."""

from collections.abc import Iterable

from keeper.language.intents.rules.terms import DETAIL, OBJECT, PLACE, RELATION, terms_of
from keeper.language.judge import Judge
from keeper.language.judge.grammar import Role
from keeper.language.text import plain_words

_ROLES = {DETAIL: Role.DETAIL, OBJECT: Role.THING, RELATION: Role.RELATION, PLACE: Role.THING}


def merged(entries: Iterable[str], judge: Judge) -> tuple[str, ...]:
    """Repeats become one entry, with every part that either had. Those that disagree are both kept."""
    sheet: list[str] = []
    for entry in entries:
        for at, earlier in enumerate(sheet):
            if one := _as_one(earlier, entry, judge):
                sheet[at] = one
                break
        else:
            sheet.append(entry)
    return tuple(sheet)


def parts_of(entry: str, judge: Judge) -> dict[str, set[str]]:
    """The words that it gives for each part. A lone noun is taken for the object."""
    parts: dict[str, set[str]] = {}
    for term in terms_of(entry, judge.lexicon):
        for slot in [OBJECT] if OBJECT in term.slots else term.slots:
            parts.setdefault(slot, set()).add(term.key)
    return parts


def has_every_part(entry: str, judge: Judge) -> bool:
    return {DETAIL, OBJECT, PLACE} <= parts_of(entry, judge).keys()


def says_what_and_where(entry: str, judge: Judge) -> bool:
    return {OBJECT, PLACE} <= parts_of(entry, judge).keys()


def _as_one(first: str, second: str, judge: Judge) -> str | None:
    if plain_words(first) == plain_words(second):
        return first
    one, other = parts_of(first, judge), parts_of(second, judge)

    def agree(slot: str) -> bool:
        pairs = ((word, rival) for word in one[slot] for rival in other[slot])
        return any(judge.lexicon.alike(_ROLES[slot], *pair) for pair in pairs)

    shared = one.keys() & other.keys()
    if OBJECT not in shared or not all(map(agree, shared)):
        return None
    if shared in (one.keys(), other.keys()):
        return first if shared == other.keys() else second
    joined = judge.gather([first], second)
    return joined[0] if len(joined) == 1 else None
