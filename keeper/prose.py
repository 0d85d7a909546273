"""Small helpers for text that people will hear or read."""

import re
from collections.abc import Mapping, Sequence

# Control characters, line separators and the marks that reverse the direction of writing.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
BELOW_A_HUNDRED = (
    *NUMBER_WORDS[:20],
    *(f"{ten} {unit}".strip() for ten in TENS for unit in ("", *NUMBER_WORDS[1:10])),
)


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return " ".join(filter(None, map(str.strip, _STEERING.split(text))))


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def length_of_time(seconds: int) -> str:
    return (
        counted(seconds // 60, "minute") if seconds >= 60 and not seconds % 60 else counted(seconds, "second")
    )


def respelt(text: str, spellings: Mapping[str, str]) -> str:
    """With whole words and phrases replaced, in any letter case."""
    if not spellings:
        return text
    lowered = {written.lower(): spoken for written, spoken in spellings.items()}
    pattern = "|".join(map(re.escape, sorted(lowered, key=len, reverse=True)))
    return re.sub(
        rf"(?i)(?<!\w)(?:{pattern})(?!\w)", lambda found: lowered.get(found[0].lower(), found[0]), text
    )
