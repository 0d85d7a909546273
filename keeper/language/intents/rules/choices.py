"""Choices picked out of a longer remark: "Room for Recall, five of us, and Dad's reading the cards"."""

from dataclasses import replace

from keeper.language.expect import Kind
from keeper.language.intents.question import Intent, Question
from keeper.language.intents.reading import Reading
from keeper.language.intents.rules.slots import filled
from keeper.language.phrasings.phrasebook import CHOICES, COMMANDS
from keeper.language.phrasings.remark import Found, Remark

_CLOSING_A_MENU = ("nothing-else", "you-choose", "recommend")  # these give way to any other choice
_NEGATION_REACH = 4
_FEW_OTHER_WORDS = 2


def read_choices(remark: Remark, question: Question) -> Reading | None:
    """The answer, with whatever else was chosen beside it; or, with no answer, just the first of those."""
    is_a_menu = question.kind is Kind.CHOICE
    answers = [name for name in question.intents if name in CHOICES or (is_a_menu and name in COMMANDS)]
    found = _titles(remark, question.titles) or _wanted(remark, remark.find(*answers, *question.extras))
    if not found or "wording" in question.intents:
        return None
    intents = [
        Intent("title", words=each.value) if each.name == "title" else filled(each, remark) for each in found
    ]
    chosen = [each for each in intents if each.name not in question.extras]
    rivals = {(each.name, each.game) for each in chosen if each.name not in _CLOSING_A_MENU}
    if len(rivals) > 1 and not ("nothing-else" in answers and "or" not in remark.words):
        return None
    first, *rest = sorted(intents, key=lambda each: (each not in chosen, each.name in _CLOSING_A_MENU))
    # `_wanted` has dealt with refusals.
    spare = remark.outside(
        [*found, *remark.find("opening", "closing", "plain-yes", "plain-no", "refusing", "reservation")]
    )
    is_plain = len(spare) <= 1 or len(remark.words) - len(remark.outside(found)) >= 3
    return Reading(
        replace(first, also=tuple(rest)), tuple(spare) if len(spare) > _FEW_OTHER_WORDS else (), is_plain
    )


def _wanted(remark: Remark, found: list[Found]) -> list[Found]:
    """Without any that is refused or asked about, as in "not gentle" or "what's Shift Log?"."""
    free = set(remark.outside(found))
    doubts = [each.end for each in remark.find("refusing", "asking-about") if each.start in free]

    def is_in_doubt(each: Found) -> bool:
        near = (end for end in doubts if 0 <= each.start - end < _NEGATION_REACH)
        return any(not remark.pauses & set(range(end, each.start + 1)) for end in near)

    return [each for each in found if not is_in_doubt(each)]


def _titles(remark: Remark, titles: tuple[str, ...]) -> list[Found]:
    for title in sorted(titles, key=len, reverse=True):
        words = Remark.of(title).words
        for at in range(len(remark.words) if words else 0):
            if remark.words[at : at + len(words)] == words:
                return [Found("title", at, at + len(words), title)]
    return []
