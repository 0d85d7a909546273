"""The tables of a zipped file: an Excel workbook, or a Word or OpenDocument file."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from keeper.games.recall import LINES
from keeper.problem import Problem
from keeper.storage.deck_files.characters import LINE_BREAK, tidy
from keeper.storage.deck_files.documents import Table, open_document_tables, word_tables
from keeper.storage.deck_files.draft import DeckDraft, quoted
from keeper.storage.deck_files.tables import COLUMNS_READ, Row

_EXCEL_ROWS = 1_048_576


def tables_in(content: bytes, draft: DeckDraft) -> list[Table]:
    try:
        archive = ZipFile(io.BytesIO(content))
        # Before any library, which would be slow over it. zipfile unpacks no more than is declared.
        draft.limit_bytes(sum(member.file_size for member in archive.infolist()), " when unpacked")
        names = archive.namelist()
        if any(name.startswith("word/") for name in names):
            return list(word_tables(content))
        if any(name.startswith("collection.anki") for name in names):
            raise draft.refusal('this is an Anki package. In Anki, export it as "Notes in Plain Text".')
        if "content.xml" in names:
            return list(open_document_tables(content))
        return _sheets(content, archive, draft)
    except Problem:
        raise
    except Exception as error:  # a damaged file makes zipfile and the libraries raise almost anything
        raise draft.refusal("the file is damaged, or has a password. Open it and save it again.") from error


def _sheets(content: bytes, archive: ZipFile, draft: DeckDraft) -> list[Table]:
    names = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
    if not names:
        raise draft.refusal(
            "keeper cannot read this kind of file. Save it as .docx, .xlsx, CSV or plain text."
        )
    if b"purl.oclc.org/ooxml" in archive.read(names[0])[:2000]:
        raise draft.refusal('this is a "Strict Open XML" workbook. Save it as an ordinary Excel workbook.')
    for name in names:
        rows = archive.read(name).split(b"</row>")
        draft.limit_cards(sum(row.count(b"</c>") >= 3 for row in rows) // LINES)
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return [list(_rows(sheet)) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    name, was_empty = quoted(tidy(sheet.title)), True
    for number, cells in enumerate(islice(sheet.iter_rows(values_only=True), _EXCEL_ROWS), 1):
        is_empty = all(cell is None for cell in cells[:COLUMNS_READ])
        if not (is_empty and was_empty):
            yield f"sheet {name}, row {number}", [_text(cell) for cell in cells[:COLUMNS_READ]]
        was_empty = is_empty


def _text(cell: object) -> str:
    text = "" if cell is None else str(cell).removesuffix(" 00:00:00")
    return text.replace("_x000D_", " ").replace("\n", LINE_BREAK)
