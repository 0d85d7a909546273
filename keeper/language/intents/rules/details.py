"""What the rest of a remark adds to a request: who, from when, which round, or which rule.

| Intent | Its `kind` |
|---|---|
| leave | "now", "after-this", "this-round" or "next-round"; the last two only sit a round out |
| change-way | "paper", "voice", "phone" or "" |
| end-game | "now", "goodbye", "after-this", "after-next" or "in-full" |
| score | "evening", "best", "streak", "yesterday", "last time", "week" or "" |
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from keeper.language.intents.intent import DISPUTES, LAST, Dispute, Intent, People, RuleQuestion
from keeper.language.intents.likeness import Likeness
from keeper.language.intents.rules.counting import amounts
from keeper.language.intents.rules.names import newcomers
from keeper.language.numbers import numbers_in
from keeper.language.phrasings.remark import Remark

Asked = TypeVar("Asked", bound=Intent)
_REACH = 3  # words: "can't really manage writing"


def with_details(intent: Intent, remark: Remark, likeness: Likeness) -> Intent:
    """Each request has its own words. A change of score is one request for each player."""
    asked = []
    for each in (replace(intent, also=()), *intent.also):
        said = each.said or remark
        if isinstance(each, RuleQuestion):
            each = replace(each, topics=likeness.of(said).rules_asked_about(), kind=_game_in(said))
        elif each.name in _DETAILS:
            each = _DETAILS[each.name](each, said, likeness.of(said).kind_of(each))
        is_for_several = each.name == "change-score" and len(each.players) > 1
        asked += [replace(each, players=(seat,)) for seat in each.players] if is_for_several else [each]
    return replace(asked[0], also=tuple(asked[1:]))


def _game_in(remark: Remark) -> str:
    """Only MemoRandom has tiers."""
    return "memorandom" if remark.find("a-tier") else next((each.value for each in remark.find("game")), "")


def _joining(intent: People, remark: Remark, kind: str) -> Intent:
    return replace(_who(intent, remark), names=newcomers(remark), is_spelt=remark.typed, words="")


def _leaving(intent: Intent, remark: Remark, kind: str) -> Intent:
    if (remark.find("one-round-only") or kind == "sitting-out") and not remark.find("for-good"):
        is_now = remark.find("this-round") and not remark.find("after-this")
        action = "this-round" if is_now else "next-round"
    else:
        action = "after-this" if remark.find("after-this") or kind == "after-this" else "now"
    return replace(_who(intent, remark), kind=action)


def _changing_way(intent: Intent, remark: Remark, kind: str) -> Intent:
    """ "His pen has run out, so he'll speak instead of writing" names three ways, and wants one."""
    refusals, faults = remark.find("giving-up-a-way"), remark.find("way-is-broken")
    wanted: list[str] = []
    given_up: list[str] = []
    for way in remark.find("a-way"):
        near = [each for each in refusals if 0 <= way.start - each.end <= _REACH]
        is_refused = any(not {"to", "but", "so"} & {*remark.words[each.end + 1 : way.start]} for each in near)
        is_refused = is_refused and not any(near[-1].end <= at <= way.start for at in remark.pauses)
        is_broken = any(fault.start == way.end for fault in faults)
        (given_up if is_refused or is_broken else wanted).append(way.value)
    only_other = {"paper": "voice", "voice": "paper"}.get("".join(set(given_up)), "")
    action = "phone" if "phone" in wanted and "phone" not in given_up else next(reversed(wanted), only_other)
    return replace(_who(intent, remark), kind=action)


def _who(intent: Asked, remark: Remark) -> Asked:
    return replace(intent, players=tuple(dict.fromkeys(int(each.value) for each in remark.named)))


def _ending(intent: Intent, remark: Remark, kind: str) -> Intent:
    if any(not remark.is_denied(each) for each in remark.find("every-round")):
        return replace(intent, kind="in-full")
    if kind == "after-this" or remark.find("ending-later", "one-round-more"):
        return replace(intent, kind="after-next" if remark.find("one-round-more") else "after-this")
    return replace(intent, kind="goodbye" if remark.find("going-home") else "now")


def _scores_wanted(intent: Intent, remark: Remark, kind: str) -> Intent:
    if records := remark.find("a-record"):
        return replace(intent, kind=records[0].value)
    if days := [each.value for each in remark.find("an-earlier-day")]:
        return replace(intent, kind=next((day for day in days if day != "week"), "week"))
    kind = "evening" if remark.find("whole-evening") else kind
    return replace(intent, kind={"totals": "", "progress": "week"}.get(kind, kind.replace("-", " ")))


def _dispute(intent: Dispute, remark: Remark, kind: str) -> Intent:
    """Neither the round nor an answer's number is part of the wording that is queried."""
    for named in remark.find("a-round")[:1]:
        number = next((int(each.value) for each in amounts(remark.part(named.start, named.end))), LAST)
        words = intent.words.replace(remark.quote(named.start, named.end), "").strip(" ,:")
        numbers = [each for each in intent.numbers if each != LAST]
        if number in numbers:
            numbers.remove(number)
        intent = replace(intent, round=number, words=words, numbers=tuple(numbers))
    is_a_position = intent.name != "check" and Remark.of(intent.words).whole(["which"])
    return replace(intent, words="") if is_a_position else intent


def _moving(intent: Intent, remark: Remark, kind: str) -> Intent:
    """The places of a MemoRandom move, with that of a hand card last."""
    words = intent.words
    hand = re.search(r"\bhand\W+(?:card\W+)?\w+", words, re.IGNORECASE)
    places = numbers_in(f"{words.replace(hand[0], ' ')} {hand[0]}" if hand else words)
    return replace(intent, numbers=tuple(places))


def _quoting(intent: Intent, remark: Remark, kind: str) -> Intent:
    """Only the host knows the decks and the open card, so it is given the words to look up."""
    return replace(intent, words=remark.text)


def _repeating(intent: Intent, remark: Remark, kind: str) -> Intent:
    names_the_card = intent.guessed and any(clause.whole(["card-again"]) for clause in remark.clauses())
    return Intent("card-again") if names_the_card else _quoting(intent, remark, kind)


_DETAILS: dict[str, Callable[[Any, Remark, str], Intent]] = {
    "join": _joining,
    "leave": _leaving,
    "change-way": _changing_way,
    "end-game": _ending,
    "repeat": _repeating,
    "deck": _quoting,
    "score": _scores_wanted,
    "line": _quoting,
    **dict.fromkeys(("sneak", "shuffle", "swap"), _moving),
    **dict.fromkeys(DISPUTES, _dispute),
}
