"""A player's words without the ums, stammers and repeats. No word is changed."""

import re

from keeper.language.judge.lexicon import Lexicon
from keeper.language.text import HESITATION, key_of

_HESITATION = re.compile(rf"(?:,\s*)?\b(?:{HESITATION.pattern})\b(?![-'’])[,.…]*", re.IGNORECASE)
# "B-b-bucket", "str... striped" or "b b bucket".
_STAMMER = re.compile(
    r"(?<![\w'’-])(?:(?:([^\Waeiou]{1,3}|[^\Waeiou][aeiou])(?:-|\.\.\.|…)\s*)+(?=\1\w\w)"
    r"|([b-hj-z])\s+(?:\2\s+)*(?=\2\w))",
    re.IGNORECASE,
)
_REPEAT = re.compile(r"(?<![\w'’])(\w+(?:\s+\w+){0,2})(?:[\s,.…-]+\1\b)+", re.IGNORECASE)


def without_stumbles(text: str, lexicon: Lexicon) -> str:
    def once(repeat: re.Match[str]) -> str:
        is_one_name = lexicon.role(key_of(repeat[0])) is not None  # "pom pom"
        return repeat[0] if is_one_name else repeat[1]

    fluent = _STAMMER.sub("", " ".join(_HESITATION.sub(" ", text).split()))
    return _REPEAT.sub(once, fluent)
