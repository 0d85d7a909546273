"""The words of a spoken or typed Shift Log row, as a few kinds of item."""

import re
from enum import Enum, auto
from typing import NamedTuple

from rapidfuzz.distance import OSA

from keeper.games.shift import OBJECTS
from keeper.language.grammar import HESITATION
from keeper.language.sounds import sound_of
from keeper.language.words import singular, split_words

BLANK = "blank"
UNSURE = "unsure"  # a choice of objects, or a word that is none of them


class Kind(Enum):
    VALUE = auto()  # an object, BLANK or UNSURE
    SHELF = auto()
    BREAK = auto()
    ON = auto()
    CORRECTION = auto()
    COMMAND = auto()  # restart, backwards, rest, swap, change, not, or a cursor move such as from4
    OTHER = auto()


class Item(NamedTuple):
    kind: Kind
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
    "mug": "cup", "teacup": "cup", "handbell": "bell", "stah": "star", "cupp": "cup",
}  # fmt: skip
_SPELLABLE = (
    *OBJECTS,
    "shelf",
    "blank",
    "skip",
    "three",
    "four",
    "five",
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "middle",
    "last",
)
_NOT_SLIPS = frozenset(
    {
        "up",
        "tar",
        "self",
        "sip",
        "ship",
        "bank",
        "there",
        "the",
        "tree",
        "for",
        "our",
        "ive",
        "fist",
        "sar",
        "start",
        "stare",
    }
)
_N, _OBJECT = "[1-5]", f"(?:{'|'.join(OBJECTS)})"
_VALUE = f"(?:{'|'.join(OBJECTS)}|{BLANK})"
_NOT_KNOWN = (
    r"(?:do|can|did|could) not (?:really |quite |even )?(?:know|remember|recall|think|say|tell|get|catch)"
    r"|have not (?:got )?(?:a clue|the foggiest|the faintest)|not (?:too |really |quite )?(?:sure|certain)"
    r"|(?:no|not a) (?:idea|clue|answer|guess)|dunno|idk|unsure|forg[eo]t(?:ten)?|who knows|lost track|beats me"
)
# Applied in order: first to the words, and then again once numbers are digits.
_BEFORE_NUMBERS = (
    (r"(?:scratch|strike|scrap|forget|cancel|ignore) (?:all (?:of )?that|it all|everything)", "restart"),
    (
        r"(?:start|begin|try|go|do) (?:that |it )?(?:all )?(?:again|over)|from the (?:top|beginning|start)",
        "restart",
    ),
    (r"(?:scratch|strike|scrap|forget|cancel|ignore|make|change) (?:that|it)(?: to)?(?! one)|i meant?", "no"),
    (
        r"or (?:rather|no|wait|actually)|sorry|actually|oops|whoops|nope|nah|correction|rather|my mistake",
        "no",
    ),
    (
        r"(?:a|one|just a) (?:second|sec|moment|minute)|(?:on )?second thoughts?|final answer|at (?:last|first)",
        "",
    ),
    (r"(?:hang|hold|go|come|carry) on|or (?:something|so)|(?:was|is) not it|all five|or not", ""),
    (
        r"(?:from |shelves |shelf )*(?:five|5|right|last) (?:down |back )?(?:to|through) (?:one|1|left|first)",
        "backwards",
    ),
    (r"in reverse|reverse order|backward", "backwards"),
    (r"(?:from |shelves |shelf )*(?:one|1|left|first) (?:up )?(?:to|through|thru) (?:five|5|right|last)", ""),
    (
        r"(?:second|2nd|next) (?:to |from )?(?:the )?(?:last|end|right)|last but one|(?:one )?before (?:the )?last",
        "4",
    ),
    (r"(?:second|2nd) from (?:the )?left", "2"),
    (r"(?:third|3rd) (?:to |from )(?:the )?(?:last|end|right|left)", "3"),
    (
        r"(?:at|on) the (?:very )?(?:end|far right|right)|far right|(?:the )?end (?:one|shelf)|last but not least",
        "on 5",
    ),
    (r"(?:at|on) the (?:very )?(?:start|beginning|front|far left|left)|far left", "on 1"),
    (
        r"(first|second|third|fourth|fifth|middle|last|final|next|this|that|other|which|every|hard|tricky|\d(?:st|nd|rd|th)) one",
        r"\1",
    ),
    (r"(?:the )?first (two|three|four|[234])(?= (?:shelves|are|were|blank|i|go|boxes))", r"firstfew \1"),
    (
        r"(?:the )?(?:last|final) (two|three|four|[234])(?= (?:shelves|are|were|blank|i|go|boxes|$))",
        r"lastfew \1",
    ),
    (_NOT_KNOWN, "dunno"),
    (
        r"leave (?=(?:the|it|that|shelf|box|number|blank|them|out)\b)(?!the (?:cup|key|bell|star|leaf))|leave (?=\w+ (?:blank|empty|out))",
        "",
    ),
    (
        r"skip(?:ped)?|pass|empty|nothing|none|gap|space|miss|dash|unknown|question mark|x|something|nil|null",
        BLANK,
    ),
    (
        r"(?:the )?(?:rest|others|remainder)|(?:any|all) of (?:them|it)|anything(?: else)?|everything else|any more",
        "rest",
    ),
    (r"that (?:is )?all|all i (?:can )?(?:remember|know|have|got)|only (?:remember|know)", "rest"),
)
_AFTER_NUMBERS = (
    (
        r"firstfew ([234])((?: \w+)?) (?:blank|dunno)|(?:blank|dunno)((?: \w+)?) firstfew ([234])",
        lambda m: "from1" + " blank" * int(m[1] or m[4]),
    ),
    (
        r"lastfew ([234])((?: \w+){0,2}?) (?:blank|dunno)|(?:blank|dunno)((?: \w+)?) lastfew ([234])",
        lambda m: f"from{6 - int(m[1] or m[4])}" + " blank" * int(m[1] or m[4]),
    ),
    (r"firstfew [234]", "from1"),
    (r"lastfew ([234])", lambda m: f"from{6 - int(m[1])}"),
    (r"(?:blank|dunno)(?: (?:about|for|on|of))? rest|rest(?: (?:are|is|i))* (?:blank|dunno)", "rest"),
    (rf"({_VALUE}) twice", r"\1 \1"),
    (rf"({_VALUE}) ({_N}) times", lambda m: " ".join([m[1]] * int(m[2]))),
    (
        rf"({_OBJECT}) (?:on|in|for) (?:rest|every shelf|all(?: the)?(?: shelves)?)|({_OBJECT}) everywhere",
        lambda m: " ".join([m[1] or m[2]] * 5),
    ),
    (rf"{_OBJECT}(?: ,)? or(?: maybe| perhaps| was it| is it)?(?: the| a)? {_OBJECT}", UNSURE),
    (rf"({_OBJECT}) (?:instead of|no than) (?:the |a )?{_OBJECT}", r"\1"),
    (
        rf"(?:swap|switch|exchange)(?: \w+){{0,2}}? ({_N}|{_OBJECT})(?: shelf)? (?:and|with|for)(?: \w+){{0,2}}? ({_N}|{_OBJECT})",
        r"swap_\1_\2",
    ),
    (rf"(?:change|replace)(?: the)? ({_OBJECT}) (?:to|with|for)(?: the| a)? ({_VALUE})", r"change_\1_\2"),
    (rf"move(?: the)? ({_OBJECT}) to(?: the| shelf)? ({_N})", r"change_\1_blank , \1 on \2"),
    (
        rf"(?:change|replace|make)(?: \w+){{0,2}}? ({_N})(?: shelf)?(?: to| with| for| into| 2)?(?= (?:the |a )?{_VALUE})",
        r"amend \1",
    ),
    (
        rf"({_N}) (?:to|through) ({_N})(?= (?:are|were|blank|dunno|$))",
        lambda m: " and ".join(map(str, range(int(m[1]), int(m[2]) + 1))),
    ),
)
_KINDS = {
    **dict.fromkeys((*OBJECTS, BLANK, UNSURE, "dunno"), Kind.VALUE),
    **dict.fromkeys("12345", Kind.SHELF),
    **dict.fromkeys((",", "/", "and", "then", "but"), Kind.BREAK),
    **dict.fromkeys(("on", "in", "at", "for", "about"), Kind.ON),
    **dict.fromkeys(("no", "wait"), Kind.CORRECTION),
    **dict.fromkeys(("restart", "backwards", "rest", "not", "amend", "or"), Kind.COMMAND),
}


