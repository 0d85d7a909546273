"""The few terminal controls that Rich does not offer."""

ENTER = "\x1b[?1049h"


def erase(lines: int) -> str:
    """Row by row, because some terminals answer "clear screen" by saving it to the scrollback."""
    return "".join(f"\x1b[{row};1H\x1b[2K" for row in range(lines, 0, -1))


def leave(lines: int) -> str:
    return f"\x1b[r{erase(lines)}\x1b[?1049l"


def scroll_only(first: int, last: int) -> str:
    """Confine scrolling to these rows, and put the cursor on the last."""
    return f"\x1b[{first};{last}r\x1b[{last};1H"


def rewrite(rows: dict[int, str]) -> str:
    """Replace these rows and put the cursor back."""
    return "\x1b7" + "".join(f"\x1b[{number};1H\x1b[2K{row}" for number, row in rows.items()) + "\x1b8"
