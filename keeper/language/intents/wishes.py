"""All that one remark offers towards setting up a game: any choices, in any order, and who is playing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from keeper.language.intents import requests
from keeper.language.intents.intent import Intent, People, Teams, Wishes
from keeper.language.intents.likeness import Likeness
from keeper.language.intents.question import Question
from keeper.language.intents.rules import slots
from keeper.language.intents.rules.choices import titles_in, wanted
from keeper.language.intents.rules.counting import amounts
from keeper.language.intents.rules.introductions import introductions
from keeper.language.intents.rules.names import names_in
from keeper.language.intents.rules.renaming import read_renaming
from keeper.language.intents.rules.slots import OPPOSITE, filled
from keeper.language.intents.rules.whose import EVERYONE, SOMEONE, for_whom, only_speakers
from keeper.language.phrasings.phrasebook import COMMANDS
from keeper.language.phrasings.remark import Found, Remark

_PERSONAL = ("aloud", "on-paper", "head-start")
_VOICE = ("louder", "quieter", "slower", "faster")
_SMALL_TALK = (
    "opening",
    "closing",
    "a-greeting",
    "agreeing",
    "plain-no",
    "correction",
    "around-a-yes",
    "introducing",
    "coming-later",
    "not-playing",
)
_BESIDE_WISHES = (*_VOICE, "rule-question", "score", "report", "no-chat", "harder", "easier")
_A_DECK = 6  # words
_ENOUGH_EXPLAINED = 0.4


def read_wishes(remark: Remark, question: Question, likeness: Likeness) -> Intent | None:
    """None if it offers nothing. Any requests among the rest come as `also`."""
    if remark.players and (speakers := only_speakers(remark)):
        return Wishes("wishes", wishes=tuple(speakers))
    renaming, titles = read_renaming(remark), titles_in(remark, question.titles)
    names, numbered = _people_in(remark, question, titles)
    remark = replace(remark, players=tuple(dict.fromkeys([*remark.players, *(each.value for each in names)])))
    everyone = _mentioned(remark, [*names, *numbered])
    people = [renaming] if renaming else introductions(remark, names)
    found = _found(remark, question, titles)
    if any(each.name == "people" and each.number for each in people):  # "Jo and two friends" are three
        listed = {each.end for each in remark.find("some-people")}
        found = [each for each in found if each.name != "party-of" or each.end not in listed]
    guesses, missed = _the_rest(remark, found, everyone if people else (), question, likeness, everyone)
    offered = _in_turn(remark, [*people, *_wishes(remark, found, everyone), *guesses])
    if not offered[1:] and not guesses and _is_talk(remark, [*found, *everyone], likeness):
        return None
    if question.topic == "play-again" and len(offered) == len(people):
        return None  # names alone are about the game that has just ended
    asked = tuple(each for each in offered if _is_a_request(each, question) and each is not renaming)
    if wishes := tuple(each for each in offered if each not in asked):
        used = [*found, *(everyone if people else ())]
        is_loose = len(remark.outside([*used, *remark.find(*_SMALL_TALK)])) > len(remark.words) - len(
            remark.outside(used)
        )
        return Wishes(
            "wishes",
            kind=_yes_or_no(remark, found),
            guessed=is_loose,
            also=asked,
            wishes=wishes,
            missed=missed,
        )
    return replace(asked[0], also=asked[1:]) if asked and found else None


def _is_a_request(intent: Intent, question: Question) -> bool:
    return intent.name in COMMANDS and intent.name not in question.extras


def _yes_or_no(remark: Remark, found: Sequence[Found]) -> str:
    """The "no" of "no wilds" answers nothing."""
    starts = set(remark.starts) & set(remark.outside(found))
    said = (each.name for each in remark.find("plain-yes", "plain-no") if each.start in starts)
    return next(said, "").removeprefix("plain-")


def _people_in(
    remark: Remark, question: Question, titles: Sequence[Found]
) -> tuple[list[Found], list[Found]]:
    """Those who are named, and those who are numbered."""
    seats = (each for each in remark.named if _is_a_number(remark, each))
    numbered = [each._replace(value=f"Player {int(each.value) + 1}") for each in seats]
    choices = (each for each in _phrased(remark, question, titles) if each.name not in _PERSONAL)
    return names_in(remark, [*numbered, *choices], "head-count" in question.intents), numbered


def _mentioned(remark: Remark, people: Sequence[Found]) -> list[Found]:
    """Those too who are known as players, but would not have been taken for new names."""
    free = remark.outside(people)
    known = [
        each._replace(value=remark.players[int(each.value)]) for each in remark.named if each.start in free
    ]
    return sorted([*people, *known], key=lambda each: each.start)


def _is_a_number(remark: Remark, player: Found) -> bool:
    return remark.words[player.start] in ("player", "seat", "team")


def _phrased(remark: Remark, question: Question, titles: Sequence[Found]) -> list[Found]:
    """A title comes before any phrasing, and a deck's free words take only what is left."""

    def is_taken(found: Found) -> bool:
        return any(found.start < each.end and each.start < found.end for each in phrased)

    phrased = list(titles)
    phrased += remark.find(*question.extras, *_VOICE, unless=is_taken)
    return phrased + remark.find(
        "a-deck", unless=lambda each: is_taken(each) or each.end - each.start > _A_DECK
    )


