"""Putting a name right: "call me Sam", "player two is Tom", "Sara, not Sarah", "it's S, I, A, N"."""

from itertools import pairwise

from keeper.language.intents.intent import UNKNOWN, People
from keeper.language.intents.rules.names import is_spelt_as_seated, names_in
from keeper.language.phrasings.phrasebook import FIRST_NAMES
from keeper.language.phrasings.remark import Found, Remark, sound_alike


def read_renaming(remark: Remark) -> People | None:
    """Each of its `players` gets the name in the same place of `names`."""
    seated = [each for each in remark.named if is_spelt_as_seated(remark, each)]
    new = names_in(remark, seated)
    people = sorted([*seated, *new], key=lambda each: each.start)
    pairs = [pair for first, second in pairwise(people) if (pair := _old_and_new(remark, first, second))]
    renamed = {int(old.value): name.value for old, name in reversed(pairs) if old.start < name.start}
    for old, name in pairs:
        if name.value not in renamed.values():
            renamed.setdefault(int(old.value), name.value)
    renamed = renamed or _by_its_letters(remark, people)
    if not renamed:
        return None
    is_spelt = remark.typed or bool(remark.find("with-a-letter")) or any(each.name == "spelt" for each in new)
    return People("rename", players=tuple(renamed), names=tuple(renamed.values()), is_spelt=is_spelt)


def read_own_name(remark: Remark) -> People | None:
    """During a game, when nobody can be a newcomer without asking to join."""
    names = names_in(remark, [each for each in remark.named if is_spelt_as_seated(remark, each)])
    cues = remark.find("own-name", "our-names", "misnamed")
    if not names or names[0].start not in {cue.end for cue in cues} or remark.find("joining-in"):
        return None
    if len(remark.outside([*names, *cues, *remark.find("between-names", "opening", "closing")])) > 2:
        return None
    written = tuple(name.value for name in names)
    return People("rename", players=(UNKNOWN,) * len(written), names=written, is_spelt=remark.typed)


def _old_and_new(remark: Remark, first: Found, second: Found) -> tuple[Found, Found] | None:
    between, before = remark.part(first.end, second.start), remark.words[: first.start][-1:]
    is_numbered = first.end - first.start > 1 and first.name == "player"
    if first.name == "player" and second.name != "player":
        is_direct = not between.words and (is_numbered or before in (("not",), ("call",), ("rename",)))
        is_told = between.whole(["is-called", "is-really"]) and (
            between.words != ("to",) or remark.find("renaming")
        )
        return (first, second) if is_direct or is_told or second.name == "spelt" else None
    if second.name == "player" and first.name != "player":
        is_placed = between.words in (("is",), ()) and remark.words[second.start] in ("player", "team")
        return (second, first) if between.words == ("not",) or is_placed else None
    return None


def _by_its_letters(remark: Remark, people: list[Found]) -> dict[int, str]:
    """It is spelt out, or one letter is named: "Sara with an H"."""
    if (
        remark.players
        and people
        and people[-1].name == "spelt"
        and not people[2:]
        and not remark.find("one-too")
    ):
        return {UNKNOWN: people[-1].value}
    for player in remark.named:
        for hint in remark.find("with-a-letter"):
            name, letter = remark.words[player.start], remark.words[hint.end - 1][0]
            has_it = remark.words[hint.start] == "with"
            wanted = letter * (1 + ("two" in remark.words[hint.start : hint.end]))
            spellings = [
                name,
                *sorted(FIRST_NAMES),
                name + letter,
                letter + name[1:],
                name.replace(letter, ""),
            ]
            fitting = (each for each in spellings if (wanted in each) == has_it and sound_alike(each, name))
            if spelling := next(fitting, ""):
                return {int(player.value): spelling.capitalize()}
    return {}
