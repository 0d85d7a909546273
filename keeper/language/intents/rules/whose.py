"""Whom a wish is about: "Lily's six, she can't write", "we'll all speak except Ben", "two and five"."""

from collections.abc import Sequence

from keeper.language.intents.intent import People
from keeper.language.intents.rules.counting import amounts
from keeper.language.intents.rules.introductions import own_name
from keeper.language.intents.rules.slots import OPPOSITE
from keeper.language.phrasings.remark import Found, Remark

EVERYONE, SOMEONE = "everyone", "someone"


def for_whom(wish: Found, remark: Remark, span: tuple[int, int], names: Sequence[Found]) -> list[People]:
    """`span` is the part of the remark that is about this wish. Its kind says whom, if it has no names."""
    start, end = span
    part, name = remark.part(start, end), wish.name
    cut = next((start + each.end for each in part.find("except") if each.start), end)
    cut = end if wish.start < cut <= wish.end else cut
    named = tuple(each.value for each in names if start <= each.start < cut)
    excepted = tuple(each.value for each in names if cut <= each.start < end)
    numbers = tuple(int(each.value) for each in amounts(remark.part(wish.start, wish.end)))
    if part.find("none-of-us") and not named:
        name = OPPOSITE.get(name, name)
    is_for_all = part.find("all-of-us", "none-of-us", "the-rest")
    if not (named or is_for_all) and part.find("a-third-person"):
        named = tuple(each.value for each in names if each.start < start)[-1:]
    if not is_for_all and part.find("speaker") and (own := own_name(remark, names)):
        named = (*named, own)
    is_one = not is_for_all and part.find("some-of-us", "speaker", "a-third-person")
    kind = "" if named else SOMEONE if is_one or name == "head-start" else EVERYONE
    others = [People(OPPOSITE[name], names=excepted)] if excepted and name in OPPOSITE else []
    return [People(name, numbers, kind=kind, names=named), *others]


def only_speakers(remark: Remark) -> list[People]:
    """Nothing but who will speak: "nobody", "Ben and Cal", "everyone but player one"."""
    cues = remark.find("none-of-us", "all-of-us", "except")
    free = remark.outside(cues)
    numbers = [each for each in amounts(remark) if each.start in free]
    seats = [int(each.value) for each in remark.named] + [int(each.value) - 1 for each in numbers]
    small = remark.find("opening", "closing", "around-a-list")
    is_one_number = len(seats) == len(numbers) == 1 and not cues
    if remark.outside([*cues, *numbers, *remark.named, *small]) or is_one_number or not (cues or seats):
        return []
    if not all(0 <= seat < len(remark.players) for seat in seats):
        return []
    usual = "aloud" if remark.find("all-of-us") and not remark.find("none-of-us") else "on-paper"
    named = tuple(remark.players[seat] for seat in seats)
    return [People(usual, kind=EVERYONE), *[People(OPPOSITE[usual], names=named)] * bool(named)]
