"""Who is playing: "I'm Sam", "me, Joan and my son", "Ana and Ben against Cal and Dee"."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from keeper.language.intents.intent import Intent, People, Teams
from keeper.language.intents.rules.counting import amounts
from keeper.language.phrasings.phrasebook import FIRST_NAMES
from keeper.language.phrasings.remark import Found, Remark

_AWAY = ("coming-later", "not-playing")


def introductions(remark: Remark, names: Sequence[Found]) -> list[Intent]:
    names = _as_spelt(remark, names)
    away = [
        People(cue.name, names=(name.value,))
        for name, following in zip_longest(names, names[1:])
        for cue in remark.part(name.end, following.start if following else len(remark.words)).find(*_AWAY)[:1]
        if not remark.part(name.end, name.end + cue.start).find("speaker")
    ]
    named = [name for name in names if not any(each.names == (name.value,) for each in away)]
    unnamed = _unnamed(remark, named)
    here = [name for name in named if _is_introduced(remark, name, [*named, *unnamed])]
    if not (here or unnamed):
        return [*away]
    # Once anyone is introduced, so is whoever is mentioned: "I'm Sam, and Tom can't write".
    here = [name for name in named if name in here or _is_a_usual_name(remark, name)]
    if sides := _sides(remark, here):
        return [Teams("teams", sides=sides), *away]
    people = People(
        "people",
        numbers=(sum(_heads(remark, each) for each in unnamed),),
        kind=_kind(remark),
        names=tuple(dict.fromkeys(name.value for name in here)),
        is_spelt=remark.typed or any(name.name == "spelt" for name in here),
    )
    return [people, *away]


def own_name(remark: Remark, names: Sequence[Found]) -> str:
    """As in "I'm Sam", or "it's me, Sam, with Jo". In "me, Sam and Jo" there are three."""
    for name in names:
        follows_me = remark.words[name.start - 1 : name.start] == ("me",)
        others = (*names, *remark.find("a-relation"))
        is_last = remark.words[name.end : name.end + 1] == ("with",) or not any(
            _are_joined(remark, name, other) for other in others
        )
        if (follows_me and is_last) or any(cue.end == name.start for cue in remark.find("own-name")):
            return name.value
    return ""


def _as_spelt(remark: Remark, names: Sequence[Found]) -> list[Found]:
    """Letters belong to the name before them."""
    kept: list[Found] = []
    for name in names:
        if name.name == "spelt" and kept:
            name = name._replace(start=kept.pop().start)
        kept.append(name)
    return kept


def _unnamed(remark: Remark, names: Sequence[Found]) -> list[Found]:
    """Those in a list who are given no name: "me", "my wife"."""
    free, starts = remark.outside(names), {name.start for name in names}
    people = [
        each
        for each in remark.find("speaker", "a-relation", "two-people", "some-people")
        if each.end - 1 in free and (each.name == "speaker" or each.end not in starts)
    ]
    if own_name(remark, names) or remark.find("only-helping"):
        people = [each for each in people if each.name != "speaker"]

    people = [each for each in people if not _opens_a_clause(remark, each)] if not remark.find("solo") else []
    everyone = sorted([*people, *names], key=lambda each: each.start)
    listed = {each for pair in pairwise(everyone) if _are_joined(remark, *pair) for each in pair}
    return [each for each in people if each in listed]


def _heads(remark: Remark, people: Found) -> int:
    counts = amounts(remark.part(people.start, people.end))
    return int(counts[0].value) if counts else 2 if people.name == "two-people" else 1


def _is_a_usual_name(remark: Remark, name: Found) -> bool:
    return remark.words[name.start] in FIRST_NAMES or any(remark.at("name-title", name.start))


def _opens_a_clause(remark: Remark, person: Found) -> bool:
    """As "I" does in "Jo, and I think that's all", but not in "Jo and I want to play"."""
    follows_a_pause = not remark.pauses.isdisjoint((person.start - 1, person.start))
    goes_on = person.end < len(remark.words) and person.end not in remark.pauses
    return follows_a_pause and goes_on and not any(remark.at("between-names", person.end))


def _are_joined(remark: Remark, first: Found, second: Found) -> bool:
    between = remark.part(first.end, second.start)
    gap = remark.source[remark.spoken[first.end - 1].end : remark.spoken[second.start].start]
    return (
        first.end <= second.start
        and {*gap}.isdisjoint(".!?")
        and not between.outside(between.find("between-names", "a-relation"))
    )


def _is_introduced(remark: Remark, name: Found, names: Sequence[Found]) -> bool:
    edges = {*remark.starts, *remark.ends, *remark.pauses}
    is_all_there_is = not remark.outside([*names, *remark.find("game", "opening", "closing", "solo")])
    return (
        remark.words[: name.start] == ("and",)
        or any(cue.end == name.start for cue in remark.find("introducing", "a-relation"))
        or any(remark.at("taking-part", name.end))
        or (_is_a_usual_name(remark, name) and bool(remark.find("one-too")))
        or ({name.start, name.end} <= edges and (_is_a_usual_name(remark, name) or is_all_there_is))
        or any(
            _are_joined(remark, *sorted((name, other), key=_start)) for other in names if other is not name
        )
    )


def _start(found: Found) -> int:
    return found.start


def _sides(remark: Remark, names: Sequence[Found]) -> tuple[tuple[str, ...], ...]:
    cuts = [0, *(each.start for each in remark.find("against")), len(remark.words)]
    sides = [
        tuple(name.value for name in names if start <= name.start < end) for start, end in pairwise(cuts)
    ]
    return tuple(sides) if len(sides) > 1 and all(sides) and max(map(len, sides)) > 1 else ()


def _kind(remark: Remark) -> str:
    if any(any(remark.at("misnamed", start)) for start in remark.starts) and not remark.find("one-too"):
        return "correction"
    return "more" if remark.words[0] in ("and", "plus") or remark.find("one-too") else ""
