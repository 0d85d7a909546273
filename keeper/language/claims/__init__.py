"""MemoRandom claims as people say them: "circles on the bottom row", "twos down the middle", "I pass"."""

import re

from keeper.games.memorandom import COLOURS, ORDINALS, SHAPES, SUITS, TIERS, Claim, Rank, claims_of
from keeper.language.claims.grid_lines import Description, describe, line_meant
from keeper.language.claims.words import (
    FOREIGN_RANKS,
    LONGEST,
    Ambiguous,
    Impossible,
    Unreadable,
    attempts,
    usual_words,
)
from keeper.language.text import plain_words
from keeper.prose import listed

_RANKS = {word: rank for rank in Rank for word in (rank.value, rank.singular)}
_LOOKS = "|".join(rank.singular for rank in (*COLOURS, *SHAPES))
_A_RANK = "|".join(_RANKS)
_PASS = re.compile(
    r"\b(?:pass|skip|fold|nothing|none|no (?:claim|set)|im out|not (?:claiming|this time|going to claim)"
    r"|(?:dont|do not|havent|have not) (?:think (?:i|ive) )?(?:have|got)"
    r" (?:one|any|anything|a set|a claim))\b"
)
_OBJECTION = re.compile(r"\W*(?:no|nope|i said|i meant?)\W+\w", re.IGNORECASE)
_REFUSED = re.compile(
    rf"\b(?:not|but not|except|instead of|anywhere but) (?:(?:on|in|the|down|across) )*(?:{_A_RANK}|pass"
    r"|(?:(?:top|bottom|left|right|middle|first|second|third|fourth|last) ?)(?:row|column|one)?"
    r"|(?:row|column)(?: one| two| three| four)?|diagonal)\b"
)
_ABOUT_THE_HAND = re.compile(
    rf"\b(?:with|plus|and|using) (?:(?:my|a|the|one|two|both) )?(?:(?:{_A_RANK}|wilds?|cards?|own) )*"
    rf"(?:(?:in|from) my hand|of mine)\b|\b(?:with|plus|and|using) my(?: (?:{_A_RANK}|wilds?|cards?|own))+\b"
)
# A "right" that opens a claim which has its line elsewhere is only the speaker clearing their throat.
_OPENING_RIGHT = re.compile(
    r"^(?:ok |okay )?right (?!column|row|side|hand|edge|most|to|top|bottom|middle)"
    rf"(?=(?:\w+ )*?(?:{_A_RANK})\b.*\b(?:top|bottom|left|right|middle|row|column|diagonal))"
)
_AROUND_A_CLAIM = frozenset(
    plain_words(
        "a all also am and are at be believe both call calling card cards claim claiming corners do edge "
        "for go goes going gonna got grid guess hand have hope i id ill im in is it its ive just lets like "
        "line maybe me memorandom mine my of ok okay on one probably rank reckon running same said say set "
        "side so starting suit take thanks that thats the then there theres they think this through to too "
        "try want way well will with would yeah yes colour shape number wild wilds forward"
    )
)
_MOST_STRAY_WORDS = 3
_NO_CLAIM = "That is not a claim. Name a rank and a line, as in: circles on the top row."

_PASSES = ("pass", "I pass", "I'll pass", "no claim", "nothing", "I have nothing")
_OTHER_LINES = (
    "along the top", "across the top", "along the bottom", "across the bottom", "across the middle",
    "down the middle", "down the left", "down the right", "down the left hand side", "on the right hand side",
    "in the centre column", "in the last column", "top left to bottom right", "top right to bottom left",
    "bottom left to top right", "bottom right to top left", "on the diagonal from the top left",
    "on the diagonal from the top right", "in the second column from the right",
    "on the second row from the bottom",
    *(f"on {run} {count}" for run in ("row", "column") for count in ("one", "two", "three", "four")),
    *(f"in the {count} {run}" for run in ("row", "column") for count in ORDINALS),
)  # fmt: skip

