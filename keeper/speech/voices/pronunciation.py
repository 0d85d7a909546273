"""Written text to what a voice should be given: a sentence at a time, with codes and signs spelt out."""

import re
import unicodedata

_LONGEST = 160
_SLOW_TO_RENDER = 30  # characters; past this, what comes before a colon is not kept waiting for the rest
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bMr\.)(?<!\bMs\.)(?<!\bDr\.)(?<!\bSt\.)(?<!\bMrs\.)\s+")
_CODE = re.compile(r"\b([A-Z]{1,4})((?:-\d+)+)\b")
_REWRITES = (
    (re.compile(r"(?<!\w)[-−](?=\d)"), "minus "),
    (re.compile(r"(?<=\d)\s?[x×]\s?(?=\d)"), " by "),
    (re.compile(r"(?<=\d)[-–](?=\d)"), " to "),
    (re.compile(r"(?<=\d)/(?=\d)"), " out of "),
    (re.compile(r"\b(ReMix|ProGnosis)\b"), lambda name: name[0].lower()),
    # Voices take brackets as orders or as phonetic spelling.
    (re.compile(r"[\[\]<>{}\\|*_~^`\"“”]"), " "),
    (re.compile(r"\s+"), " "),
)


def sentences(text: str) -> list[str]:
    """Short pieces are quick to render, and often come again. Pieces with nothing to say are left out."""
    text = "".join(" " if unicodedata.category(each) in ("Cc", "Cs", "So") else each for each in text)
    text = _CODE.sub(_spoken_code, text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    pieces = [piece for sentence in _SENTENCE_END.split(text) for piece in _shortened(sentence)]
    return [piece.strip(" ,;:").lstrip(".!? ") for piece in pieces if any(map(str.isalnum, piece))]


def _spoken_code(code: re.Match[str]) -> str:
    letters = code[1].lower() if code[1] in ("GEN", "MY") else " ".join(code[1])
    numbers = [number.lstrip("0") or "0" for number in code[2][1:].split("-")]
    return ", ".join([letters, *numbers])


def _shortened(sentence: str) -> list[str]:
    opening, colon, rest = sentence.partition(": ")
    if colon and len(sentence) > _SLOW_TO_RENDER:
        return [*_within_limit(opening), *_within_limit(rest)]
    return _within_limit(sentence)


def _within_limit(sentence: str) -> list[str]:
    pieces = []
    while len(sentence) > _LONGEST:
        comma, space = (sentence.rfind(mark, _LONGEST // 4, _LONGEST) + 1 for mark in (", ", " "))
        cut = comma or space or _LONGEST
        pieces.append(sentence[:cut])
        sentence = sentence[cut:]
    return [*pieces, sentence]