def row_items(text: str) -> list[Item]:
    text = re.sub(r"(?<=\d)(?=[a-z]{3})|(?<=[a-z]{3})(?=\d)", " ", text, flags=re.IGNORECASE)
    text = re.sub(r"(^|[,;/])\s*(?:[-–—_?]+\s*)?(?=[,;/])|(?<=[,;/])\s*[-–—_?]+\s*$", _written_blank, text)
    text = re.sub(r"(?<=\s)[?_]+(?=[\s,]|$)|^[?_]+", " blank ", text)
    words = [_mend(word.text) for word in split_words(text) if not HESITATION.fullmatch(word.text)]
    words = _rewrite(["," if word == "?" else word for word in words], _BEFORE_NUMBERS)
    words = [_OTHER_NAMES.get(word) or _NUMBER_OF.get(word, word) for word in words]
    words = _with_homophones(_rewrite(words, _AFTER_NUMBERS))
    return [Item(_kind_of(word), word) for word in words]


def _written_blank(gap: re.Match[str]) -> str:
    return f"{gap[1] or ''} blank " if gap[0].strip(" ,;/") else gap[0]


def _kind_of(word: str) -> Kind:
    return Kind.COMMAND if re.fullmatch(r"from\d|\w+_\w+_\w+", word) else _KINDS.get(word, Kind.OTHER)