EXACT_CLAIMS = (
    "pass",
    *dict.fromkeys(str(claim) for tier in TIERS.values() for claim in claims_of(tier.size)),
)
CLAIM_PHRASES = (
    *EXACT_CLAIMS[1:],
    *(f"{rank} {line}" for rank in Rank for line in _OTHER_LINES),
    *(rank.value for rank in Rank),
    *_OTHER_LINES,
    *_PASSES,
)
CLAIM_WORDS = frozenset(
    plain_words(
        f"{' '.join(CLAIM_PHRASES)} blues reds yellows circle square triangle number all claim got I've no "
        "sorry mean not or corner line upper lower up going far vertical horizontal main green fours"
    )
)


def read_claim(text: str, size: int) -> Claim | None:
    """The claim on a grid of this size, or None for a pass.

    It raises Unreadable, Ambiguous or Impossible. Each says why, and asks for the part that would settle it.
    """
    ranks: list[str] = []
    where, passed = Description(), False
    for attempt in attempts(usual_words(text)):
        said, passes = _PASS.subn("", _REFUSED.sub("", attempt))
        more, rest = describe(_without_asides(said))
        named = _ranks_named(rest, said)
        if sum(word not in _AROUND_A_CLAIM and word not in named for word in rest) > _MOST_STRAY_WORDS:
            raise Unreadable(_NO_CLAIM)
        if more != Description():
            hedged = "or" in rest and len(set(named)) < 2
            where = Description(several=True) if hedged else where.mended(more, size)
        if passes and set(named) <= {"one"}:
            ranks, where, passed = [], Description(), True
        ranks = ranks if passes and passed else named or ranks
    if ranks or where != Description():
        return Claim(_one_rank(ranks), line_meant(where, size))
    if not passed:
        raise Unreadable(_NO_CLAIM)
    return None


def mended(claim: str, reply: str) -> str:
    """What was said so far, corrected or completed by the reply."""
    return f"{claim}, I mean {reply}" if claim and len(claim) + len(reply) < LONGEST // 2 else reply


def objects(text: str) -> bool:
    """Whether the words put right something that was just read back: "no, I said squares"."""
    return bool(_OBJECTION.match(text)) and not _PASS.search(usual_words(text[:LONGEST]))


def _without_asides(said: str) -> str:
    """There is no second rank in "the blue ones", nor in "with my red square"."""
    said = _OPENING_RIGHT.sub("", re.sub(rf"\b({_LOOKS}) ones\b", r"\1", said))
    bare = _ABOUT_THE_HAND.sub("", said)
    return bare if set(bare.split()) & set(_RANKS) else said


def _ranks_named(words: list[str], said: str) -> list[str]:
    """The words that are meant as ranks, even those that the deck lacks."""
    named = [word for word in words if word in _RANKS or FOREIGN_RANKS.fullmatch(word)]
    if named:
        # In "which one? blue" and "the one at the top" it is no number.
        spare = re.search(r"\b(?:the|that|this) one\b", said) and set(named) != {"one"}
        return [word for word in named if not (spare and word == "one")]
    if re.search(r"^to\b|\b(?:number|claim|all) to\b", said) and "to" in words:
        return ["two"]
    return [word for word in words if word in (*SUITS, "wild", "wilds", "four")]


def _one_rank(words: list[str]) -> Rank:
    for word in words:
        if word in SUITS:
            raise Ambiguous(f"A claim names one {word}: {listed(SUITS[word], 'or')}?")
        if word not in _RANKS:
            cause = (
                "A wild stands in for a rank, but is not one" if "wild" in word else f"The deck has no {word}"
            )
            raise Impossible(f"{cause}. Which colour, shape or number?")
    ranks = tuple(dict.fromkeys(_RANKS[word] for word in words))
    if not ranks:
        raise Ambiguous("Which colour, shape or number?")
    if len(ranks) > 1:
        raise Ambiguous(f"A set shares just one rank. Is it {listed(ranks, 'or')}?")
    return ranks[0]
