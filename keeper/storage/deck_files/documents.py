"""The paragraphs and tables of Word and OpenDocument files, as rows."""

import io
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from keeper.storage.deck_files.characters import LINE_BREAK
from keeper.storage.deck_files.tables import COLUMNS_READ, Row

Table = list[Row]

_GAP: Row = ("", ())
_MOST_REPEATS = 100  # a sheet repeats its last empty row a million times
_OPEN_DOCUMENT_PARTS = (
    "descendant::*[self::table:table or self::text:list or self::text:p or self::text:h]"
    "[not(ancestor::table:table or ancestor::office:annotation or ancestor::text:tracked-changes)]"
)
_WORD_TEXT = (
    "./descendant::*[self::w:t or self::w:br or self::w:tab[parent::w:r] or self::w:noBreakHyphen]"
    "[count(ancestor::w:p) = {depth}][not(ancestor::w:moveFrom or ancestor::w:del)]"
    "[not(../w:rPr/*[self::w:strike or self::w:dstrike][not(@w:val = '0' or @w:val = 'false')])]"
)
# Content controls wrap their paragraphs, which the library's own walk leaves out.
_WORD_PARTS = "./descendant::*[self::w:p or self::w:tbl][not(ancestor::w:tbl or ancestor::w:p)]"


def word_tables(content: bytes) -> Iterator[Table]:
    """Each run of paragraphs is a table of one column."""
    import docx
    from docx.text.paragraph import Paragraph

    numbers, run, document = count(1), Table(), docx.Document(io.BytesIO(content))
    for part in document.element.body.xpath(_WORD_PARTS):
        if part.tag.endswith("}tbl"):
            yield from (run, _numbered(f"table {next(numbers)}", _word_rows(part)))
            run = []
        else:
            run += _word_paragraph(Paragraph(part, document))
    yield run


def open_document_tables(content: bytes) -> Iterator[Table]:
    import odfdo

    numbers, run = count(1), Table()
    for part in odfdo.Document(io.BytesIO(content)).body.get_elements(_OPEN_DOCUMENT_PARTS):
        if part.tag == "table:table":
            yield from (run, _numbered(f"table {next(numbers)}", _open_document_rows(part)))
            run = []
        elif part.tag == "text:list":
            run.append(_GAP)
        elif not part.get_elements("descendant::text:p"):  # a frame's own paragraphs follow
            style = part.get_attribute("text:style-name") or ""
            run += _paragraph(part.inner_text, is_heading=part.tag == "text:h" or style == "Title")
    yield run


def _open_document_rows(table: Any) -> Iterator[list[str]]:
    for row in table.get_elements("descendant::table:table-row"):
        cells = [
            LINE_BREAK.join(
                each.inner_text for each in cell.get_elements("text:p | text:h | text:list//text:p")
            )
            for cell in row.get_elements("table:table-cell | table:covered-table-cell")
            for _ in range(_repeats(cell, "columns"))
        ]
        yield from [cells[:COLUMNS_READ]] * _repeats(row, "rows")


def _repeats(element: Any, direction: str) -> int:
    return min(int(element.get_attribute(f"table:number-{direction}-repeated") or 1), _MOST_REPEATS)


def _word_rows(table: Any) -> Iterator[list[str]]:
    """A cell that is merged downwards is empty, and so continues the one above."""
    for row in table.xpath("./w:tr | ./w:sdt/w:sdtContent/w:tr"):
        yield [
            LINE_BREAK.join(
                _word_text(each, depth=1).replace("\n", LINE_BREAK)
                for each in cell.xpath(".//w:p[not(ancestor::w:p)]")
            )
            * (not at)
            for cell in row.xpath("./w:tc | ./w:sdt/w:sdtContent/w:tc")
            for at in range(min(cell.grid_span, COLUMNS_READ))
        ]


def _word_paragraph(paragraph: Any) -> Iterator[Row]:
    """As it reads with its changes accepted, and with its text boxes."""
    element, style = paragraph._p, (paragraph.style.name or "") if paragraph.style else ""
    in_list, list_before = (
        element.xpath(f"{path}/w:pPr/w:numPr/w:numId/@w:val") for path in (".", "preceding-sibling::w:p[1]")
    )
    if (in_list and list_before and in_list != list_before) or element.xpath("./w:pPr/w:pageBreakBefore"):
        yield _GAP
    yield from _paragraph(_word_text(element, depth=1), style.startswith(("Heading", "Title")), bool(in_list))
    for box in element.xpath(".//w:txbxContent[not(ancestor::*[local-name() = 'Fallback'])]"):
        yield _GAP
        yield from (
            row for inner in box if inner.tag.endswith("}p") for row in _paragraph(_word_text(inner, depth=2))
        )


def _word_text(paragraph: Any, depth: int) -> str:
    signs = {"br": "\n", "tab": "\t", "noBreakHyphen": "-"}
    pieces = paragraph.xpath(_WORD_TEXT.format(depth=depth))
    return "".join(signs.get(piece.tag.partition("}")[2], piece.text or "") for piece in pieces)


def _paragraph(text: str, is_heading: bool = False, has_bullet: bool = False) -> Iterator[Row]:
    for line in text.split("\n"):
        opening = "# " if is_heading else "• " * has_bullet
        yield f'at "{" ".join(line.split()[:5])}"', f"{opening}{line}".split("\t") if line.strip() else ()


def _numbered(name: str, rows: Iterable[list[str]]) -> Table:
    return [(f"{name}, row {number}", cells) for number, cells in enumerate(rows, 1)]
