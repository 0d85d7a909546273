"""Finding a font for each piece of text. PDF's own Helvetica has only Western European letters."""

import os
import unicodedata
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from keeper.problem import Problem

_Font = tuple[str, Callable[[str], bool]]  # its registered name, and whether it has a character

_FOLDERS = (
    "/usr/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts",
)
_WIDE_FONTS = (
    "liberationsans-regular",
    "arial",
    "dejavusans",
    "notosans-regular",
    "segoeui",
    "arial unicode",
)
# PDF readers supply these themselves, for Japanese, Chinese and Korean.
_READERS_FONTS = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}


class Fonts:
    def __init__(self, preferred: Path | None = None) -> None:
        self.missing: set[str] = set()  # characters that had to be printed as "?"
        self._preferred = [_users_font(preferred)] if preferred else []

    def choose(self, text: str, bold: bool) -> tuple[str, str]:
        """A font's name, and the text as that font can print it."""
        if not self._preferred and _encodes(text, "cp1252"):
            return "Helvetica-Bold" if bold else "Helvetica", text
        name, has = max(self._fonts, key=lambda font: sum(map(font[1], text)))
        # Letters that run right to left would come out backwards.
        lacking = {c for c in text if not has(c) or unicodedata.bidirectional(c) in ("R", "AL")}
        self.missing |= lacking
        return name, "".join("?" if character in lacking else character for character in text)

    @cached_property
    def _fonts(self) -> list[_Font]:
        files = {path.stem.lower(): path for folder in _FOLDERS for path in Path(folder).rglob("*.ttf")}
        installed = [_true_type(files[name]) for name in _WIDE_FONTS if name in files]
        return [
            *self._preferred,
            ("Helvetica", lambda character: _encodes(character, "cp1252")),
            *filter(None, installed),
            *(_readers_font(name, encoding) for name, encoding in _READERS_FONTS.items()),
        ]


def _users_font(path: Path) -> _Font:
    font = _true_type(path)
    if not font:
        raise Problem(f"Cannot use {path} as a font. Give --font a TrueType file (.ttf).")
    return font


def _true_type(path: Path) -> _Font | None:
    try:
        font = TTFont(path.stem, str(path.resolve()))
    except Exception:  # reportlab's parser raises many kinds on a file that is not a font
        return None
    pdfmetrics.registerFont(font)
    return path.stem, lambda character: ord(character) in font.face.charToGlyph and ord(character) <= 0xFFFF


def _readers_font(name: str, encoding: str) -> _Font:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name, lambda character: _encodes(character, encoding)


def _encodes(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        return False
    return True
