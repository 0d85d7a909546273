"""The words of a spoken or typed Shift Log row, as a few kinds of item."""

import re
from enum import Enum, auto
from typing import NamedTuple

from rapidfuzz.distance import OSA

from keeper.games.shift import OBJECTS
from keeper.language.judge.grammar import PHRASES
from keeper.language.rows.rewrites import AFTER_NUMBERS, BEFORE_NUMBERS, rewrite
from keeper.language.sounds import sound_of
from keeper.language.text import HESITATION, singular, split_words

BLANK = "blank"
UNSURE = "unsure"  # a choice of objects, or a word that is none of them


class ItemKind(Enum):
    VALUE = auto()  # an object, BLANK or UNSURE
    SHELF = auto()
    BREAK = auto()
    ON = auto()
    CORRECTION = auto()
    COMMAND = auto()  # restart, backwards, rest, swap, change, not, or a cursor move such as from4
    OTHER = auto()


class Item(NamedTuple):
    kind: ItemKind
    text: str


_NUMBERS = {
    "1": "one first 1st firstly leftmost",
    "2": "two second 2nd secondly",
    "3": "three third 3rd thirdly middle centre center",
    "4": "four fourth 4th fourthly penultimate forth",
    "5": "five fifth 5th fifthly last final lastly finally rightmost",
}
_NUMBER_OF = {word: digit for digit, words in _NUMBERS.items() for word in (digit, *words.split())}
_SOUND_LIKE_NUMBERS = {"won": "1", "to": "2", "too": "2", "tree": "3", "free": "3", "for": "4", "fore": "4"}
_OTHER_NAMES = {
    "quay": "key", "cay": "key", "ki": "key", "qui": "key", "leave": "leaf", "lief": "leaf", "leif": "leaf",
    "mug": "cup",  "teacup": "cup", "handbell": "bell", "stah": "star",
}  # fmt: skip
_LABELS = ("shelf", "box", "position", "place", "slot", "spot")
_INITIALS = {name[0]: name for name in OBJECTS}
_SPELLABLE = (
    *OBJECTS, "shelf", "blank", "skip", "three", "four", "five", "first", "second", "third", "fourth",
    "fifth", "middle", "last",
)  # fmt: skip
# Real words that are one letter from a word of the game.
_NOT_SLIPS = frozenset(
    """ball belly belt bill bull cell fell hell sell tell well yell hey keg ken deaf lead leak lean leap loaf
    cap cop cub cue cut pup sup yup tar scar soar spar stab stag stair stark start stay stir self ship bank
    there tree for fore our ive fist""".split()  # noqa: SIM905
)
_TYPED_NUMBERS = {"oen": "one", "wun": "one", "ome": "one", "tow": "two", "tou": "two", "wto": "two"}
_COUNTED = re.compile(
    rf"\b(two|three|four|five|[2-5]) ({'s|'.join(OBJECTS)}s|leaves|blanks)\b", re.IGNORECASE
)
_KINDS = {
    **dict.fromkeys((*OBJECTS, BLANK, UNSURE, "dunno"), ItemKind.VALUE),
    **dict.fromkeys("12345", ItemKind.SHELF),
    **dict.fromkeys((",", "/", "and", "then", "but"), ItemKind.BREAK),
    **dict.fromkeys(("on", "in", "at", "for", "about"), ItemKind.ON),
    **dict.fromkeys(("no", "wait"), ItemKind.CORRECTION),
    **dict.fromkeys(("restart", "backwards", "rest", "not", "amend", "or"), ItemKind.COMMAND),
}


