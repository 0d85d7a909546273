"""Writing a file so that a crash leaves the old one or the new one, never half of each."""

import os
import tempfile
from pathlib import Path

from keeper.problem import Problem


def write_whole(path: Path, content: bytes) -> None:
    draft = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
            draft = Path(file.name)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if draft:
            draft.unlink(missing_ok=True)
        raise cannot_write(path, error) from error


def cannot_write(path: Path, error: OSError) -> Problem:
    return Problem(
        f"Cannot write {path}: {error.strerror}. Free some space or choose a folder you can write to."
    )
