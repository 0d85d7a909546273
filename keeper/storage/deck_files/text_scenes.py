"""Scenes from lines of text, which may have titles and prose around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from keeper.games.recall import FEWEST_LINES, LINES, MOST_LINES, SceneLine
from keeper.storage.deck_files.draft import DeckDraft, Mistake, quoted
from keeper.storage.deck_files.sentences import line_for_code
from keeper.storage.deck_files.text_lines import TextLine, code_and_title, in_sentences, reading_of

Group = list[TextLine]

_HOW_TO_PART = "Part cards with a blank line, or number each card's lines from 1. Start a title with #."


def read_scenes(lines: Sequence[TextLine], draft: DeckDraft) -> None:
    title, is_awaited = "", False
    for group in _groups(list(in_sentences(lines))):
        for part in _cards_and_headings(group, has_a_title=is_awaited):
            if _is_meant_as_a_card(part):
                if not is_awaited and title.startswith(("A ", "An ")) and not title.split()[-1].istitle():
                    draft.note(
                        part[0].where, f"took {quoted(title)} for this card's title, and not for a line."
                    )
                _add_cards(title, part, draft)
                title, is_awaited = "", False
            else:
                _note_skipped(part, is_awaited, draft)
                title = part[-1].as_title or (title if not any(map(str.isalnum, part[-1].text)) else "")
                is_awaited = part[-1].text.startswith("#")


def _groups(lines: Sequence[TextLine]) -> Iterator[Group]:
    """Scene lines that each stand alone are double-spaced, and belong together."""
    groups: list[Group] = []
    for line in lines:
        if groups and not _parts_from(groups[-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    for is_spaced, run in groupby(groups, lambda group: len(group) == 1 and _is_a_sentence(group[0])):
        alike = list(run)
        yield from [[group[0] for group in alike]] if is_spaced and len(alike) >= FEWEST_LINES else alike


def _is_a_sentence(line: TextLine) -> bool:
    return (
        not line.is_prose and (line.is_scene_line or line.starts_like_one) and not _has_title_capitals(line)
    )


def _parts_from(group: Group, line: TextLine) -> bool:
    last = group[-1]
    if line.listed_as is None or last.listed_as is None:
        mixed = line.listed_as != last.listed_as
        return mixed or line.after_gap or line.stands_apart or last.stands_apart
    # Numbered lines may be double-spaced, and may count on from one card to the next.
    return line.listed_as == 1 or (line.after_gap and not last.after_gap and len(group) >= LINES)


def _cards_and_headings(group: Group, has_a_title: bool) -> Iterator[Group]:
    """Finds headings that have no blank line around them."""
    start = 0
    for at, line in enumerate(group if group[0].listed_as is None else ()):
        following = group[at + 1 : at + 1 + FEWEST_LINES]
        # Under a heading, a line that cannot be read is a mistake, unless the card is whole without it.
        is_first = at == 0 and not (has_a_title and len(group) <= LINES)
        may_part = is_first or (at - start >= FEWEST_LINES and len(group) > LINES)
        if may_part and len(following) == FEWEST_LINES and _is_a_title(line, following, len(group)):
            yield from filter(None, [group[start:at], [line]])
            start = at + 1
    yield group[start:]


def _is_a_title(line: TextLine, following: Group, size: int) -> bool:
    """A title may read like a scene line, but then it is written unlike those under it."""
    reading, is_a_whole_card = reading_of(line.text), size == LINES
    is_unstopped = not line.text.endswith(".") and all(each.text.endswith(".") for each in following)
    stands_out = is_unstopped or (not line.has_bullet and all(each.has_bullet for each in following))
    if not any(each.is_scene_line for each in following):
        return False
    if line.text.endswith("."):  # a sentence to introduce the card
        return isinstance(reading, Mistake) and size % (LINES + 1) == 0 and not line.sentences[1:]
    if _has_title_capitals(line) and not any(map(_has_title_capitals, following)):
        return not (is_a_whole_card and line.text.isupper() and line.is_scene_line)
    if isinstance(reading, Mistake):
        return stands_out or not (line.starts_like_one and size <= LINES)
    lacks_articles = not (line.starts_like_one or re.search(rf"(?i)\b{re.escape(reading.where)}$", line.text))
    names_no_thing = reading.relation == "at" or reading.place.endswith("'s") or lacks_articles
    if is_a_whole_card:
        return stands_out and names_no_thing and not line.starts_like_one
    return (stands_out and (names_no_thing or not line.starts_like_one)) or (
        size % (LINES + 1) == 0 and names_no_thing
    )


def _has_title_capitals(line: TextLine) -> bool:
    words = [
        word
        for word in line.text.split()
        if len(word) > 3 and word not in ("under", "behind", "with", "from")
    ]
    is_capitalised = bool(words) and all(word[0].isupper() for word in words)
    return is_capitalised and not line.text.endswith(".")


def _is_meant_as_a_card(group: Group) -> bool:
    first = group[0]
    if len(group) == 1 and first.listed_as is None and (first.is_prose or first.as_title):
        return False
    likely = sum(line.is_scene_line or line.starts_like_one for line in group)
    if likely >= max(FEWEST_LINES, len(group) / 2):
        return True
    if len(group) == LINES and any(line.is_scene_line for line in group):
        return True
    return all(line.starts_like_one for line in group) or (len(group) <= FEWEST_LINES and likely >= 2)


def _add_cards(heading: str, group: Group, draft: DeckDraft) -> None:
    """A long list with no breaks, as flashcards are exported, is cut into cards of the usual size."""
    is_a_list = len(group) > MOST_LINES and len(group) % LINES == 0
    if is_a_list:
        draft.note(group[0].where, f"took these {len(group)} lines as cards of {LINES}. {_HOW_TO_PART}")
    size = LINES if is_a_list else len(group)
    for start in range(0, len(group), size):
        _add_card("" if start else heading, group[start : start + size], draft)


def _add_card(heading: str, group: Group, draft: DeckDraft) -> None:
    lines = [_line(line, draft) for line in group]
    code, title = code_and_title(heading)
    try:
        draft.add_scene(code or title, lines, title if code else "")
        draft.used += [heading, *(line.text for line in group)]
    except Mistake as mistake:
        draft.mistake(group[0].where, f"{mistake} {_HOW_TO_PART}")


def _line(line: TextLine, draft: DeckDraft) -> SceneLine | None:
    reading = reading_of(line.text)
    if isinstance(reading, Mistake):
        draft.mistake(line.where, str(reading))
        draft.used.append(line.text)
        return None
    draft.for_codes[reading] = line_for_code(line.text) or reading
    return reading


def _note_skipped(group: Group, is_under_a_title: bool, draft: DeckDraft) -> None:
    first = group[0]
    is_card_sized = len(group) == LINES or (is_under_a_title and len(group) >= FEWEST_LINES)
    if is_card_sized and not any(line.is_prose for line in group):
        draft.note(
            first.where,
            f"left out {len(group)} lines from {quoted(first.text)}: they do not say where things are.",
        )