def _rewrite(words: list[str], rules: tuple[tuple[str, object], ...]) -> list[str]:
    text = " ".join(words)
    for pattern, replacement in rules:
        text = re.sub(rf"\b(?:{pattern})(?!\B)", replacement, f"{text} ")  # type: ignore[call-overload]
        text = " ".join(text.split())
    return text.split()


def _mend(word: str) -> str:
    """Letters swapped, dropped or spelt by ear are mended. A changed letter makes another word: "ball"."""
    if word in _SPELLABLE or word in _NOT_SLIPS or word in _NUMBER_OF or not 1 < len(word) < 10:
        return word
    if singular(word) in OBJECTS:
        return singular(word)
    for meant in _SPELLABLE:
        one_slip = OSA.distance(word, meant) == 1 and len(word) > 2
        if sound_of(word) == sound_of(meant) or (
            one_slip and (len(word) < len(meant) or set(word) == set(meant))
        ):
            return meant
    return word


def _with_homophones(words: list[str]) -> list[str]:
    """ "To" and "for" are numbers where a number would fit and that shelf is not named otherwise."""
    numbered = any(word in _NUMBERS or word == "won" for word in words)
    few_values = sum(_KINDS.get(word) is Kind.VALUE for word in words) <= 2
    padded = [",", *words, ","]
    settled = []
    for before, word, after in zip(padded, words, padded[2:], strict=False):
        digit = _SOUND_LIKE_NUMBERS.get(word)
        introduced = before in ("on", "shelf", "number", "box", "in", "at")
        fits = (
            _KINDS.get(before) in (Kind.VALUE, Kind.BREAK, Kind.CORRECTION)
            and (_KINDS.get(after) in (Kind.VALUE, Kind.BREAK) or after in ("is", "was", "has", "the", "a"))
            and (numbered or few_values)
            and digit not in words
            and not _introduces_a_number(words, len(settled))
        )
        settled.append(digit if digit and (introduced or fits) else word)
    return settled


def _introduces_a_number(words: list[str], at: int) -> bool:
    return words[at + 1 : at + 2] == ["the"] and "".join(words[at + 2 : at + 3]) in _NUMBERS
