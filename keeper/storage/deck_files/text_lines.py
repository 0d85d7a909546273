"""One line of a deck that is written as text, and the lines that a paragraph or a list holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from keeper.games.recall import FEWEST_LINES, SceneLine
from keeper.storage.deck_files import grammar
from keeper.storage.deck_files.draft import LONGEST_TITLE, Mistake, quoted
from keeper.storage.deck_files.sentences import LONGEST_SENTENCE, line_from_sentence
from keeper.storage.deck_files.shapes import without_introduction

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")
_MARKER = re.compile(
    r"(?P<bullet>(?:[^\w\s\"'(£$€#]+ ?|\[[ x]?\] ?)+)?"
    r"(?:\(?(?P<number>\d{1,3})(?: ?[.):]+(?!\d)| ?-+(?= |[A-Z])| (?=(?i:an?|the|there)\b))"
    rf"|\(?(?P<letter>(?i:[a-h]|{'|'.join(_ROMAN)}))(?:\)|\. ))?"
)
_HEADING = re.compile(r"#.*|.*:|(?:card|scene) \d+\b.*|[\W_]+", re.IGNORECASE)
_CODED_HEADING = re.compile(r"([A-Za-z]{1,12}(?:-\d{1,6}){1,2})(?::? (.+))?")
_SENTENCE_BREAK = re.compile(r"[a-z]{4}[.?!] [A-Z]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[MDS][rst]\.)(?<!\bMrs\.)(?<!\b[A-Z]\.) (?=[A-Z])|; ")
_OCCASION = re.compile(
    r"(?i)(?:\w+ )?(?:\w*day|morning|afternoon|evening|night|week|weekend|trip|walk|visit|outing)"
)
_HASHED_NUMBER = re.compile(r"^#(?=\d+[.)]? (?:.*\.$|(?i:an?|there) ))")
_LEFT_HANGING = re.compile(r".* (?:the|an?|of|is|are|and|with|my|his|their)")
_NARROWEST_WRAP = 50
_MOST_OF_A_CARD = 0.6  # of a paragraph's sentences, the share that must say where a thing is


@dataclass(frozen=True)
class TextLine:
    where: str
    text: str  # without its bullet or number
    listed_as: int | None = None
    after_gap: bool = False
    has_bullet: bool = False

    @property
    def is_prose(self) -> bool:
        text = self.text
        return len(text) > LONGEST_SENTENCE or bool(_HEADING.fullmatch(text) or _SENTENCE_BREAK.search(text))

    @property
    def stands_apart(self) -> bool:
        """Two sentences about one thing are a line to mend, and no break between cards."""
        return self.is_prose and not (self.starts_like_one and is_scene_line(self.sentences[0]))

    @property
    def as_title(self) -> str:
        title = self.text.strip("#:*=-_~ ")
        is_a_sentence = title.endswith(".") and not self.text.startswith("#")
        return title if len(title) <= LONGEST_TITLE and not is_a_sentence else ""

    @property
    def is_scene_line(self) -> bool:
        return is_scene_line(self.text)

    @property
    def starts_like_one(self) -> bool:
        return self.text.lower().startswith(("a ", "an ", "there is ", "there are ", "there's "))

    @property
    def sentences(self) -> list[str]:
        return _SENTENCE_END.split(self.text)


@lru_cache(maxsize=4096)
def reading_of(text: str) -> SceneLine | Mistake:
    if _SENTENCE_BREAK.search(text):
        return Mistake(f"{quoted(text)} is more than one sentence. Say it in one.")
    try:
        line = line_from_sentence(text)
    except Mistake as mistake:
        return mistake.with_traceback(None)
    is_a_title = _OCCASION.fullmatch(line.object) and not text.endswith(".")
    return (
        Mistake(f"{quoted(text)} names no thing. If it is a title, start it with #.") if is_a_title else line
    )


def is_scene_line(text: str) -> bool:
    return not (text.startswith("#") or isinstance(reading_of(text), Mistake))


def text_line(where: str, text: str, after_gap: bool = False) -> TextLine:
    marker = _MARKER.match(text := _HASHED_NUMBER.sub("", text))
    if not marker or not (rest := text[marker.end() :].strip()):
        return TextLine(where, text, None, after_gap)
    letter = (marker["letter"] or "").lower()
    lettered = (
        _ROMAN.index(letter) + 1 if letter in _ROMAN else ord(letter) - ord("a") + 1 if letter else None
    )
    number = int(marker["number"]) if marker["number"] else lettered
    return TextLine(where, rest, number, after_gap, bool(marker["bullet"]))


def code_and_title(heading: str) -> tuple[str, str]:
    """Either may be empty: "GRAN-01: Sunday tea", "GRAN-01" or "Sunday tea"."""
    coded = _CODED_HEADING.fullmatch(heading)
    return (coded[1], coded[2] or "") if coded else ("", heading)


def in_sentences(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """A paragraph that is mostly scene lines is a card by itself. Other prose is left whole."""
    ended_a_card = False
    for line in _unwrapped(lines):
        card = card_in(line)
        yield from card or [replace(line, after_gap=True) if ended_a_card else line]
        ended_a_card = len(card) >= FEWEST_LINES


def card_in(paragraph: TextLine) -> list[TextLine]:
    """Its title, if it opens with one, and its sentences."""
    title, colon, rest = paragraph.text.partition(": ")
    is_titled = colon and len(title) <= LONGEST_TITLE and not _SENTENCE_END.search(title)
    sentences = replace(paragraph, text=rest).sentences if is_titled else paragraph.sentences
    scene_lines = sum(map(is_scene_line, sentences)) if sentences[1:] else 0
    names = sum(grammar.opens_a_name(without_introduction(text)) for text in sentences) if scene_lines else 0
    if scene_lines < max(2, _MOST_OF_A_CARD * len(sentences)) or names < scene_lines / 2:  # not instructions
        return []
    first, *others = [*[f"# {title}"] * bool(is_titled), *sentences]
    opens = paragraph.after_gap or len(sentences) >= FEWEST_LINES
    return [
        TextLine(paragraph.where, first, after_gap=opens),
        *(TextLine(paragraph.where, text) for text in others),
    ]


def _unwrapped(lines: Iterable[TextLine]) -> list[TextLine]:
    whole: list[TextLine] = []
    for line in lines:
        last = whole[-1] if whole else None
        is_cut_off = last and len(last.text) >= _NARROWEST_WRAP and last.text[-1] not in ".!?:;"
        follows_on = not (line.after_gap or line.has_bullet or line.listed_as)
        is_a_paragraph = last and last.sentences[1:] and last.sentences[0].count(" ") > 1  # not "Prof. Plum"
        is_half_a_line = (
            last
            and line.text[:1].islower()
            and (_LEFT_HANGING.fullmatch(last.text) or (last.listed_as and last.text[-1].isalpha()))
        )
        goes_on = follows_on and (is_half_a_line or (is_cut_off and is_a_paragraph))
        if last and goes_on and len(last.text) < LONGEST_SENTENCE * 10:
            whole[-1] = replace(last, text=f"{last.text} {line.text}")
        else:
            whole.append(line)
    return whole