def _found(remark: Remark, question: Question, titles: Sequence[Found]) -> list[Found]:
    """A choice that is refused counts as its opposite, and one that is only asked about does not count."""
    in_questions = {
        at
        for start, end in _clauses(remark)
        if any(remark.at("a-question", start))
        and not remark.part(start, end).find("a-suggestion", "recommend")
        for at in range(start, end)
    }
    found = [each for each in _phrased(remark, question, titles) if each.start not in in_questions]
    kept = wanted(remark, found)
    turned = [
        each._replace(name=OPPOSITE[each.name])
        for each in found
        if each not in kept and each.name in OPPOSITE and each.name not in COMMANDS
    ]
    return sorted([*kept, *turned], key=lambda each: each.start)


def _wishes(remark: Remark, found: Sequence[Found], names: Sequence[Found]) -> Iterator[Intent]:
    personal = [each for each in found if each.name in _PERSONAL]
    for each in found:
        if each.name in _PERSONAL:
            yield from for_whom(each, remark, _span_of(each, remark, personal, names), names)
        elif each.name == "title":
            yield Intent("title", words=each.value)
        elif each.name == "a-deck":
            yield Intent("deck", said=remark.part(each.start, each.end))
        elif each.name == "teams":
            said = remark.part(each.start, each.end)
            sides = tuple((said.quote(side.start, side.end).capitalize(),) for side in said.find("a-side"))
            yield Teams(
                "teams",
                tuple(int(n.value) for n in amounts(said)),
                kind="pairs" * ("pairs" in said.words),
                sides=sides,
            )
        else:
            yield filled(each, remark)


def _span_of(
    wish: Found, remark: Remark, personal: Sequence[Found], names: Sequence[Found]
) -> tuple[int, int]:
    """Its clause, with any list of names that leads into it, but not another such wish."""
    joints = [each.start for each in remark.find("a-new-clause")]
    between = (
        next((at for at in joints if one.end <= at <= other.start), other.start)
        for one, other in pairwise(personal)
    )
    excepting = {each.start for each in remark.find("except")}
    edges = sorted({0, len(remark.words), *remark.pauses - excepting, *between})
    start, end = max(at for at in edges if at <= wish.start), min(at for at in edges if at >= wish.end)
    while any(name.start in (start, start + 1) for name in names) and (
        before := [name for name in names if name.end == start and name.start in edges]
    ):
        if remark.source[remark.spoken[start - 1].end] != ",":
            break
        start = before[0].start
    return start, end


def _clauses(remark: Remark) -> list[tuple[int, int]]:
    joints = (each.start for each in remark.find("a-new-clause"))
    return list(pairwise(sorted({0, len(remark.words), *remark.pauses, *joints})))


def _the_rest(
    remark: Remark,
    found: Sequence[Found],
    introduced: Sequence[Found],
    question: Question,
    likeness: Likeness,
    names: Sequence[Found],
) -> tuple[list[Intent], str]:
    """What the clauses with no phrasing are like, and the words of the first that asks for who knows what."""
    guesses: list[Intent] = []
    missed = ""
    spare = set(remark.outside([*found, *introduced, *remark.find(*_SMALL_TALK)]))
    for start, end in _clauses(remark):
        clause = remark.part(start, end)
        if (
            (numbers := amounts(clause))
            and clause.whole(["a-lone-number"])
            and len(remark.words) > end - start
        ):
            guesses.append(Intent("number", (int(numbers[0].value),)))
        if (spare.isdisjoint(range(start, end)) and not requests.is_a_question(clause)) or any(
            each.start < end and start < each.end for each in found
        ):
            continue
        like = likeness.of(clause)
        if turned := slots.wishes(clause) & {*_VOICE}:
            guesses += map(Intent, sorted(turned))
        elif wish := like.wish((*question.extras, *_VOICE)):
            like_a = Found(wish.name, start, end)
            guesses += for_whom(like_a, remark, (start, end), names) if wish.name in _PERSONAL else [wish]
        elif (
            request := requests.one(clause, COMMANDS, like, strong=True)
        ) and request.name in _BESIDE_WISHES:
            guesses.append(replace(request, said=clause))
        elif _wants_something(clause, len(spare & {*range(start, end)}), like):
            missed = missed or clause.quote(max(clause.starts[:2]), len(clause.words))
    return guesses, missed


def _wants_something(clause: Remark, unexplained: int, likeness: Likeness) -> bool:
    if clause.find("may-we"):
        return unexplained > 1
    return bool(clause.find("wanting")) and not likeness.is_small_talk


def _is_talk(remark: Remark, explained: Sequence[Found], likeness: Likeness) -> bool:
    share = 1 - len(remark.outside([*explained, *remark.find("introducing", "opening")])) / len(remark.words)
    return not remark.is_direct and share < _ENOUGH_EXPLAINED and likeness.is_small_talk


def _in_turn(remark: Remark, wishes: list[Intent]) -> list[Intent]:
    """What holds for everyone comes before its exceptions. Of two games, the second corrects or follows."""
    games = [each for each in wishes if each.name == "game"]
    if len({each.kind for each in games}) > 1:
        wishes = [each for each in wishes if each.name != "game"]
        if remark.find("afterwards"):
            wishes += [games[0], *(replace(each, name="next-game") for each in games[1:])]
        elif "or" not in remark.words:
            wishes.append(games[-1])
    for_someone = {each.name for each in wishes if isinstance(each, People) and each.names}
    wishes = [each for each in wishes if not (each.kind == SOMEONE and each.name in for_someone)]
    return sorted(wishes, key=lambda each: each.name in _PERSONAL and each.kind != EVERYONE)
