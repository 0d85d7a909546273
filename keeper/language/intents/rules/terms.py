"""The words of an entry or a remark that say something about a scene, and which part each could be."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from keeper.language.judge.grammar import NAMING, TELLING, Role, Token
from keeper.language.judge.lexicon import Lexicon
from keeper.language.judge.spelling import Dictionary
from keeper.language.judge.tagging import tag
from keeper.language.sounds import distance
from keeper.language.text import singular, split_words

DETAIL, OBJECT, RELATION, PLACE = "detail", "object", "relation", "place"
NOUNS = frozenset({OBJECT, PLACE})


@dataclass(frozen=True)
class Term:
    token: Token
    slots: frozenset[str]  # the parts of an entry that it could be
    rejected: bool = False  # "not floor", "you put floor"

    @property
    def key(self) -> str:
        return self.token.key

    @property
    def is_known(self) -> bool:
        return self.token.role is not Role.UNKNOWN

    @property
    def is_a_name(self) -> bool:
        """A detail or a thing that keeper knows."""
        return self.token.role in NAMING

    @property
    def is_a_relation(self) -> bool:
        return self.token.role is Role.RELATION


def terms_of(text: str, lexicon: Lexicon, singled_out: Collection[str] = ()) -> list[Term]:
    """A name of two words is parted if just one of them is `singled_out`: "coffee mug", "not coffee"."""
    tokens = [part for token in tag(text, lexicon) for part in _parted(token, text, lexicon, singled_out)]
    tokens = [token for token in tokens if token.role is not Role.FILLER]
    return [
        Term(token, _slots(tokens, at))
        for at, token in enumerate(tokens)
        if token.role in (*TELLING, Role.RELATION)
    ]


def is_whole(terms: Sequence[Term]) -> bool:
    """Whether it names a thing and says where that is."""
    return any(OBJECT in term.slots for term in terms) and any(term.slots == {PLACE} for term in terms)


def sound_gap(first: Term, second: Term, dictionary: Dictionary) -> float:
    """0 for words that sound the same, and about 1 for words with nothing in common."""
    by_phonemes = (
        1.1 * Levenshtein.normalized_distance(one.split(), other.split())
        for one in dictionary.pronunciations(first.key)
        for other in dictionary.pronunciations(second.key)
    )
    return min(distance(first.key, second.key), distance(second.key, first.key), *by_phonemes)


def _parted(token: Token, text: str, lexicon: Lexicon, singled_out: Collection[str]) -> list[Token]:
    words = split_words(text[token.start : token.end])
    if token.role is not Role.THING or len(words) != 2:
        return [token]
    if lexicon.role(words[0].text) is not Role.EITHER and sum(w.text in singled_out for w in words) != 1:
        return [token]
    return [
        Token(role, singular(word.text), word.text, token.start + word.start, token.start + word.end)
        for role, word in zip((Role.DETAIL, Role.THING), words, strict=True)
    ]


def _slots(tokens: Sequence[Token], at: int) -> frozenset[str]:
    roles = [None, *(token.role for token in tokens), None]
    before, role, after = roles[at : at + 3]
    if role is Role.RELATION:
        return frozenset({RELATION})
    lead = next((each for each in reversed(roles[: at + 1]) if each not in (Role.ARTICLE, *TELLING)), None)
    if lead is Role.RELATION:
        return frozenset() if after in TELLING else frozenset({PLACE})
    if role is Role.DETAIL or after in TELLING:
        return frozenset({DETAIL})
    if before in (Role.DETAIL, Role.EITHER) or after is Role.RELATION:
        return frozenset({OBJECT})
    if role is Role.THING or before is Role.ARTICLE:
        return NOUNS
    return frozenset({DETAIL}) if before in (Role.BE, Role.OF) else frozenset({DETAIL, *NOUNS})
