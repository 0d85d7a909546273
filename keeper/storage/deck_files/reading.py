"""Telling what kind of file a deck is, by its content first and its name second."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from keeper.storage.deck_files import tables, toml
from keeper.storage.deck_files.accounting import warn_of_unused_text
from keeper.storage.deck_files.archives import tables_in
from keeper.storage.deck_files.characters import plain_lines, tidy
from keeper.storage.deck_files.draft import MOST_BYTES, DeckDraft
from keeper.storage.deck_files.loose_rows import lines_in
from keeper.storage.deck_files.tables import Row
from keeper.storage.deck_files.text_scenes import read_scenes
from keeper.storage.deck_files.text_shifts import read_shifts
from keeper.storage.files import decode

_MOST_ROWS_A_CARD = 20  # with its title, its answer and a share of the prose
_A_FEW_SENTENCES = 12  # words
_ENGLISH = frozenset(("the", "an", "on", "of", "and", "is", "are", "by", "under", "to", "with", "at", "it"))
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}
_ANKI_SETTING = re.compile(r"^#(separator|html|columns|deck|notetype|tags|\w+ column):(.*)$", re.MULTILINE)
_ANKI_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}


def read_cards(path: Path) -> DeckDraft:
    """The file's cards, under whatever names the file gives them."""
    draft = DeckDraft(tidy(str(path)))
    content = _content(path, draft)
    for signature, kind in _OTHER_KINDS.items():
        if content.startswith(signature):
            raise draft.refusal(f"this is {kind}. Save it as .xlsx, .docx, CSV or plain text.")
    if content.startswith(b"PK\x03\x04"):
        sheets = tables_in(content, draft)
    else:
        sheets = _tables_in_text(plain_lines(decode(content)), path.suffix.lower(), draft)
    for rows in sheets:
        if not tables.read_parts(iter(rows), draft):
            _read_sentences(rows, draft)
    rows = [row for sheet in sheets for row in sheet]
    if not draft.cards and _is_in_another_language(rows):
        raise draft.refusal(
            "it does not seem to be in English. keeper plays only in English, so translate it."
        )
    draft.finish()
    warn_of_unused_text(rows, draft)
    return draft


def _is_in_another_language(rows: Sequence[Row]) -> bool:
    text = " ".join(cell[:200] for _, cells in rows[:200] for cell in cells)[:5000]
    words = re.findall(r"[^\W\d_]+", text.lower())
    return text.count(" ") > _A_FEW_SENTENCES and sum(word in _ENGLISH for word in words) < len(words) / 20


def _content(path: Path, draft: DeckDraft) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise draft.refusal(
            f"cannot read it ({error.strerror}). Name a deck file that you can open."
        ) from error
    draft.limit_bytes(len(content))
    if not content:
        raise draft.refusal("the file is empty. Save or export it again.")
    return content


def _tables_in_text(text: str, suffix: str, draft: DeckDraft) -> list[list[Row]]:
    """TOML has none: it is read as it stands, and names any key that it does not know."""
    is_a_table = suffix in (".csv", ".tsv")
    if suffix == ".toml" or toml.CARD_HEADER.search(text):
        toml.read_toml(text, draft)
        return []
    if separator := tables.separator_of(text, is_a_table):
        return [list(tables.delimited_rows(text, separator, draft))]
    if _ANKI_SETTING.match(text.lstrip()):
        return [list(_anki_rows(text, draft))]
    if is_a_table:
        return [list(tables.delimited_rows(text, tables.likeliest_separator(text), draft))]
    # Quizlet can part its cards with semicolons.
    return [list(_text_rows(text if "\n" in text.strip() else re.sub(r";(?=\S)", "\n", text), draft))]


def _read_sentences(rows: Sequence[Row], draft: DeckDraft) -> None:
    draft.limit_cards(len(rows) // _MOST_ROWS_A_CARD)
    lines = lines_in(rows)
    rest = read_shifts(lines, draft)
    draft.used += [line.text for line in set(lines) - set(rest)]
    read_scenes(rest, draft)


def _anki_rows(text: str, draft: DeckDraft) -> Iterator[Row]:
    """Its first lines say how cells are parted, and which columns are Anki's own."""
    settings = dict(_ANKI_SETTING.findall(text))
    separator = _ANKI_SEPARATORS.get(settings.get("separator", "").strip().lower(), "\t")
    own = {column.strip() for name, column in settings.items() if name.endswith(" column")}
    for where, cells in tables.delimited_rows(_ANKI_SETTING.sub("", text), separator, draft):
        yield where, [cell for number, cell in enumerate(cells, 1) if str(number) not in own]


def _text_rows(text: str, draft: DeckDraft) -> Iterator[Row]:
    number, end = 1, 0
    for count, found in enumerate(re.finditer(r"\S[^\n]*", text)):
        skipped, end = text.count("\n", end, found.start()), found.end()
        number += skipped
        if skipped > 1:
            yield "", ()
        yield f"line {number}", found[0].split("\t", tables.COLUMNS_READ)
        draft.limit_cards(count // _MOST_ROWS_A_CARD)
