"""Fetching one file so that an interruption costs nothing and a wrong byte is never kept."""

import hashlib
import http.client
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path

from keeper.speech.manifest import ModelFile

_PATIENCE_SECONDS = 30
_FRUITLESS_TRIES = 3
_BLOCK = 1 << 18


class Unreachable(Exception):
    """The server could not be reached, or would not give the file. The message says which."""


class WrongBytes(Exception):
    """What arrived is not what the manifest describes."""


def partial_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def bytes_so_far(path: Path) -> int:
    part = partial_of(path)
    return part.stat().st_size if part.is_file() else 0


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download(url: str, expected: ModelFile, path: Path, progress: Callable[[int], None]) -> None:
    """An OSError from here is the disk's, never the network's."""
    part = partial_of(path)
    resumed = bytes_so_far(path) > 0
    _complete(url, expected.size, path, progress)
    if sha256_of(part) == expected.sha256:
        part.replace(path)
        return
    part.unlink()
    if not resumed:
        raise WrongBytes(expected.name)
    download(url, expected, path, progress)  # the older piece may have been the bad one


def _complete(url: str, size: int, path: Path, progress: Callable[[int], None]) -> None:
    furthest, fruitless = bytes_so_far(path), 0
    while bytes_so_far(path) < size:
        try:
            _append(url, size, path, progress)
            failure = Unreachable("the connection closed early")
        except Unreachable as error:
            failure = error
        if bytes_so_far(path) > furthest:
            furthest, fruitless = bytes_so_far(path), 0
            continue
        fruitless += 1
        if fruitless == _FRUITLESS_TRIES:
            raise failure
        time.sleep(0.3 * fruitless)


def _append(url: str, size: int, path: Path, progress: Callable[[int], None]) -> None:
    with partial_of(path).open("ab") as part:
        for offset, block in _blocks(url, part.tell()):
            if offset < part.tell():  # this server cannot resume
                part.truncate(offset)
                part.seek(offset)
            part.write(block)
            progress(min(part.tell(), size))
            if part.tell() > size:
                return


def _blocks(url: str, start: int) -> Iterator[tuple[int, bytes]]:
    headers = {"User-Agent": "keeper-assistant"} | ({"Range": f"bytes={start}-"} if start else {})
    try:
        request = urllib.request.Request(url, headers=headers)
        with urllib.request.urlopen(request, timeout=_PATIENCE_SECONDS, context=_trust()) as response:
            offset = start if response.status == http.client.PARTIAL_CONTENT else 0
            while block := response.read1(_BLOCK):
                yield offset, block
                offset += len(block)
    except urllib.error.HTTPError as error:
        error.close()
        raise Unreachable(f"the server answered {error.code}") from error
    except (OSError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", None) or error
        raise Unreachable(getattr(cause, "strerror", None) or str(cause)) from error


def _trust() -> ssl.SSLContext:
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python from python.org has no roots on macOS
    return context
