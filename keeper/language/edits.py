"""Mending a numbered list by voice: "change two", "take out the last one", "number three is wrong"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from keeper.language.replies import number_word, read_number

# The parser's forms and the ears' leaning come from these same words. A verb that only the parser knew
# would be heard as one that the ears know: "redo five" as "remove five". Weights are how often each is said.
_CHANGING = {"change": 12.0} | dict.fromkeys(("fix", "replace", "redo", "correct", "mend"), 1.0)
_PARTING, _AWAY = ("take", "cross", "rub", "leave"), ("out", "off")
_REMOVING = (
    {"remove": 5.0}
    | dict.fromkeys(("delete", "drop", "scratch", "scrap", "forget", "get rid of"), 1.0)
    | {f"{verb} {away}": 0.5 for verb in _PARTING for away in _AWAY}
)
_LABELS = {"": 6.0, "number": 6.0, "shelf": 3.0, "line": 1.0, "answer": 1.0, "entry": 1.0}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "last")
_MEANT = {"should be": 3.0, "should say": 0.5, "is meant to be": 0.5}
_INTO = {"to": 6.0, "into": 0.2, "with": 0.5}

EDIT_OPENINGS = dict.fromkeys(("sorry", "actually", "please", "can you", "could you", "but", "oh"), 1.0)
EDIT_VERBS = _CHANGING | _REMOVING
EDIT_PLACES = {
    f"{label} {number_word(number)}".strip(): weight
    for label, weight in _LABELS.items()
    for number in range(1, 7)
} | {f"the {ordinal} one": 3.0 for ordinal in _ORDINALS}
EDIT_FAULTS = {"is wrong": 6.0} | dict.fromkeys(
    ("was wrong", "is not right", "was not right", "isn't right", "wasn't right", "is incorrect"), 1.0
)
EDIT_LINKS = _INTO | _MEANT


def _any_of(phrases: Iterable[str]) -> str:
    """Recognisers sometimes run a phrase together, as in "takeout"."""
    patterns = (phrase.replace(" ", r"\W*").replace("'", "['’]") for phrase in phrases if phrase)
    return f"(?:{'|'.join(patterns)})"


_NUMBER = (
    rf"(?:the\W+)?(?:{_any_of(_LABELS)}\W+)?"
    rf"(?P<number>\d+|{_any_of(map(number_word, range(1, 10)))}|to|too|for|{_any_of(_ORDINALS)})\b"
    r"(?:\W+(?:one|entry|answer)\b)?"
)
_OPENING = rf"\W*(?:(?:no|nope|yes|yeah|wait|um|er|{_any_of(EDIT_OPENINGS)})\b\W*)*"
_FAULT = rf"(?:\W+{_any_of(EDIT_FAULTS)}|(?:\W+was|['’]s)\W+(?:wrong|not right|incorrect))"
_FORMS = [
    re.compile(f"{_OPENING}{form}(?:\\W+please)?\\W*", re.IGNORECASE | re.DOTALL)
    for form in (
        rf"(?P<remove>{_any_of(_REMOVING)})(?:\W+{_NUMBER}|\W+(?:an entry|an answer))?",
        rf"(?P<remove>{_any_of(_PARTING)})\W+{_NUMBER}\W+{_any_of(_AWAY)}",
        rf"{_any_of(_CHANGING)}(?:\W+(?:it|that|an entry|an answer))?",
        rf"{_any_of(_CHANGING)}\W+{_NUMBER}(?:\W+(?:{_any_of(_INTO)}\W+)?(?P<wording>\w.*?))??",
        rf"{_NUMBER}{_FAULT}(?:\W+(?P<wording>\w.*?))??",
        rf"{_NUMBER}\W+{_any_of(_MEANT)}\W+(?P<wording>\w.*?)",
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
