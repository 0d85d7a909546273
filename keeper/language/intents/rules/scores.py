"""Scores as people call them: "Ben got four and I got three", "all but one", "give Cal another point"."""

from dataclasses import replace
from itertools import groupby

from keeper.language.intents.question import Intent
from keeper.language.intents.rules.context import Context
from keeper.language.intents.rules.counting import (
    amounts,
    has_a_bare_number,
    heard_amounts,
    is_only_numbers,
    settled,
)
from keeper.language.numbers import is_ordinal
from keeper.language.phrasings.remark import Found, Remark

_BESIDE_A_BARE_NUMBER, _BY_ITSELF = 0.15, 0.45  # how like a score a remark must be


def read_scores(context: Context) -> Intent | None:
    remark, question = context.remark, context.question
    numbers = _points(remark, question.most)
    if remark.find("comparing") or (remark.find("another-score") and not remark.find("full-marks")):
        return None
    is_plain = is_only_numbers(remark, [*numbers, *remark.find("everyone", "same-score")])
    if not numbers or not (is_plain or _resembles_a_score(context)):
        return None
    scores = _paired(remark, _people(remark, numbers), numbers, context)
    if not scores or not all(0 <= points <= question.most for points in scores.values()):
        return None
    opens_by_correcting = any(
        found.end <= numbers[0].start for at in remark.starts for found in remark.at("self-correction", at)
    )
    return Intent("scores", scores=tuple(scores.items()), corrects=opens_by_correcting and not remark.named)


def _resembles_a_score(context: Context) -> bool:
    enough = _BESIDE_A_BARE_NUMBER if has_a_bare_number(context.remark) else _BY_ITSELF
    return context.guess("scores") == "scores" or context.scores("scores").get("scores", 0) > enough


def _points(remark: Remark, most: int) -> list[Found]:
    """A stated score beats one that has to be worked out, as in "five, I only missed one"."""
    shortfalls = remark.find("short-of-full-marks")
    free = set(remark.outside(shortfalls))
    stated = [each for each in heard_amounts(remark) if each.start in free]
    stated = [each for each in stated if not is_ordinal(remark.words[each.start])]
    full = [each._replace(value=str(most)) for each in remark.find("full-marks") if each.end - 1 in free]
    stated = [each for each in stated if each.start in remark.outside(full)]
    worked_out = [
        each._replace(value=str(most - int(missed.value)))
        for each in shortfalls
        for missed in amounts(remark.part(each.start, each.end))
    ]
    stated = [each for each in stated if int(each.value) <= most] or stated  # not bad, at ninety
    return sorted([*stated, *full, *([] if stated else worked_out)], key=lambda each: each.start)


def _people(remark: Remark, numbers: list[Found]) -> list[Found]:
    """Who is spoken of. The "I" of "I think" and "I mean" is nobody."""
    taken = [*numbers, *remark.named, *remark.find("self-correction", "opening")]
    free = set(remark.outside(taken))
    pronouns = [each for each in remark.find("asked-player", "everyone") if each.start in free]
    return sorted([*remark.named, *pronouns], key=lambda each: each.start)


def _paired(remark: Remark, people: list[Found], numbers: list[Found], context: Context) -> dict[int, int]:
    """A number is for the people named before it, or else after it, as in "four for Ben"."""
    in_order = sorted([*people, *numbers], key=lambda each: each.start)
    runs = [list(run) for _, run in groupby(in_order, key=lambda each: each in numbers)]
    pairs: list[tuple[list[Found], list[Found]]] = []
    who: list[Found] = []
    for at, run in enumerate(runs):
        if run and run[0] in numbers:
            following = runs[at + 1] if at + 1 < len(runs) else []
            is_taken = (
                who and who[0].start and remark.words[who[0].start - 1] == "for"
            )  # "for me one, for Ben six"
            if following and not is_taken and remark.words[following[0].start - 1] in ("for", "to"):
                who = following[:1] if at + 2 < len(runs) else following[:]
                del following[: len(who)]
            pairs.append((_together(who), run))
        who = [] if run and run[0] in numbers else run
    if who and pairs and remark.find("same-score"):
        pairs.append((who, pairs[-1][1]))  # "Ben got four, and so did I"
    scores: dict[int, int] = {}
    for who, said in pairs:
        points = _the_points(remark, said)
        if points is None:
            return {}
        named, seats = _seats(who, context), range(len(context.question.players))
        everyone = any(each.name == "everyone" for each in who)
        scores |= dict.fromkeys([seat for seat in seats if seat not in scores] if everyone else named, points)
    return scores


def _together(people: list[Found]) -> list[Found]:
    """ "Ben and Cal", but only Cal of "Ben's still counting and Cal got two"."""
    apart = [
        at
        for at in range(1, len(people))
        if people[at].start - people[at - 1].end > 1 and people[at].name == "player"
    ]
    return people[max(apart, default=0) :]


def _seats(people: list[Found], context: Context) -> list[int]:
    """After a name, "she" is that player and not the one who was asked."""
    named = [int(each.value) for each in people if each.name == "player"]
    speakers = [each for each in people if any(context.remark.at("speaker", each.start))]
    return [*named, *[context.question.asked] * (not named or bool(speakers))]


def _the_points(remark: Remark, said: list[Found]) -> int | None:
    values = [int(each.value) for each in settled(remark, said)]
    between = range(said[0].end, said[-1].start + 1)
    is_undecided = len(set(values)) > 1 and (
        "or" in remark.words[between.start : between.stop] or not remark.pauses & set(between)
    )
    # "Jo got four, Max got five", when keeper does not know those names
    is_for_several = sum(remark.words[each.start - 1] in ("got", "scored", "had") for each in said) > 1
    is_undecided = is_undecided or (is_for_several and len(values) > 1)
    return None if is_undecided or not values else values[0]


def with_score_change(intent: Intent, remark: Remark) -> Intent:
    """The round, and the new score or the gain, as far as they were said."""
    numbers = amounts(remark)
    rounds = [each for each in numbers if "round" in remark.words[max(each.start - 1, 0) : each.end + 1]]
    numbers = [each for each in numbers if each not in rounds]
    intent = replace(intent, numbers=(), round=int(rounds[0].value) if rounds else None)
    size = int(numbers[0].value) if numbers else 1
    if remark.find("one-point-fewer"):
        return replace(intent, gain=-size)
    if remark.find("one-more-point"):
        return replace(intent, gain=size)
    new = [each for each in numbers if each.start and remark.words[each.start - 1] == "to"]
    values = {int(each.value) for each in new or settled(remark, numbers)}
    return replace(intent, numbers=(*values,) if len(values) == 1 else ())
