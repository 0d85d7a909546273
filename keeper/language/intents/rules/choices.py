"""One choice, picked out of a longer remark: "let's have a new card, then"."""

from keeper.language.expect import Kind
from keeper.language.intents.intent import Intent
from keeper.language.intents.question import Question
from keeper.language.intents.reading import Reading
from keeper.language.intents.rules.slots import filled
from keeper.language.phrasings.phrasebook import CHOICES, COMMANDS
from keeper.language.phrasings.remark import Found, Remark

_NEGATION_REACH = 4
_FEW_OTHER_WORDS = 2


def read_choice(remark: Remark, question: Question) -> Reading | None:
    is_a_menu = question.kind is Kind.CHOICE
    answers = [name for name in question.intents if name in CHOICES or (is_a_menu and name in COMMANDS)]
    found = titles_in(remark, question.titles) or wanted(remark, remark.find(*answers))
    if "wording" in question.intents or len({(each.name, each.value) for each in found}) != 1:
        return None
    intent = Intent("title", words=found[0].value) if found[0].name == "title" else filled(found[0], remark)
    # `wanted` has dealt with refusals.
    small = remark.find("opening", "closing", "plain-yes", "plain-no", "refusing", "reservation")
    spare = remark.outside([*found, *small])
    is_plain = len(spare) <= 1 or len(remark.words) - len(remark.outside(found)) >= 3
    return Reading(intent, tuple(spare) if len(spare) > _FEW_OTHER_WORDS else (), is_plain)


def wanted(remark: Remark, found: list[Found]) -> list[Found]:
    """Without any that is refused or asked about, as in "not gentle" or "what's Shift Log?"."""
    free = set(remark.outside(found))
    doubts = [each.end for each in remark.find("refusing", "asking-about") if each.start in free]

    def is_in_doubt(each: Found) -> bool:
        near = (end for end in doubts if 0 <= each.start - end < _NEGATION_REACH)
        return any(not remark.pauses & set(range(end, each.start + 1)) for end in near)

    return [each for each in found if not is_in_doubt(each)]


def titles_in(remark: Remark, titles: tuple[str, ...]) -> list[Found]:
    for title in sorted(titles, key=len, reverse=True):
        words = Remark.of(title).words
        for at in range(len(remark.words) if words else 0):
            if remark.words[at : at + len(words)] == words:
                return [Found("title", at, at + len(words), title)]
    return []
