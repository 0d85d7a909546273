"""How much each term of a sentence sounds like talk between people, and not like an answer."""

from collections.abc import Sequence
from itertools import accumulate

from keeper.language.dictation.terms import Cue, Term
from keeper.language.judge.grammar import TELLING, Role

_CALLING, _CALLING_AND_MORE = 2.2, 6.0  # a name alone may be that of whoever is writing
_PRESENT, _STRAY, _STORY = 0.6, 0.7, 2.2
# A sign of talk counts in full for the rest of its clause, and by these shares elsewhere.
_AFTER_ITS_CLAUSE, _BEFORE_IT = 0.45, 0.2
# Whatever an answer does not need counts a little, anywhere in the sentence.
UNKNOWN_WORD = 0.35
_CLUTTER: dict[Role | Cue, float] = {Role.UNKNOWN: UNKNOWN_WORD, Role.FILLER: 0.08, Role.MAYBE: 0.08}
_EDGE = Term(Role.PAUSE, "", "")


def doubts(terms: Sequence[Term]) -> list[float]:
    neighbours = list(zip([_EDGE, *terms], terms, [*terms[1:], _EDGE], strict=False))
    signs = [(at, sign) for at, three in enumerate(neighbours) if (sign := _sign(*three))]
    clauses = list(accumulate(term.kind in (Role.PAUSE, Role.AND) for term in terms))
    calls_someone = any(_calls_someone(*three) for three in neighbours) and len(terms) > 3
    calling = 0 if not calls_someone else _CALLING_AND_MORE if any(at for at, _ in signs) else _CALLING

    def share(sign: int, at: int) -> float:
        return _BEFORE_IT if sign > at else 1 if clauses[sign] == clauses[at] else _AFTER_ITS_CLAUSE

    clutter = sum(_CLUTTER.get(term.kind, 0) for term in terms)
    return [
        calling + clutter + sum(sign * share(place, at) for place, sign in signs) for at in range(len(terms))
    ]


def _calls_someone(before: Term, term: Term, after: Term) -> bool:
    """ "Tom, there's a shirt in the cupboard"."""
    return term.kind is Cue.CALLING or (
        term.kind is Role.UNKNOWN and before is _EDGE and after.kind is Role.PAUSE
    )


def _sign(before: Term, term: Term, after: Term) -> float:
    if term.kind is Cue.TALK:
        return float(term.key)
    if term.kind is Role.ASIDE:
        return _STORY
    if term.kind is Role.BE or term.text == "there's":
        return _PRESENT if term.key in ("is", "are") or term.kind is not Role.BE else 0
    follows_a_link = before.kind in (Role.ARTICLE, Role.BE, Role.OF, Role.RELATION)
    is_in_a_name = follows_a_link or before.kind in TELLING or after.kind in TELLING
    return _STRAY if term.kind is Role.UNKNOWN and not is_in_a_name else 0
