"""Numbers as words and as digits."""

import re
from collections.abc import Sequence

from keeper.language.text import plain_words
from keeper.prose import BELOW_A_HUNDRED, NUMBER_WORDS, TENS

ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth",
    "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
)  # fmt: skip
_VALUES = (
    {word: value for value, word in enumerate(NUMBER_WORDS)}
    | {word: value for value, word in enumerate(ORDINALS, 1)}
    | {word: 10 * tens for tens, word in enumerate(TENS, 2)}
)
_DIGITS = re.compile(r"([0-9]{1,5})(st|nd|rd|th)?")


def value_of(word: str) -> int | None:
    digits = _DIGITS.fullmatch(word)
    return int(digits[1]) if digits else _VALUES.get(word)


def is_ordinal(word: str) -> bool:
    return word in ORDINALS or (value_of(word) is not None and word[0].isdigit() and not word.isdigit())


def number_at(words: Sequence[str], at: int) -> tuple[int, int] | None:
    """The number that starts here, and where it ends: "twenty four" is two words."""
    if at >= len(words) or (value := value_of(words[at])) is None:
        return None
    units = _VALUES.get(words[at + 1], 0) if value >= 20 and words[at].isalpha() and words[at + 1 :] else 0
    return (value + units, at + 2) if 0 < units < 10 else (value, at + 1)


def numbers_in(text: str) -> list[int]:
    words, numbers, at = plain_words(text), [], 0
    while at < len(words):
        value, at = number_at(words, at) or (None, at + 1)
        numbers += [] if value is None else [value]
    return numbers


def number_word(number: int) -> str:
    return BELOW_A_HUNDRED[number] if 0 <= number < 100 else str(number)
