"""Telling what kind of file a deck is, by its content first and its name second."""

import re
from pathlib import Path

from keeper.storage.deck_files import tables, toml
from keeper.storage.deck_files.characters import decode, tidy
from keeper.storage.deck_files.draft import MOST_BYTES, DeckDraft
from keeper.storage.deck_files.sentences import LONGEST_SENTENCE
from keeper.storage.deck_files.text_scenes import TextLine, read_scenes, text_line
from keeper.storage.deck_files.text_shifts import read_shifts
from keeper.storage.deck_files.workbooks import read_workbook

_MOST_LINES_A_CARD = 20  # with its title, its answer and a share of the prose
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}


def read_cards(path: Path) -> DeckDraft:
    """The file's cards, under whatever names the file gives them."""
    draft = DeckDraft(tidy(str(path)))
    content = _content(path, draft)
    for signature, kind in _OTHER_KINDS.items():
        if content.startswith(signature):
            raise draft.refusal(f"this is {kind}. Save it as .xlsx, CSV or plain text.")
    if content.startswith(b"PK\x03\x04"):
        read_workbook(content, draft)
    else:
        _read_text(decode(content, draft), path.suffix.lower(), draft)
    draft.finish()
    return draft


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


def _read_text(text: str, suffix: str, draft: DeckDraft) -> None:
    if suffix == ".toml" or toml.CARD_HEADER.search(text):
        toml.read_toml(text, draft)
    elif separator := tables.separator_of(text, named_as_table=suffix in (".csv", ".tsv")):
        tables.read_delimited(text, separator, draft)
    elif suffix in (".csv", ".tsv"):
        raise tables.no_header(draft)
    else:
        read_scenes(read_shifts(_text_lines(text, draft), draft), draft)


def _text_lines(text: str, draft: DeckDraft) -> list[TextLine]:
    lines: list[TextLine] = []
    number, end = 1, 0
    for found in re.finditer(r"\S[^\n]*", text):
        number += text.count("\n", end, found.start())
        end = found.end()
        if words := tidy(found[0][: LONGEST_SENTENCE * 10]):
            lines.append(text_line(number, words, after_gap=bool(lines) and number > lines[-1].number + 1))
            draft.limit_cards(len(lines) // _MOST_LINES_A_CARD)
    return lines
