"""The lines of a file, or of stdin, for the commands that answer each with a line of JSON."""

import sys
from collections.abc import Iterator
from pathlib import Path

from keeper.problem import Problem
from keeper.storage.files import decode


def lines_of(source: str) -> Iterator[str]:
    """Stdin is answered line by line, so that a program can hold a conversation with it."""
    try:
        if source == "-":
            lines: Iterator[str] = (decode(line) for line in sys.stdin.buffer)
        else:
            lines = iter(decode(Path(source).read_bytes()).replace("\r", "\n").split("\n"))
    except OSError as error:
        raise Problem(f"Cannot read {source}: {error.strerror}. Name a JSON Lines file, or -.") from error
    return (line for line in lines if line.strip())
