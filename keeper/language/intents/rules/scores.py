"""Scores as people call them: "Ben got four and I got three", "all but one", "give Cal another point"."""

from dataclasses import replace
from itertools import groupby

from keeper.language.intents.intent import Intent, ScoreChange, Scores
from keeper.language.intents.question import Question
from keeper.language.intents.reading import Query, Reading, reading
from keeper.language.intents.rules.counting import amounts, heard_amounts, settled
from keeper.language.numbers import is_ordinal
from keeper.language.phrasings.remark import Found, Remark

_WORKED_OUT = ("full-marks", "no-marks", "short-of-full-marks", "all-but-one", "only-so-many")


def read_scores(remark: Remark, question: Question) -> Reading | Query | None:
    phrases = remark.find(*_WORKED_OUT, "no-score", "roughly", "comparing")
    nobody = remark.find("nobody")
    numbers = _points(remark, [*phrases, *remark.find("everyone")], question.most)
    if nobody and any(each.name == "amount" for each in numbers):  # "nobody got six" gives no score
        return None
    if not numbers or any(each.name in ("roughly", "comparing") for each in phrases):
        return None
    people = _people(remark, [*numbers, *phrases])
    scores = _paired(remark, people, numbers, question)
    corrections = (found for at in remark.starts for found in remark.at("correcting", at))
    corrects = any(found.end <= numbers[0].start for found in corrections) and not (remark.named or nobody)
    intent = Scores("scores", scores=tuple(scores.items()), corrects=corrects)
    said = reading(
        intent, remark, [*numbers, *phrases, *people, *_exceptions(remark, scores)], "around-a-score"
    )
    if strangers := [at for at in said.spare if _is_someone(remark, at, numbers)]:
        return Query(f"I don't know which player {remark.quote(strangers[0], strangers[0] + 1)} is.")
    return said if scores and all(0 <= points <= question.most for points in scores.values()) else None


def _exceptions(remark: Remark, scores: dict[int, int]) -> list[Found]:
    """ "Everyone got five except Ben, who got two" is explained, since Ben's score differs."""
    is_given = len(set(scores.values())) > 1 and remark.find("everyone")
    names = {each.start for each in remark.named} if is_given else set()
    return [each for each in remark.find("save-for") if each.end in names]


def _is_someone(remark: Remark, at: int, numbers: list[Found]) -> bool:
    """Whoever "got four", and any word with a capital that does not merely open a sentence."""
    scoring_ends = {verb.end for verb in remark.at("scoring", at + 1)}
    if any(number.start - end in (0, 1, 2) for number in numbers for end in scoring_ends):
        return True
    opens = at == 0 or remark.source[: remark.spoken[at].start].rstrip().endswith((".", "!", "?"))
    is_a_name = (remark.quote(at, at + 1)[0].isupper() and len(remark.words[at]) > 1) or any(
        remark.at("kin", at)
    )
    return is_a_name and (not opens or (numbers[0].start == at + 1 and at + 1 not in remark.pauses))


def _points(remark: Remark, phrases: list[Found], most: int) -> list[Found]:
    """A stated score beats one that has to be worked out, as in "five, I only missed one"."""
    free = remark.outside(phrases)
    stated = [n for n in heard_amounts(remark) if n.start in free and not is_ordinal(remark.words[n.start])]
    stated = [each for each in stated if int(each.value) <= most] or stated  # not bad, at ninety
    ends = {"full-marks": most, "no-marks": 0, "all-but-one": most - 1}
    stated += [each._replace(value=str(ends[each.name])) for each in phrases if each.name in ends]
    worked_out = [
        each._replace(value=str(most - int(missed.value)))
        for each in phrases
        for missed in (
            amounts(remark.part(each.start, each.end)) if each.name == "short-of-full-marks" else ()
        )
    ]
    apart = [each for each in worked_out if not stated or len(remark.named) > 1]
    return sorted([*stated, *apart], key=lambda each: each.start)


def _people(remark: Remark, phrases: list[Found]) -> list[Found]:
    """Who is spoken of. The "I" of "I think" and "I mean" is nobody."""
    taken = [*phrases, *remark.named, *remark.find("correcting", "opening")]
    free = set(remark.outside(taken))
    pronouns = [each for each in remark.find("asked-player", "everyone") if each.end - 1 in free]
    return sorted([*remark.named, *pronouns], key=lambda each: each.start)


def _paired(remark: Remark, people: list[Found], numbers: list[Found], question: Question) -> dict[int, int]:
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
            link = remark.part(run[-1].end, following[0].start).words if following else ()
            if "same" in link:  # "I got three, same for Ben"
                pairs.append((_together(who), run))
                who = [following.pop(0)]
            elif link[-1:] in (("for",), ("to",)) and not is_taken:
                who = following[:1] if at + 2 < len(runs) else following[:]
                del following[: len(who)]
            pairs.append((_together(who), run))
        who = [] if run and run[0] in numbers else run
    if who and pairs and remark.find("same-score", "apiece"):
        pairs.append((who, pairs[-1][1]))  # "Ben got four, and so did I"
    return _scores_of(pairs, remark, question)


def _scores_of(
    pairs: list[tuple[list[Found], list[Found]]], remark: Remark, question: Question
) -> dict[int, int]:
    """Empty if anyone has two scores and neither corrects the other. "Everyone" yields to a name."""
    by_name: dict[int, int] = {}
    for_everyone: dict[int, int] = {}
    for who, said in pairs:
        if (points := _the_points(remark, said)) is None:
            return {}
        if any(each.name == "everyone" for each in who):
            for_everyone = dict.fromkeys(range(len(question.players)), points)
            continue
        for seat in _seats(who, remark, question):
            if by_name.get(seat, points) != points and not remark.find("correcting"):
                return {}
            by_name[seat] = points
    return by_name | {seat: points for seat, points in for_everyone.items() if seat not in by_name}


def _together(people: list[Found]) -> list[Found]:
    """ "Ben and Cal", but only Cal of "Ben's still counting and Cal got two"."""
    apart = [
        at
        for at in range(1, len(people))
        if people[at].start - people[at - 1].end > 1 and people[at].name == "player"
    ]
    return people[max(apart, default=0) :]


def _seats(people: list[Found], remark: Remark, question: Question) -> list[int]:
    """After a name, "she" is that player and not the one who was asked."""
    named = [int(each.value) for each in people if each.name == "player"]
    speakers = [each for each in people if any(remark.at("speaker", each.start))]
    return [*named, *[question.asked] * (not named or bool(speakers))]


def _the_points(remark: Remark, said: list[Found]) -> int | None:
    values = {int(each.value) for each in settled(remark, said)}
    return values.pop() if len(values) == 1 else None


def with_score_change(intent: ScoreChange, remark: Remark) -> Intent:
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
