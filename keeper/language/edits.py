"""Mending a numbered list by voice: "change two", "take out the last one", "number three is wrong"."""

import re
from dataclasses import dataclass

from keeper.language.replies import read_number

_NUMBER = (
    r"(?:the\W+)?(?:(?:number|entry|answer|line|shelf)\W+)?"
    r"(?P<number>\d+|one|two|three|four|five|six|seven|eight|nine|to|too|for|last"
    r"|first|second|third|fourth|fifth|sixth)\b(?:\W+(?:one|entry|answer)\b)?"
)
_OPENING = r"\W*(?:(?:no|yes|yeah|but|oh|sorry|wait|um|er|actually|please|can you|could you)\b\W*)*"
_REMOVE = (
    r"(?P<remove>remove|delete|drop|scratch|scrap|forget|get rid of|(?:take|cross|rub|leave) (?:out|off))"
)
_CHANGE = r"(?:change|fix|replace|redo|correct|mend)"
_FORMS = [
    re.compile(f"{_OPENING}{form}(?:\\W+please)?\\W*", re.IGNORECASE | re.DOTALL)
    for form in (
        rf"{_REMOVE}(?:\W+{_NUMBER}|\W+(?:an entry|an answer))?",
        rf"(?P<remove>take|cross|leave)\W+{_NUMBER}\W+(?:out|off)",
        rf"{_CHANGE}(?:\W+(?:it|that|an entry|an answer))?",
        rf"{_CHANGE}\W+{_NUMBER}(?:\W+(?:(?:to|into|with)\W+)?(?P<wording>\w.*?))??",
        rf"{_NUMBER}(?:\W+(?:is|was)|['’]s)\W+(?:wrong|not right|incorrect)(?:\W+(?P<wording>\w.*?))??",
        rf"{_NUMBER}\W+(?:should be|should say|is meant to be)\W+(?P<wording>\w.*?)",
    )
]


@dataclass(frozen=True)
class Edit:
    remove: bool
    number: int | None  # from 1, or None if it was left out
    wording: str = ""  # what it should be instead, in the speaker's own words


def read_edit(text: str, last: int) -> Edit | None:
    """None for words that only start like an edit, as "change purse on the bench" does."""
    for form in _FORMS:
        if found := form.fullmatch(text):
            parts = found.groupdict()
            said = parts.get("number") or ""
            number = last if said.lower() == "last" else read_number(said)
            return Edit(bool(parts.get("remove")), number, parts.get("wording") or "")
    return None
