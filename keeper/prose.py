"""Small helpers for text that people will hear or read."""

import re
from collections.abc import Sequence

# Control characters, line separators and the marks that reverse the direction of writing.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would obey."""
    return " ".join(filter(None, map(str.strip, _STEERING.split(text))))


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