def row_items(text: str) -> list[Item]:
    text = re.sub(r"(?<=\d)(?=[a-z]{3})|(?<=[a-z]{3})(?=\d)", " ", text, flags=re.IGNORECASE)
    text = re.sub(r"(^|[,;/])\s*(?:[-–—_?]+\s*)?(?=[,;/])|(?<=[,;/])\s*[-–—_?]+\s*$", _written_blank, text)
    text = re.sub(r"(?<=\s)[?_]+(?=[\s,]|$)|^[?_]+", " blank ", _with_counts_spelt_out(text))
    words = [_mend(word.text) for word in split_words(text) if not HESITATION.fullmatch(word.text)]
    words = rewrite(["," if word == "?" else word for word in words], BEFORE_NUMBERS)
    words = [_OTHER_NAMES.get(word) or _INITIALS.get(word) or _NUMBER_OF.get(word, word) for word in words]
    words = _with_homophones(rewrite(words, AFTER_NUMBERS))
    return [Item(_kind_of(word), word) for word in _with_strange_values(words)]


def _with_strange_values(words: list[str]) -> list[str]:
    """In "one lefe, two star", shelf one has an answer of its own, though it cannot be read."""
    padded = [",", *words, ","]
    return [
        UNSURE
        if before in _NUMBERS
        and _kind_of(word) is ItemKind.OTHER
        and (word,) not in PHRASES
        and word not in _LABELS
        and (after in (",", "and", *_LABELS, *_NUMBERS))
        and not (at > 1 and _KINDS.get(words[at - 2]) is ItemKind.ON)
        else word
        for at, (before, word, after) in enumerate(zip(padded, words, padded[2:], strict=False))
    ]


def _with_counts_spelt_out(text: str) -> str:
    """ "Two stars" fills two boxes, unless other numbers show that it means shelf two."""
    if any(word.text in _NUMBER_OF for word in split_words(_COUNTED.sub("", text))):
        return text
    return _COUNTED.sub(lambda match: f"{match[2]} " * int(_NUMBER_OF.get(match[1].lower(), 1)), text)


def _written_blank(gap: re.Match[str]) -> str:
    return f"{gap[1] or ''} blank " if gap[0].strip(" ,;/") else gap[0]


def _kind_of(word: str) -> ItemKind:
    return ItemKind.COMMAND if re.fullmatch(r"from\d|\w+_\w+_\w+", word) else _KINDS.get(word, ItemKind.OTHER)


def _mend(word: str) -> str:
    """One slip of the finger, or a spelling by ear, is mended. Another real word ("ball") is not."""
    if word in _SPELLABLE or word in _NOT_SLIPS or word in _NUMBER_OF or not 1 < len(word) < 10:
        return word
    if singular(word) in (*OBJECTS, BLANK):
        return singular(word)
    for meant in _SPELLABLE:
        one_slip = OSA.distance(word, meant) == 1 and len(word) > 2
        # "Fine" and "your" are no numbers, so only an object may have a letter changed.
        allowed = meant in OBJECTS or len(word) < len(meant) or set(word) == set(meant)
        if (one_slip and allowed) or sound_of(word) == sound_of(meant):
            return meant
    return _TYPED_NUMBERS.get(word, word)


def _with_homophones(words: list[str]) -> list[str]:
    """ "To" and "for" are numbers where a number would fit and that shelf is not named otherwise."""
    numbered = any(word in _NUMBERS or word == "won" for word in words)
    few_values = sum(_KINDS.get(word) is ItemKind.VALUE for word in words) <= 2
    padded = [",", *words, ","]
    settled: list[str] = []
    for before, word, after in zip(padded, words, padded[2:], strict=False):
        digit = _SOUND_LIKE_NUMBERS.get(word)
        introduced = before in ("on", "shelf", "number", "box", "in", "at")
        fits = (
            _KINDS.get(before) in (ItemKind.VALUE, ItemKind.BREAK, ItemKind.CORRECTION)
            and (
                _KINDS.get(after) in (ItemKind.VALUE, ItemKind.BREAK)
                or after in ("is", "was", "has", "the", "a")
            )
            and (numbered or few_values)
            and digit not in words
            and not _introduces_a_number(words, len(settled))
        )
        settled.append(digit if digit and (introduced or fits) else word)
    return settled


def _introduces_a_number(words: list[str], at: int) -> bool:
    return words[at + 1 : at + 2] == ["the"] and "".join(words[at + 2 : at + 3]) in _NUMBERS
