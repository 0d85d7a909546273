"""A row as people type it or a recogniser writes it, respelt in the game's own words."""

import re

from rapidfuzz.distance import OSA

from keeper.games.shift import OBJECTS
from keeper.language.numbers import value_of
from keeper.language.sounds import sound_of
from keeper.language.text import singular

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
_JOINED = re.compile(r"(?<=\d)(?=[a-z]{3})|(?<=[a-z]{3})(?=\d)", re.IGNORECASE)  # "1key"
_GAP = re.compile(
    r"(^|[,;/])\s*(?:[-–—_?]+\s*)?(?=[,;/])|(?<=[,;/])\s*[-–—_?]+\s*$|(?<=\s)[?_]+(?=[\s,]|$)|^[?_]+"
)
_LEAVE = re.compile(rf"\bleave(?=\s*(?:[,.]|$|(?:{'|'.join(OBJECTS)}|and|then|on|is)\b))", re.IGNORECASE)
_WORD = re.compile(r"(?<![\w'’])[^\W\d]+(?![\w])")


def respelt(text: str) -> str:
    text = _GAP.sub(
        lambda gap: f"{gap[1] or ''} blank " if gap[0].strip(" ,;/") else gap[0], _JOINED.sub(" ", text)
    )
    # "Two stars" fills two boxes, unless other numbers show that it means shelf two.
    if not any(map(value_of, re.findall(r"\w+", _COUNTED.sub("", text).lower()))):
        text = _COUNTED.sub(
            lambda found: f"{singular(found[2].lower())} " * (value_of(found[1].lower()) or 1), text
        )
    text = _LEAVE.sub("leaf", text)
    return _WORD.sub(lambda word: _mended(word[0].lower()) or word[0], text)


def _mended(word: str) -> str:
    """One slip of the finger, or a spelling by ear, is mended. Another real word ("ball") is not."""
    if (
        word in (*_SPELLABLE, "leaves", "leave")
        or word in _NOT_SLIPS
        or value_of(word)
        or not 1 < len(word) < 10
    ):
        return _INITIALS.get(word, "")
    if singular(word) in (*OBJECTS, "blank"):
        return singular(word)
    for meant in _SPELLABLE:
        one_slip = OSA.distance(word, meant) == 1 and len(word) > 2
        # "Fine" and "your" are no numbers, so only an object may have a letter changed.
        allowed = meant in OBJECTS or len(word) < len(meant) or set(word) == set(meant)
        if (one_slip and allowed) or sound_of(word) == sound_of(meant):
            return meant
    return _TYPED_NUMBERS.get(word, "")
