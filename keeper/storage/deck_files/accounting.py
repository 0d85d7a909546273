"""All of a file's text ends as a card's line, a title, a known header, or a warning that names it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from keeper.prose import counted
from keeper.storage.deck_files.characters import LINE_BREAK, tidy, without_markup
from keeper.storage.deck_files.draft import DeckDraft, quoted
from keeper.storage.deck_files.tables import Row, is_a_column_name
from keeper.storage.deck_files.text_lines import text_line

_MOST_NAMED = 100
_LONGEST_CELL = 2000


def warn_of_unused_text(rows: Iterable[Row], draft: DeckDraft) -> None:
    """It looks at the result alone, so that no reader's guess can lose a line in silence."""
    used, unused = _Used(draft.used), dict[str, str]()
    for where, cells in rows:
        for piece in _pieces(cells):
            if not (used.has(piece) or is_a_column_name(piece)):
                unused.setdefault(piece, where)
    if unused:
        named, others = list(unused.items())[:_MOST_NAMED], max(0, len(unused) - _MOST_NAMED)
        listing = "".join(f"\n  {where}: {quoted(piece)}" for piece, where in named)
        more = f"\n  and {counted(others, 'more piece')}" * bool(others)
        draft.notes.append(f"{draft.file}: this text is on no card, so it is left out.{listing}{more}")


class _Used:
    """A piece may have been joined to its neighbours, so it is used if one text has all its words."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._whole = set(map(_words, texts))
        self._having = defaultdict[str, list[frozenset[str]]](list)
        for words in self._whole:
            for word in words:
                self._having[word].append(words)

    def has(self, piece: str) -> bool:
        if not (words := _words(piece)) or words in self._whole:
            return True
        return any(words <= text for text in min((self._having[word] for word in words), key=len))


def _pieces(cells: Iterable[str]) -> Iterator[str]:
    for cell in cells:
        for text in without_markup(cell[:_LONGEST_CELL]).split(LINE_BREAK):
            for sentence in text_line("", tidy(text)).sentences:
                yield from sentence.split(": ", 1)  # a title may open a paragraph


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d_]{2,}", text.casefold()))
