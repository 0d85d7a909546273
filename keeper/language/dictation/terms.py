"""A sentence as a run of terms: the judge's words for a scene, and the cues of dictation between them."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from keeper.language.judge.grammar import CONTENT, NAMING, PHRASES, TELLING, Role
from keeper.language.judge.lexicon import Lexicon
from keeper.language.judge.tagging import tag
from keeper.language.numbers import value_of
from keeper.language.phrasings.remark import Found, Remark
from keeper.language.stammers import without_stammers
from keeper.language.text import singular

_SENTENCE = re.compile(r"(?:\b(?:Mrs?|Ms|Dr|St)\.|\.(?=\w)|\.\.\.|[^.?!\n])+[.?!]*")
_MOST_TERMS = 400
_OPENING_A_NAME = ("a", "an", "the", "some", "something")


class Cue(StrEnum):
    """Each is a phrasing in dictation.toml. Of two that fit the same words, the earlier wins."""

    START_OVER = "start-over"
    UNDO = "taking-back"
    KEEP_ONLY = "keeping-only"
    KEEP = "keeping"
    REMOVE = "striking"
    SWAP = "exchanging"
    DENY = "rejecting"
    WRONG = "faulting"
    CORRECT_AFTER = "correcting-after"
    CORRECT = "correcting"
    NUMBER = "pointing"
    FRAME = "remembering"
    PLACEHOLDER = "placeholder"
    CALLING = "calling"
    TALK = "talking"


class Term(NamedTuple):
    kind: Role | Cue
    key: str
    text: str  # as it was said, but for a capital that only opens the sentence


def sentences(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE.findall(without_stammers(text)) if each.strip()]


@lru_cache(maxsize=512)
def terms_of(sentence: str, lexicon: Lexicon) -> tuple[Term, ...]:
    remark, tokens, terms, at = Remark.of(sentence), tag(sentence, lexicon), list[Term](), 0

    def span(found: Found) -> tuple[int, int]:
        return remark.spoken[found.start].start, remark.spoken[found.end - 1].end

    def is_no_cue(found: Found) -> bool:
        start, end = span(found)
        around = {t.role for t in tokens if t.start <= start < t.end and t.end - t.start > end - start}
        is_in_a_phrase = around & CONTENT or (around and found.name in (Cue.TALK, Cue.PLACEHOLDER))
        return bool(is_in_a_phrase) or _is_part_of_a_scene(remark, found, lexicon)

    for found in remark.find(*Cue, "finished", "signing-off", unless=is_no_cue):
        terms += [*_words(sentence, at, span(found)[0], lexicon), *_cue(remark, found, lexicon)]
        at = span(found)[1]
    terms += _words(sentence, at, len(sentence), lexicon)
    return tuple(_with_choices_joined(terms[:_MOST_TERMS]))


def _is_part_of_a_scene(remark: Remark, found: Found, lexicon: Lexicon) -> bool:
    """ "In the bin" and "take the plate off the table" ask for nothing, and "Grandad's hat" calls nobody."""
    if found.name == Cue.UNDO and found.end not in (*remark.pauses, *remark.ends):  # "delete that hat"
        return (remark.words[found.end],) not in PHRASES
    if found.value == "after" or (found.free and found.name != Cue.DENY):
        return found.end not in remark.pauses and "".join(remark.words[found.end :][:1]) in _OPENING_A_NAME
    if found.end - found.start > 1 or found.name == Cue.PLACEHOLDER:
        return False
    is_an_owner = remark.words[found.start] in lexicon.people or remark.quote(
        found.start, found.end
    ).endswith("'s")
    return (is_an_owner and found.name == Cue.CALLING) or "".join(remark.words[: found.start][-1:]) in (
        "a",
        "the",
    )


def _cue(remark: Remark, found: Found, lexicon: Lexicon) -> Iterator[Term]:
    cue = Cue(found.name) if found.name in tuple(Cue) else Cue.FRAME
    if cue in (Cue.REMOVE, Cue.SWAP, Cue.WRONG, Cue.UNDO) and remark.is_denied(found):
        cue = Cue.KEEP
    words = remark.words[found.start : found.end]
    yield Term(cue, _numbers(words, found.value) if cue is Cue.NUMBER else found.value, " ".join(words))
    if found.free:  # "take THE HAT off"
        yield from terms_of(remark.quote(*found.free), lexicon)
        yield Term(Cue.CORRECT if cue is Cue.DENY else Role.PAUSE, "", "")


def _numbers(words: tuple[str, ...], kind: str) -> str:
    """Those that count from the end are negative."""
    values = [value for word in words if (value := value_of(word))] or [1]
    number = values[-1] if kind else values[0]
    runs = {"": [number], "first": range(1, number + 1), "last": range(-number, 0)}
    return " ".join(map(str, runs.get(kind, [kind])))


def _words(sentence: str, start: int, end: int, lexicon: Lexicon) -> Iterator[Term]:
    text = sentence[start:end]
    tokens = tag(text, lexicon)
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        said = text[token.start : token.end].replace("’", "'")
        is_a_name = token.key in lexicon.people or (token.role is Role.UNKNOWN and start + token.start > 0)
        said = said if is_a_name or said.endswith("'s") or said[1:] != said[1:].lower() else said.lower()
        first, _, rest = said.partition(" ")
        if token.key == "keeper" or (token.role is Role.UNKNOWN and len(said) == 1 and said.isalpha()):
            continue
        if (
            token.key == "one"
            and after
            and after.role in NAMING
            and not (before and before.role is Role.ARTICLE)
        ):
            token = token._replace(role=Role.ARTICLE, key="a")
        if token.key == "no" and before and before.role is Role.ARTICLE:  # "a no entry sign"
            token = token._replace(role=Role.DETAIL)
        is_alone = not (before and before.role in (Role.ARTICLE, Role.RELATION)) and not (
            after and after.role in TELLING
        )
        if token.role is Role.UNKNOWN and said.istitle() and is_alone:
            yield Term(Cue.CALLING, "", said)
        elif token.role is Role.THING and rest and lexicon.role(first) in (Role.DETAIL, Role.EITHER):
            yield from (
                Term(Role.DETAIL, first, first),
                Term(Role.THING, singular(rest).replace(" ", ""), rest),
            )
        elif (
            token.role in TELLING
            and said.endswith("'s")
            and lexicon.role(token.key) in (Role.THING, Role.EITHER)
        ):
            yield from _owner_or_subject(said, token.key, text[token.end :], lexicon)
        else:
            yield Term(token.role, token.key, said)


def _owner_or_subject(said: str, key: str, following: str, lexicon: Lexicon) -> tuple[Term, ...]:
    """ "The dog's bowl", but "the dog's under the table" and "the pencil's broken"."""
    roles = [token.role for token in tag(following, lexicon)]
    run = roles[: next((at for at, role in enumerate(roles) if role not in TELLING), len(roles))]
    if run and run[-1] is not Role.DETAIL:
        return (Term(Role.DETAIL, key, said),)
    return Term(Role.THING, key, said[:-2].lower()), Term(Role.BE, "is", "is")


def _with_choices_joined(terms: list[Term]) -> list[Term]:
    """ "A cup or a mug" is written as it was said, for the judge to refuse. A stumble is written once."""
    joined: list[Term] = []
    for term in terms:
        told = [each for each in joined[-5:] if each.kind not in (Role.ARTICLE, Role.PAUSE, Role.MAYBE)]
        if len(told) > 1 and told[-1].kind is Role.OR and _are_alternatives(told[-2], term):
            while joined.pop() is not told[-2]:
                pass
            term = Term(told[-2].kind, f"{told[-2].key} or {term.key}", f"{told[-2].text} or {term.text}")
        if joined[-1:] != [term]:
            joined.append(term)
    return joined


def _are_alternatives(first: Term, second: Term) -> bool:
    kinds = {first.kind, second.kind}
    return kinds == {Role.RELATION} or (kinds <= TELLING and kinds != {Role.DETAIL, Role.THING})
