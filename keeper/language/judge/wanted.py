"""What an answer has to say, for a line as a person wrote it."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from keeper.games.recall import SceneLine
from keeper.language.judge.grammar import PHRASES, Role
from keeper.language.judge.words import is_numeral, words_of
from keeper.language.text import singular

Kinds = Mapping[str, frozenset[str]]

LONGEST_NAME = 4  # words
_SMALL = frozenset((
    ",", "a", "an", "the", "some", "his", "her", "their", "its", "my", "our", "your", "of", "and", "with",
    "from", "for", "filled", "called", "named", "made", "that", "which", "is", "are", "was", "were", "has",
    "have", "had", "very", "wearing", "it", "them", "in", "on", "at", "by", "to", "under", "over",
    "behind", "beside", "about", "dated", "priced", "still", "quite", "rather", "slightly",
))  # fmt: skip
DENIALS = ("no", "not", "without")


class Need(Enum):
    NAME = auto()  # the answer must have it
    DETAIL = auto()  # it must have one of these, and is borderline without the others
    EXTRA = auto()  # it may be left out, but not changed
    NONE = auto()


class Want(NamedTuple):
    key: str
    text: str
    need: Need
    written: str


@dataclass(frozen=True)
class Wanted:
    thing: tuple[Want, ...]
    place: tuple[Want, ...]

    @property
    def names(self) -> set[str]:
        """The key of each run of its words that might be one name."""
        return {key for wants in (self.thing, self.place) for key, _ in spans(wants)}

    @property
    def has_a_denial(self) -> bool:
        return any(want.key in DENIALS for want in (*self.thing, *self.place))


def wanted_of(line: SceneLine, kinds: Kinds, things: Container[str], names: Container[str]) -> Wanted:
    """`things` are keys that the table knows only as things, and `names` may be those of any compound."""
    opening = [
        want._replace(need=Need.EXTRA) if want.key in kinds["measures"] else want
        for want in _wants(line.article, Need.DETAIL, kinds)
    ]
    details, name = [*opening, *_wants(line.detail, Need.DETAIL, kinds)], _name(line.object, kinds, things)
    wants = [*details, *_with_its_subject_as_a_detail(name)]
    # Any word that describes it is a detail, but the ice of "melted ice cream" is part of the name.
    in_a_name = {
        at
        for key, run in spans(wants)
        if run[1:] and key in names and wants[run[-1]].need is Need.NAME
        for at in run
    }
    if any(want.need is Need.DETAIL and at not in in_a_name for at, want in enumerate(wants)):
        for at, want in enumerate(wants):
            is_slight = want.key in kinds["measures"] | kinds["titles"] and at >= len(details)
            if want.need is Need.DETAIL and at in in_a_name:
                wants[at] = want._replace(need=Need.EXTRA)
            elif want.need is Need.EXTRA and at >= len(details) and not (is_slight or at in in_a_name):
                wants[at] = want._replace(need=Need.DETAIL)
    return Wanted(tuple(wants), _place(line.place, kinds, things))


def _with_its_subject_as_a_detail(name: Sequence[Want]) -> Iterator[Want]:
    """A painting of a horse is a painting, whereas a jar of honey is honey."""
    is_named = False
    for want in name:
        yield want._replace(need=Need.DETAIL) if is_named and want.need is Need.NAME else want
        is_named |= want.need is Need.NAME


def spans(wants: Sequence[Want]) -> Iterator[tuple[str, range]]:
    """Each run of words that might be one name, the longest first, with its key."""
    for size in range(LONGEST_NAME, 0, -1):
        for start in range(len(wants) - size + 1):
            run = wants[start : start + size]
            if Need.NONE not in (run[0].need, run[-1].need):
                yield "".join(want.key for want in run), range(start, start + size)


def _wants(phrase: str, need: Need, kinds: Kinds) -> list[Want]:
    words = words_of(phrase, numerals=True)
    wants = []
    for at, (word, start, end) in enumerate(words):
        opens_a_clause = at + 1 < len(words) and PHRASES.get((words[at + 1].text,)) is Role.ARTICLE
        is_a_unit = at > 0 and words[at - 1].start == start and is_numeral(words[at - 1].text)  # of "$20"
        is_slight = word in kinds["titles"] or word == "one" or opens_a_clause or is_a_unit
        own = Need.NONE if word in _SMALL else Need.EXTRA if is_slight else need
        wants.append(Want(word if is_numeral(word) else singular(word), word, own, phrase[start:end]))
    return wants


def _name(phrase: str, kinds: Kinds, things: Container[str]) -> list[Want]:
    """The last word names it, and so does that before "of", unless it is only a measure."""
    wants = _wants(phrase, Need.EXTRA, kinds)
    while wants[1:] and _is_a_verb(wants[-1], kinds, things):
        wants.pop()
    for at, want in enumerate(wants):
        following = wants[at + 1].key if at + 1 < len(wants) else ""
        is_last = want.need is not Need.NONE and (
            not following or (following in _SMALL and following != "and")
        )
        if is_last and not (following == "of" and want.key in kinds["measures"]):
            wants[at] = want._replace(need=Need.NAME)
    return (
        wants
        if any(want.need is Need.NAME for want in wants)
        else [want._replace(need=Need.NAME) for want in wants]
    )


def _place(phrase: str, kinds: Kinds, things: Container[str]) -> tuple[Want, ...]:
    """One name will do: "the back seat of the car". "The edge" is none, nor is what follows a relation."""
    wants = _name(phrase, kinds, things)
    end = next(
        (
            at
            for at, want in enumerate(wants)
            if at and want.need is Need.NONE and want.key not in ("of", "the", "a", ",", "and")
        ),
        len(wants),
    )
    for at, want in enumerate(wants):
        is_bare = at == 0 or wants[at - 1].need is Need.NONE
        is_a_part = want.key in kinds["parts"] and is_bare and at + 1 < end
        if want.need is Need.NAME and (at >= end or is_a_part):
            wants[at] = want._replace(need=Need.NONE if is_a_part else Need.EXTRA)
    return tuple(wants)


def _is_a_verb(want: Want, kinds: Kinds, things: Container[str]) -> bool:
    """A deck that an earlier keeper imported may have "coat hanging" for an object."""
    is_listed = want.text in kinds["verbs"] or (
        PHRASES.get((want.text,)) is Role.FILLER and want.text.endswith(("ing", "ed", "up"))
    )
    return is_listed and want.key not in things
