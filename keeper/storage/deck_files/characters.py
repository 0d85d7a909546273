"""From a file's bytes to clean text, however it was saved."""

import html
import re
import unicodedata

from keeper.storage.deck_files.draft import DeckDraft
from keeper.storage.files import encoding_of

_PLAIN = str.maketrans(
    {**dict.fromkeys("‘’‚‛ʼ´", "'"), **dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‐‑‒–—−", "-")}
)
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_LINE_END = re.compile(r"\r\r?\n|[\n\r\u2028\u2029]")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_HTML_BREAK = re.compile(r"</?(?:br|div|p|li|ul|ol)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(
    r"</?(?:[abisu]|em|strong|span|font|img|sub|sup|mark|small)\b[^<>]*>|\[sound:[^\]]*\]"
    r"|\{\{c\d+::(?P<gap>.*?)(?:::[^{}]*)?\}\}|(?<![\w*])(\*{1,2}|__)(?P<stressed>\w[^*_]*?)\2(?![\w*])",
    re.IGNORECASE,
)
LINE_BREAK = "\v"  # inside a cell
_JOINER = "\N{ZERO WIDTH JOINER}"


def decode(content: bytes, draft: DeckDraft) -> str:
    """The text, with every kind of line end as a newline."""
    # UTF-8 with a stray byte is damaged, and reading it as Windows-1252 would garble every accent.
    encoding = "utf-8-sig" if _is_damaged_utf8(content) else encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(_LINE_END.split(content[: error.start].decode(encoding, "ignore")))
        raise draft.refusal(
            "these bytes are not text. Save the file again as UTF-8.", f"line {line}"
        ) from None
    text = _LINE_END.sub("\n", text)
    if encoding == "cp1252" and (foreign := re.search(r"[\xc0-\xff]{4}", text)):
        line = text.count("\n", 0, foreign.start()) + 1
        draft.note(f"line {line}", "read as Windows-1252. If letters look wrong, save the file as UTF-8.")
    return _FENCE.sub("", text)


def without_markup(text: str) -> str:
    """The words of a flashcard, a web page or Markdown."""
    text = _MARKUP.sub(
        lambda found: found["gap"] or found["stressed"] or "", _HTML_BREAK.sub(LINE_BREAK, text)
    )
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)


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


def _is_damaged_utf8(content: bytes) -> bool:
    sound = content.decode("utf-8", "ignore")
    accents, faults = len(sound) - len(sound.encode("ascii", "ignore")), len(content) - len(sound.encode())
    return b"\0" not in content and 0 < faults <= accents
