"""What a remark asks keeper to do: one thing, several, or nothing after all."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from keeper.language.intents.intent import HOLD_OFF, UNCLEAR, Intent
from keeper.language.intents.likeness import CANNOT, Likeness
from keeper.language.intents.question import Question
from keeper.language.intents.rules.slots import filled, wishes
from keeper.language.phrasings.phrasebook import COMMANDS
from keeper.language.phrasings.remark import Found, Remark

_PART_OF_THE_REQUEST = 0.35  # how much more like its request a negation must make a remark


def set_request(remark: Remark, names: Collection[str]) -> Intent | None:
    """The last of those that correct each other, as in "swap, no, sorry, sneak"."""
    corrections, commands = remark.find("correcting"), [name for name in names if name in COMMANDS]
    takes_back = "no" not in names and any(
        each.start in remark.starts and each.end in remark.pauses for each in corrections
    )  # "keeper, no, play every round"
    if corrections and (takes_back or remark.part(0, corrections[0].start).whole(commands)):
        rest = remark.part(corrections[-1].end, len(remark.words))
        if (found := rest.whole(commands)) and not found.free:
            return filled(found, rest)
    return filled(found, remark) if (found := remark.whole(names)) else None


def anywhere(remark: Remark, question: Question) -> Intent | None:
    """These come wrapped in their reasons, so they count wherever they stand in a remark."""
    for found in remark.find("save-and-quit", "still-writing", "report", unless=remark.is_denied):
        if found.name == "still-writing":
            is_meant = question.topic != "still-busy" and (
                question.scribe or remark.to_keeper or question.admits(Intent(found.name))
            )
        else:
            is_meant = (
                remark.to_keeper or (remark.typed and not question.scribe) or question.topic == "stopping"
            )
        if is_meant:
            return Intent(found.name, players=tuple(int(each.value) for each in remark.named))
    return None


def several(remark: Remark, names: Collection[str], likeness: Likeness) -> Intent | None:
    """After a mere pause, loose words are taken for a reason: "pause, Ben's in the loo"."""
    if (whole := remark.whole(names)) and not whole.free:  # "stop and tell us who won" is one request
        return None
    if not whole and is_a_question(remark.clauses()[-1]) and likeness.is_about_a_rule():
        return None  # "once I've finished, can I still change one?" finishes nothing
    if remark.find("joking"):
        return Intent(HOLD_OFF)
    if withdrawn := [each for each in remark.find("withdrawing") if each.start > max(remark.starts)]:
        after = remark.part(withdrawn[-1].end, len(remark.words))  # "void the round, oh never mind"
        instead = one(after, names, likeness.of(after), strong=True) if after.words else None
        return replace(instead, said=after) if instead and instead.name in COMMANDS else Intent(HOLD_OFF)
    names_end = {each.end for each in remark.named}
    joints = [
        joint
        for joint in remark.find("and-then")
        if not (joint.start in names_end and any(each.start == joint.end for each in remark.named))
    ]
    edges = sorted({0, len(remark.words), *remark.pauses - names_end, *(at for j in joints for at in j[1:3])})
    parts = [(start, remark.part(start, end)) for start, end in pairwise(edges)]
    parts = [
        (start, part)
        for start, part in parts
        if not part.whole(["opening", "closing", "and-then", "plain-no"])
    ]
    asked: list[tuple[Intent, bool]] = []
    for start, part in parts if parts[1:] else ():
        intent = one(part, names, likeness.of(part), strong=not joints)
        if intent and (joints or not intent.guessed or intent.name in (HOLD_OFF, *wishes(part))):
            asked.append((replace(intent, said=part), any(joint.end == start for joint in joints)))
    wanted = {(each.name, each.players): each for each, _ in asked if each.name not in (HOLD_OFF, CANNOT)}
    for name, players in list(wanted):  # "Ben's off, so take him out" is one request
        if players:
            wanted.pop((name, ()), None)
    missed = [Intent(UNCLEAR) for each, follows_and in asked if each.name == CANNOT and follows_and]
    is_a_list = len(wanted) + len(missed) > 1 or any(each.name == HOLD_OFF for each, _ in asked)
    is_set_among_talk = not whole and any(not each.guessed for each in wanted.values())
    if not wanted or not (is_a_list or is_set_among_talk):
        return None
    first, *rest = (*wanted.values(), *missed)
    return replace(first, also=tuple(rest))


def one(remark: Remark, names: Collection[str], likeness: Likeness, strong: bool) -> Intent | None:
    if (intent := set_request(remark, names)) and not intent.words:
        return intent
    return guessed(remark, names, likeness, strong) or intent


def guessed(remark: Remark, names: Collection[str], likeness: Likeness, strong: bool) -> Intent | None:
    name = likeness.request(strong)
    if remark.is_direct and is_a_question(remark) and likeness.is_about_a_rule():
        name = "rule-question"
    elif _is_called_off(remark, name, likeness, strong):
        return Intent(HOLD_OFF)
    if name not in (*names, CANNOT):
        return None
    return replace(filled(Found(name, 0, len(remark.words)), remark), guessed=True)


def _is_called_off(remark: Remark, name: str, likeness: Likeness, strong: bool) -> bool:
    """ "Ben isn't leaving" is very like "Ben is leaving", so a negation has to earn its place."""
    untroubled = remark.outside(remark.find("a-trouble"))
    refusals = (each for each in remark.find("refusal") if {*range(each.start, each.end)} <= {*untroubled})
    affirmed = remark.without(each for each in refusals if each.start >= max(remark.starts))
    if affirmed == remark or not affirmed.words or name in wishes(remark):  # "not so fast"
        return False
    if (found := affirmed.whole(COMMANDS)) and not found.free:
        return True
    clauses = [clause for clause in remark.clauses() if not clause.find("refusal")]
    if name and any(likeness.of(clause).request(strong) == name for clause in clauses):
        return False  # the negation is in a reason
    if remark.find("for-good") and not remark.find("no-need"):
        return False  # "not any more" reports a change
    as_affirmed = likeness.of(affirmed)
    meant = as_affirmed.request(strong)
    gain = likeness.score("play", name) - as_affirmed.score("play", name)
    is_idle = meant == name and gain < _PART_OF_THE_REQUEST
    return meant in COMMANDS and (is_idle or not name or bool(remark.find("no-need", "comparative")))


def is_a_question(remark: Remark) -> bool:
    return any(any(clause.at("asking", 0)) for clause in remark.clauses())
