"""Reading and writing files safely."""

import os
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from keeper.problem import Problem

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_WORD_PROCESSOR_MARKS = str.maketrans({"“": '"', "”": '"', "\xa0": " "})


def decode(content: bytes) -> str:
    """Text as editors on any system save it. A byte that is no letter becomes U+FFFD."""
    import chardet  # slow to load, so keeper's own files, which are UTF-8, do not come this way

    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) or 1)
    return content.decode(found["encoding"] or "cp1252", errors="replace")


def parse_toml(text: str) -> dict[str, Any]:
    """Even with the curly quotes that a word processor puts in. Raises ValueError."""
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(text.translate(_WORD_PROCESSOR_MARKS))
    except RecursionError as error:
        raise ValueError("its brackets are nested too deeply") from error


def write_whole(path: Path, content: bytes, private: bool = False) -> None:
    """A crash leaves the old file or the new one, never half of each."""
    draft, mode = None, 0o600 if private else 0o666
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}")
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft:
            with suppress(OSError):
                draft.unlink()
        raise cannot_write(path, error) from error


def cannot_write(path: Path, error: OSError) -> Problem:
    return Problem(
        f"Cannot write {path}: {error.strerror}. Free some space or choose a folder you can write to."
    )
