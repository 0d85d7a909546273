"""The words of MemoRandom's claims and cards, however a speaker, a typist or a recogniser writes them."""

import re
import unicodedata
from collections.abc import Callable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from keeper.language.phrasings.phrasebook import weighted_wordings
from keeper.language.text import HESITATION, bare, written_words
from keeper.problem import Problem


class Unreadable(Problem):
    """The words are not a claim or a card at all."""


class Ambiguous(Problem):
    """The words could mean more than one thing, perhaps because a part is missing."""


class Impossible(Problem):
    """The words are clear, but this deck or grid has no such thing."""


LONGEST = 600  # characters: more than a whole grid read out in one breath

_SPELLINGS = {
    "blue": "blues blew blu bloo",
    "red": "reds read reads redd",
    "yellow": "yellows yello",
    "circle": "round",
    "circles": "rounds dots discs",
    "square": "",
    "squares": "",
    "triangle": "",
    "triangles": "",
    "one": "1 won single",
    "ones": "1s wons once singles wands",
    "two": "2 too double",
    "twos": "2s tos toos twoes tues tooth toes doubles pairs deuces",
    "three": "3 tree free triple",
    "threes": "3s trees frees freeze triples",
    "four": "4 fore",
    "first": "1st",
    "second": "2nd",
    "third": "3rd",
    "fourth": "4th forth",
    "last": "final",
    "wild": "wildcard joker wiled while wilde",
    "wilds": "wildcards jokers",
    "colour": "color colours colors",
    "shape": "shapes",
    "number": "numbers",
    "row": "rows roe rho ro road role roll rose",
    "column": "columns col colum collum",
    "diagonal": "diagonals diagonally diag",
    "across": "horizontal horizontally sideways",
    "vertical": "vertically upright",
    "down": "downward downwards",
    "up": "upward upwards",
    "top": "upper topmost uppermost highest",
    "bottom": "lower lowest bottommost button",
    "left": "leftmost lefthand",
    "right": "rightmost righthand write rite wright",
    "middle": "centre center central mid inner",
    "pass": "passed passing passes past path parse",
}
_USUAL = {other: word for word, others in _SPELLINGS.items() for other in (word, *others.split())}
# Short words differ by one letter too often for a slip to be told from another word.
_LONG_WORDS = [word for word in _USUAL if len(word) > 5]
_NO_SLIP = "theres"  # it is one swap from "threes"
_ASIDES = ("please", "keeper")

FOREIGN_RANKS = re.compile(
    r"\b(?:(?:green|orange|purple|pink|black|white|brown|grey|gray|star|heart|diamond|club|spade|oval"
    r"|rectangle|hexagon)s?|(?:four|five|seven|eight|nine|zero|[04-9])s|sixes|crosses)\b"
)
_CORRECTIONS = sorted([*weighted_wordings("correction"), "scratch that"], key=len, reverse=True)
_CORRECTION = re.compile(rf"\b(?!no (?:claim|set))(?:{'|'.join(_CORRECTIONS)})\b")


def is_readable(read: Callable[[], object]) -> bool:
    """Words that are ambiguous or impossible were still meant as a claim or as cards."""
    try:
        read()
    except (Unreadable, Ambiguous, Impossible) as fault:
        return not isinstance(fault, Unreadable)
    return True


def usual_words(text: str) -> str:
    """The text in lower case, with each word of the game in its one usual spelling."""
    if len(text) > LONGEST:
        raise Unreadable("That is too long to follow. Say it in a few words.")
    said = re.sub(r"→|->", " to ", unicodedata.normalize("NFKC", text))
    words = map(bare, written_words(re.sub(r"(?i)\b(row|column|col)(?=\d)", r"\1 ", said)))
    return " ".join(_usual(word) for word in words if word not in _ASIDES and not HESITATION.fullmatch(word))


def attempts(said: str) -> list[str]:
    """The pieces between a speaker's self-corrections. Each mends those before it."""
    return [piece.strip() for piece in _CORRECTION.split(said) if piece.strip()]


def _usual(word: str) -> str:
    if word in _USUAL or len(word) < 5 or word == _NO_SLIP:
        return _USUAL.get(word, word)
    slip = process.extractOne(word, _LONG_WORDS, scorer=OSA.distance, score_cutoff=1)
    return _USUAL[slip[0]] if slip else word
