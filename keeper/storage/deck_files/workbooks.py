"""Scenes from an Excel workbook."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from keeper.games.recall import LINES
from keeper.problem import Problem
from keeper.storage.deck_files.characters import tidy
from keeper.storage.deck_files.draft import DeckDraft, quoted
from keeper.storage.deck_files.tables import Row, read_tables

_EXCEL_ROWS = 1_048_576
_COLUMNS_READ = 64


def read_workbook(content: bytes, draft: DeckDraft) -> None:
    try:
        _check_size(ZipFile(io.BytesIO(content)), draft)
        import openpyxl

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            tables = [list(_rows(sheet)) for sheet in sheets]
    except Problem:
        raise
    except Exception as error:  # a damaged workbook makes zipfile and openpyxl raise almost anything
        raise draft.refusal("the workbook is damaged. Open it and save it again, as .xlsx or CSV.") from error
    read_tables(map(iter, tables), draft)


def _check_size(archive: ZipFile, draft: DeckDraft) -> None:
    """Before openpyxl, which is slow over a large sheet. zipfile unpacks no more than is declared."""
    draft.limit_bytes(sum(member.file_size for member in archive.infolist()), " when unpacked")
    sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
    if not sheets:
        raise draft.refusal("this is not an Excel workbook. Save it as .xlsx, CSV or plain text.")
    for name in sheets:
        rows = archive.read(name).split(b"</row>")
        draft.limit_cards(sum(row.count(b"</c>") >= 3 for row in rows) // LINES)


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    name = quoted(tidy(sheet.title))
    for number, cells in enumerate(islice(sheet.iter_rows(values_only=True), _EXCEL_ROWS), 1):
        cells = cells[:_COLUMNS_READ]
        if any(cell is not None for cell in cells):
            yield f"sheet {name}, row {number}", [_text(cell) for cell in cells]


def _text(cell: object) -> str:
    return "" if cell is None else str(cell).removesuffix(" 00:00:00").replace("_x000D_", " ")
