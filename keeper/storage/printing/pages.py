"""Pages of wrapped text in a grid of equal boxes. Text is drawn as it is, never read as markup."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from keeper.storage.printing.fonts import Fonts

_PAPERS = {"a4": A4, "letter": LETTER}
_MARGIN = 36  # points, as are all lengths here
_PADDING = 12
_LARGEST_HEADING = 16
# The rest are multiples of the type size.
_LEADING = 1.25
_AFTER_TEXT = 0.35
_INDENT = 1.7
_ROOM_TO_WRITE = 0.6
_BOX_HEIGHT = 3.0


@dataclass(frozen=True)
class Text:
    words: str = ""
    label: str = ""  # hangs to the left, as "1." does
    bold: bool = False
    ruled: bool = False  # followed by a line to write on
    boxes: int = 0  # numbered boxes to write in, in place of words


Block = Sequence[Text]


@dataclass(frozen=True)
class _Set:
    """A text once its font and line breaks are settled."""

    text: Text
    font: str
    size: float
    lines: Sequence[str]

    @property
    def height(self) -> float:
        if self.text.boxes:
            return self.size * (_BOX_HEIGHT + _AFTER_TEXT)
        return self.size * (len(self.lines) * _LEADING + _AFTER_TEXT + _ROOM_TO_WRITE * self.text.ruled)


class Pages:
    def __init__(self, title: str, paper: str, size: float, fonts: Fonts) -> None:
        self._file = io.BytesIO()
        self._canvas = Canvas(self._file, pagesize=_PAPERS[paper], invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setCreator("keeper")
        self._width = _PAPERS[paper][0] - 2 * _MARGIN
        self._top = _PAPERS[paper][1] - _MARGIN
        self._size = size
        self._fonts = fonts

    def section(self, head: Block, blocks: Sequence[Block], columns: int, *, cut: bool = False) -> None:
        """As many new pages as the blocks need. Boxes are all one size, so no card is known by its back."""
        heading = self._heading(head)
        top = self._top - _height(heading) - _PADDING / 2
        width, room = self._width / columns, top - _MARGIN
        size = self._size
        while True:
            boxes = [self._set(block, width - 2 * _PADDING, size) for block in blocks]
            tallest = max(map(_height, boxes)) + 2 * _PADDING
            if tallest <= room:
                break
            size *= 0.9
        rows = int(room // tallest)
        for first in range(0, len(boxes), rows * columns):
            self._draw(heading, _MARGIN, self._top, self._width)
            for index, box in enumerate(boxes[first : first + rows * columns]):
                left, upper = _MARGIN + index % columns * width, top - index // columns * room / rows
                self._frame(left, upper, width, room / rows, cut)
                self._draw(box, left + _PADDING, upper - _PADDING, width - 2 * _PADDING)
            self._canvas.showPage()

    def form(self, head: Block, block: Block) -> None:
        """One page with as many copies of the block as fit."""
        room = self._top - _height(self._heading(head)) - _PADDING / 2 - _MARGIN
        height = _height(self._set(block, self._width - 2 * _PADDING, self._size)) + 2 * _PADDING
        self.section(head, [block] * int(room // height), 1)

    def pdf(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _heading(self, head: Block) -> list[_Set]:
        return self._set(head, self._width, min(self._size, _LARGEST_HEADING))

    def _set(self, block: Block, width: float, size: float) -> list[_Set]:
        texts = []
        for text in block:
            font, words = self._fonts.choose(text.words, text.bold)
            lines = list(_wrapped(words, font, size, width - size * _INDENT * bool(text.label)))
            texts.append(_Set(text, font, size, lines or [""]))
        return texts

    def _frame(self, left: float, top: float, width: float, height: float, cut: bool) -> None:
        self._canvas.saveState()
        self._canvas.setStrokeGray(0.3 if cut else 0.7)
        self._canvas.setLineWidth(0.7)
        self._canvas.rect(left, top - height, width, height)
        self._canvas.restoreState()

    def _draw(self, texts: Sequence[_Set], left: float, top: float, width: float) -> None:
        for piece in texts:
            if piece.text.boxes:
                self._draw_boxes(piece, left, top, width / piece.text.boxes)
            else:
                self._draw_words(piece, left, top, width)
            top -= piece.height

    def _draw_words(self, piece: _Set, left: float, top: float, width: float) -> None:
        canvas, size = self._canvas, piece.size
        baseline = top - size * (1 + _ROOM_TO_WRITE * piece.text.ruled)
        start = left + size * _INDENT * bool(piece.text.label)
        if piece.text.label:
            canvas.setFont("Helvetica", size)
            canvas.drawString(left, baseline, piece.text.label)
        canvas.setFont(piece.font, size)
        for number, line in enumerate(piece.lines):
            canvas.drawString(start, baseline - number * size * _LEADING, line)
        if piece.text.ruled:
            canvas.setLineWidth(0.5)
            canvas.line(
                start + stringWidth(piece.lines[0], piece.font, size),
                baseline - 2,
                left + width,
                baseline - 2,
            )

    def _draw_boxes(self, piece: _Set, left: float, top: float, width: float) -> None:
        height = piece.size * _BOX_HEIGHT
        self._canvas.setFont("Helvetica", piece.size)
        for box in range(piece.text.boxes):
            self._canvas.rect(left + box * width, top - height, width, height)
            self._canvas.drawString(left + box * width + 4, top - piece.size - 1, str(box + 1))


def _height(texts: Sequence[_Set]) -> float:
    return sum(text.height for text in texts)


def _wrapped(words: str, font: str, size: float, width: float) -> Iterator[str]:
    for line in simpleSplit(words, font, size, width):
        # A word wider than the box, or writing without spaces, is broken wherever it must be.
        while stringWidth(line, font, size) > width:
            fit = max(n for n in range(1, len(line)) if stringWidth(line[:n], font, size) <= width)
            yield line[:fit]
            line = line[fit:]
        yield line
