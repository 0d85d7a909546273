"""Scenes from plain text, which may have titles and prose around them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from keeper.games.recall import LINES, SceneLine
from keeper.storage.deck_files.draft import LONGEST_TITLE, DeckDraft, Mistake, quoted
from keeper.storage.deck_files.sentences import LONGEST_SENTENCE, line_from_sentence

_MARKER = re.compile(r"\(?(\d{1,3})(?: ?[.):-]+ ?| (?=(?:an?|the) ))(?!\d)|[-*•·] ", re.IGNORECASE)
_HEADING = re.compile(r"#.*|.*:|(?:card|scene) \d+\b.*|[-=_*~ ]+", re.IGNORECASE)
_CODED_HEADING = re.compile(r"([A-Za-z]{1,12}(?:-\d{1,6}){1,2})(?::? (.+))?")
_SENTENCE_BREAK = re.compile(r"[a-z]{4}[.?!] [A-Z]")
_FEWEST_LINES_MEANT_AS_A_CARD = 3


@dataclass
class TextLine:
    number: int
    text: str  # without its bullet or number
    listed_as: int | None = None
    after_gap: bool = False

    @property
    def where(self) -> str:
        return f"line {self.number}"

    @property
    def is_prose(self) -> bool:
        text = self.text
        return len(text) > LONGEST_SENTENCE or bool(_HEADING.fullmatch(text) or _SENTENCE_BREAK.search(text))

    @property
    def as_title(self) -> str:
        title = self.text.strip("#:*=-_~ ")
        return title if len(title) <= LONGEST_TITLE and not title.endswith(".") else ""

    @cached_property
    def reading(self) -> tuple[SceneLine, str] | Mistake:
        try:
            return line_from_sentence(self.text)
        except Mistake as mistake:
            return mistake.with_traceback(None)

    @property
    def is_scene_line(self) -> bool:
        return not isinstance(self.reading, Mistake)

    @property
    def starts_like_one(self) -> bool:
        return self.text.lower().startswith(("a ", "an "))


def text_line(number: int, text: str, after_gap: bool) -> TextLine:
    marker = _MARKER.match(text)
    if not marker:
        return TextLine(number, text, None, after_gap)
    return TextLine(number, text[marker.end() :], int(marker[1]) if marker[1] else None, after_gap)


def code_and_title(heading: str) -> tuple[str, str]:
    """Either may be empty: "GRAN-01: Sunday tea", "GRAN-01" or "Sunday tea"."""
    coded = _CODED_HEADING.fullmatch(heading)
    return (coded[1], coded[2] or "") if coded else ("", heading)


def read_scenes(lines: Sequence[TextLine], draft: DeckDraft) -> None:
    groups = list(_groups(lines))
    draft.limit_cards(sum(len(group) == LINES for group in groups))
    title = ""
    for group in groups:
        for part in _cards_and_headings(group):
            if _is_meant_as_a_card(part):
                _add_card(title, part, draft)
                title = ""
            else:
                title = part[-1].as_title or (title if not any(map(str.isalnum, part[-1].text)) else "")
                _note_skipped(part, draft)


def _groups(lines: Sequence[TextLine]) -> Iterator[list[TextLine]]:
    group: list[TextLine] = []
    for line in lines:
        if group and _parts_from(group, line):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _parts_from(group: Sequence[TextLine], line: TextLine) -> bool:
    last = group[-1]
    if line.listed_as is None or last.listed_as is None:
        mixed = line.listed_as != last.listed_as
        return mixed or line.after_gap or line.is_prose or last.is_prose
    # Numbered lines may be double-spaced, and may count on from one card to the next.
    return line.listed_as == 1 or (line.after_gap and len(group) >= LINES)


def _cards_and_headings(group: list[TextLine]) -> list[list[TextLine]]:
    """Finds headings that have no blank line around them."""
    if len(group) <= LINES or group[0].listed_as is not None:
        return [group]
    runs = [list(run) for _, run in groupby(group, lambda line: line.is_scene_line)]
    if all(len(run) == LINES for run in runs if run[0].is_scene_line):
        return runs
    first, rest = group[0], group[1:]
    # A title may read like a scene line, but then it lacks the full stop that the others have.
    unstopped = not first.text.endswith(".") and all(line.text.endswith(".") for line in rest)
    if not first.is_scene_line or (unstopped and len(rest) == LINES and not first.starts_like_one):
        return [[first], rest]
    return [group]


def _is_meant_as_a_card(group: Sequence[TextLine]) -> bool:
    if len(group) == 1 and group[0].listed_as is None and group[0].is_prose:
        return False
    likely = sum(line.is_scene_line or line.starts_like_one for line in group)
    if likely >= max(_FEWEST_LINES_MEANT_AS_A_CARD, len(group) / 2):
        return True
    if len(group) == LINES and any(line.is_scene_line for line in group):
        return True
    return all(line.is_scene_line and line.starts_like_one for line in group)


def _add_card(heading: str, group: Sequence[TextLine], draft: DeckDraft) -> None:
    lines: list[SceneLine | None] = []
    for line in group[:LINES]:
        if isinstance(line.reading, Mistake):
            draft.mistake(line.where, str(line.reading))
            lines.append(None)
        else:
            lines.append(line.reading[0])
            if line.reading[1]:
                draft.note(line.where, line.reading[1])
    try:
        code, title = code_and_title(heading)
        draft.add_scene(code or title, [*lines, *[None] * (len(group) - LINES)], title if code else "")
    except Mistake as mistake:
        cure = "Part cards with a blank line, or number each card's lines 1 to 6. Start a title with #."
        draft.mistake(group[0].where, f"{mistake} {cure}")


def _note_skipped(group: Sequence[TextLine], draft: DeckDraft) -> None:
    if len(group) == LINES and not any(line.is_prose for line in group):
        draft.note(group[0].where, "skipped these six lines, as none has a detail, an object and a place.")
    elif len(group) > 1 or group[0].text.endswith("."):
        for line in group:
            if line.starts_like_one and not line.is_prose and line.is_scene_line:
                draft.note(line.where, f"skipped {quoted(line.text)}, as it is not part of a card.")
