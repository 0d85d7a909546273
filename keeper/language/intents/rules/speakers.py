"""Who will speak their answers: "two and five", "no one but Ben", "we can all write"."""

from itertools import pairwise

from keeper.language.intents.question import Intent, Question
from keeper.language.intents.rules.counting import amounts
from keeper.language.phrasings.remark import Remark


def read_speakers(remark: Remark, question: Question) -> Intent | None:
    everyone = set(range(len(question.players)))
    parts = _parts(remark)
    seats = _by_parts(parts, everyone) if parts[1:] else _speakers(remark, everyone)
    return None if seats is None else Intent("speakers", players=tuple(sorted(seats)))


def _parts(remark: Remark) -> list[Remark]:
    """ "Ben will speak, and the rest of us will write" has two, each with people and a way of its own."""
    ways = remark.find("speaking", "writing")
    joints = sorted({*remark.pauses, *(each.start for each in remark.find("adding-people", "except"))})
    cuts = {next((at for at in joints if way.end <= at <= later.start), 0) for way, later in pairwise(ways)}
    parts = [remark.part(start, end) for start, end in pairwise(sorted({0, *cuts, len(remark.words)}))]
    return parts if len({_speaks(part) for part in parts}) > 1 else []


def _by_parts(parts: list[Remark], everyone: set[int]) -> set[int] | None:
    speaking = [part for part in parts if _speaks(part)]
    if any(part.find("everyone") for part in speaking):
        return everyone - {seat for part in parts if not _speaks(part) for seat in _named(part)}
    named = {seat for part in speaking for seat in _named(part)}
    return named if named and named <= everyone else None


def _speakers(remark: Remark, everyone: set[int]) -> set[int] | None:
    but = remark.find("except")[:1]
    first = remark.part(0, but[0].start) if but else remark
    excepted = _named(remark.part(but[0].end, len(remark.words))) if but else set()
    named, speaks = _named(first), _speaks(first)
    if (but and not excepted) or not excepted <= everyone:
        return None
    if first.find("none-of-us") or first.whole(["plain-no"]):
        return excepted if speaks else everyone - excepted
    if _means_everyone(first) or not (speaks or named):
        return everyone - excepted if speaks else excepted
    if not named or not named <= everyone or first.find("party-of"):
        return None
    return named - excepted if speaks else excepted or None  # "Ben can write" says nothing about the others


def _speaks(remark: Remark) -> bool:
    """ "Can't write" and "can't hold a pen, so I'll say mine" speak. "Can't speak" does not."""
    ways = remark.find("speaking", "writing")
    denials = remark.find("unable")
    if not ways:
        return True
    before = max((way.end for way in ways[:-1]), default=0)
    is_denied = any(before <= denial.start and 0 <= ways[-1].start - denial.end < 4 for denial in denials)
    return (ways[-1].name == "speaking") != is_denied


def _means_everyone(remark: Remark) -> bool:
    """ "We're all set" does not."""
    alone = remark.whole(["everyone", "all-of-us"])
    return bool(alone or (remark.find("all-of-us") and remark.find("speaking", "writing")))


def _named(remark: Remark) -> set[int]:
    numbers = {int(each.value) - 1 for each in amounts(remark) if each.value != "0"}
    return {int(each.value) for each in remark.named} | numbers
