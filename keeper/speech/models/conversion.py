"""Turns downloaded weights into the files that keeper runs, once, and keeps them."""

import json
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from keeper.problem import Problem

_FORMAT = 2
_RECEIPT = "receipt.json"


def converted(weights: Path, write: Callable[[Path], None]) -> Path:
    """The folder of converted files. `write` fills it if it is missing, damaged or from other weights."""
    # The format is in the name, so two versions of keeper can share one download.
    folder = weights.with_name(f"converted-{_FORMAT}")
    if _is_whole(folder, weights):
        return folder
    try:
        with FileLock(weights.with_name("converting.lock")):
            if not _is_whole(folder, weights):
                _convert(weights, write, folder)
    except OSError as error:
        raise Problem(
            f"The speech model could not be prepared in {weights.parent}: {error.strerror or error}. "
            "Free some space there, or set KEEPER_MODELS to a folder that you can write to."
        ) from error
    return folder


def _convert(weights: Path, write: Callable[[Path], None], folder: Path) -> None:
    draft = weights.with_name("converting")
    for leftover in (draft, folder):
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir()
    try:
        write(draft)
        for private in draft.glob("*.bin"):  # onnx hides them from the computer's other users
            private.chmod(0o644)
        (draft / _RECEIPT).write_text(json.dumps(_receipt(draft, weights)), encoding="utf-8")
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _is_whole(folder: Path, weights: Path) -> bool:
    try:
        return bool(json.loads((folder / _RECEIPT).read_bytes()) == _receipt(folder, weights))
    except (OSError, ValueError):
        return False


def _receipt(folder: Path, weights: Path) -> dict[str, object]:
    files = sorted(path for path in folder.rglob("*") if path.suffix in (".bin", ".onnx", ".json"))
    return {
        "format": _FORMAT,
        "source": _fingerprint(weights),
        "files": {p.relative_to(folder).as_posix(): _checksum(p) for p in files if p.name != _RECEIPT},
    }


def _fingerprint(path: Path) -> list[int]:
    """Enough to tell one set of weights from another without reading a gigabyte."""
    size = path.stat().st_size
    with path.open("rb") as file:
        file.seek(size // 2)
        return [size, zlib.crc32(file.read(1 << 16))]


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total
