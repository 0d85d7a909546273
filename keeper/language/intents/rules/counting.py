"""Numbers in a remark: one number, a head count, and which players are meant."""

from keeper.language.intents.intent import LAST, Intent
from keeper.language.intents.question import Question
from keeper.language.intents.reading import Reading, reading
from keeper.language.numbers import is_ordinal, number_at
from keeper.language.phrasings.remark import Found, Remark

_SECONDS_IN = {"sec": 1, "min": 60, "hou": 3600}


def amounts(remark: Remark) -> list[Found]:
    """Each number in figures, words or an idiom, but not the "one" of "the last one" or "player one"."""
    idioms = remark.find("amount", "not-a-count")
    found = [each for each in idioms if each.name == "amount"]
    taken = set(range(len(remark.words))) - set(remark.outside([*idioms, *remark.named]))
    at = 0
    while at < len(remark.words):
        value, end = number_at(remark.words, at) or (None, at + 1)
        is_signed = remark.source[: remark.spoken[at].start].endswith("-") and at in remark.pauses
        if value is not None and (at not in taken or is_ordinal(remark.words[at])):
            found.append(Found("amount", at, end, str(-value if is_signed else value)))
        at = end
    return sorted(found, key=lambda each: each.start)


def positions(remark: Remark) -> tuple[int, ...]:
    """Places in a list: "number two", "the third one" or "the last"."""
    numbers = tuple(int(each.value) for each in amounts(remark))
    return (LAST,) if "last" in remark.words and not numbers else numbers


def seconds_in(remark: Remark) -> tuple[int, ...]:
    """Of each length of time that it gives."""
    lengths = []
    for length in remark.find("a-length"):
        said = remark.part(length.start, length.end)
        count = next((int(each.value) for each in amounts(said)), 1) + 0.5 * ("half" in said.words)
        lengths.append(int(length.value or count * _SECONDS_IN[said.words[-1][:3]]))
    return tuple(lengths)


def settled(remark: Remark, numbers: list[Found]) -> list[Found]:
    """Without those that are denied or corrected: "four, not three" and "three, no, four" are four."""
    denied = {
        each.end + (remark.words[each.end : each.end + 1] == ("a",)) for each in remark.find("negation")
    }
    kept = [each for each in numbers if each.start not in denied]
    corrections = [each.start for each in remark.find("correcting")]
    last = max((at for at in corrections if any(each.start > at for each in kept)), default=0)
    return [each for each in kept if each.start >= last]


def is_only_numbers(remark: Remark, numbers: list[Found]) -> bool:
    around = remark.outside(remark.find("around-a-number"))
    return not set(around) & set(remark.outside([*numbers, *remark.named]))


def heard_amounts(remark: Remark) -> list[Found]:
    """ "For" and "too" are numbers only where nothing else could be meant."""
    numbers = amounts(remark)
    alike = [] if numbers else remark.find("sounds-like-a-number")
    is_the_point = len(alike) == 1 and is_only_numbers(remark, alike)
    ends_it = alike and any(alike[0].end == end for end in remark.ends)
    return alike if is_the_point and ends_it else numbers


def read_number(remark: Remark, question: Question) -> Intent | None:
    numbers = heard_amounts(remark)
    values = {int(each.value) for each in settled(remark, numbers)}
    values = values or {int(each.value) + 1 for each in remark.named if remark.words[each.start] == "player"}
    return Intent("number", (*values,)) if len(values) == 1 and is_only_numbers(remark, numbers) else None


def read_head_count(remark: Remark, question: Question) -> Reading | None:
    numbers, people = heard_amounts(remark), remark.find("one-person", "two-people")
    if remark.find("solo") and not (numbers or remark.find("adding-people", "negation")):
        return Reading(Intent("head-count", (1,)))
    if (count := _head_count(remark, settled(remark, numbers), people)) is None:
        return None
    return reading(Intent("head-count", (count,)), remark, numbers or people, "around-a-number")


def _head_count(remark: Remark, kept: list[Found], people: list[Found]) -> int | None:
    totals = [each for each in kept if any(remark.at("counted-already", each.end))]
    last = remark.clauses()[-1]
    sums_up = (
        len(remark.clauses()) > 1 and is_only_numbers(last, amounts(last)) and not last.find("adding-people")
    )
    if totals or (kept and (remark.find("counted-already") or (sums_up and amounts(last)))):
        return int((totals or kept)[-1].value)
    # "I" is mostly only the speaker speaking, as in "I think six".
    people = [each for each in people if _is_listed(remark, each, bool(kept))]
    sizes = [int(each.value) * (2 if any(remark.at("pairs", each.end)) else 1) for each in kept]
    if not remark.find("adding-people") and len(people) < 2:
        sizes = list(dict.fromkeys(sizes))
        if len(sizes) > 1:
            return None
    count = sum(sizes) + sum(1 + (each.name == "two-people") for each in people)
    if kept or not people:
        return count if kept else None
    return count + _others_by_name(remark, people)


def _is_listed(remark: Remark, person: Found, beside_a_number: bool) -> bool:
    joints = remark.find("adding-people")
    joined = any(joint.end == person.start or joint.start == person.end for joint in joints)
    in_a_list = person.end in remark.pauses or person.end == len(remark.words)
    if remark.words[person.start] == "i":
        return joined and (in_a_list or not beside_a_number)
    return joined or (not beside_a_number if not joints else in_a_list)


def _others_by_name(remark: Remark, people: list[Found]) -> int:
    """In "me, Joan and Pat", a capital marks a name."""
    spoken = [remark.spoken[at] for at in remark.outside([*people, *remark.find("around-a-number")])]
    return len({word.start for word in spoken if remark.source[word.start].isupper()})


def read_player(remark: Remark, question: Question) -> Intent | None:
    """By name, as "player two", or by a bare number."""
    seats = {int(each.value) for each in settled(remark, list(remark.named))}
    if not seats and (number := read_number(remark, question)):
        seats = {number.numbers[0] - 1}
    is_brief = remark.is_direct or len(remark.outside(remark.named)) <= 4
    return Intent("player", players=(*seats,)) if len(seats) == 1 and is_brief else None
