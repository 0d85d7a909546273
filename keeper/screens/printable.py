"""Keeping users' text from steering the terminal."""

import re

# Control characters, line separators and the marks that reverse the direction of writing.
_STEERING = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _STEERING.sub(" ", text).strip()
