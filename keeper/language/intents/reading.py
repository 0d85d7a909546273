"""A reading is a claim about which words did what."""

from collections.abc import Iterable
from dataclasses import dataclass

from keeper.language.intents.intent import Intent
from keeper.language.phrasings.remark import Found, Remark


@dataclass(frozen=True)
class Reading:
    intent: Intent
    spare: tuple[int, ...] = ()  # the places of the words that it leaves unexplained
    is_set_off: bool = False  # it fills a clause, and the spare words are in others
    needs_no_backing: bool = False  # it is in the question's own words


@dataclass(frozen=True)
class Query:
    """The words that matter could not all be explained, so keeper asks about that part."""

    question: str


def query_about(remark: Remark, start: int) -> Query:
    return Query(f"I didn't follow this part: {remark.quote(start, len(remark.words))}.")


def reading(intent: Intent, remark: Remark, used: Iterable[Found], around: str) -> Reading:
    """`around` names the small words that such an answer has about it."""
    used = list(used)
    small = (each for at in range(len(remark.words)) for each in remark.at(around, at))
    spare = remark.outside([*used, *small])
    edges = sorted({0, *remark.pauses, len(remark.words)})

    def is_alone(found: Found) -> bool:
        start = max(edge for edge in edges if edge <= found.start)
        return not any(start <= at < min(edge for edge in edges if edge >= found.end) for at in spare)

    return Reading(intent, tuple(spare), any(map(is_alone, used)))
