"""From a file's bytes to clean text, however it was saved."""

import codecs
import re
import unicodedata

from keeper.storage.deck_files.draft import DeckDraft

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_PLAIN = str.maketrans(
    {**dict.fromkeys("‘’‚‛ʼ´", "'"), **dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‐‑‒–—−", "-")}
)
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_LINE_END = re.compile(r"\r\r?\n|[\n\r\u2028\u2029]")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_JOINER = "\N{ZERO WIDTH JOINER}"


def decode(content: bytes, draft: DeckDraft) -> str:
    """The text, with every kind of line end as a newline."""
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(_LINE_END.split(content[: error.start].decode(encoding, "ignore")))
        draft.mistake(f"line {line}", "these bytes are not text. Save the file again as UTF-8.")
        draft.finish()
    text = _LINE_END.sub("\n", text)
    if encoding == "cp1252" and (foreign := re.search(r"[\xc0-\xff]{4}", text)):
        line = text.count("\n", 0, foreign.start()) + 1
        draft.note(f"line {line}", "read as Windows-1252. If letters look wrong, save the file as UTF-8.")
    return _FENCE.sub("", text)


def tidy(text: str) -> str:
    """One line with plain quotes and single spaces, and nothing that a terminal would obey."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFKC", _TERMINAL_CODE.sub("", text).translate(_PLAIN))
        text = "".join(filter(_is_seen, text))
    return " ".join(text.split())


def _is_seen(character: str) -> bool:
    return (
        character.isspace()
        or character == _JOINER
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:2000]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    text = content.decode("utf-8", "replace")
    faults = text.count("\ufffd") - content.count("\ufffd".encode())
    accents = len(text) - len(text.encode("ascii", "ignore")) - faults
    # UTF-8 with a stray byte is damaged, and reading it as Windows-1252 would garble every accent.
    return "cp1252" if faults > accents else "utf-8"
