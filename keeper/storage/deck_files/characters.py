"""Clean text from a deck's file, whatever program wrote it."""

import html
import re
import unicodedata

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


def plain_lines(text: str) -> str:
    """With every kind of line end as a newline, and no Markdown fences."""
    return _FENCE.sub("", _LINE_END.sub("\n", text))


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
