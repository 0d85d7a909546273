"""Fetching one file so that an interruption costs nothing and a wrong byte is never kept."""

import hashlib
import http.client
import ssl
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from pathlib import Path

from keeper.prose import counted
from keeper.speech.models.manifest import ModelFile

_PATIENCE_SECONDS = 30
_LONGEST_WAIT_SECONDS = 120
_FRUITLESS_TRIES = 3
_BLOCK = 1 << 18


class DownloadFailed(Exception):
    """`wait` is how long to leave it before another try, or None if trying again cannot help."""

    def __init__(self, cause: str, cure: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.cure, self.wait = cure, wait


def partial_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def bytes_so_far(path: Path) -> int:
    part = partial_of(path)
    return part.stat().st_size if part.is_file() else 0


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def download(url: str, expected: ModelFile, path: Path, progress: Callable[[int], None]) -> None:
    """`progress` is told of bytes gained or lost. An OSError from here is the disk's, not the network's."""
    path.parent.mkdir(exist_ok=True)
    part = partial_of(path)
    resumed = bytes_so_far(path) > 0
    _complete(url, expected, path, progress)
    if sha256_of(part) == expected.sha256:
        part.replace(path)
        return
    part.unlink()
    if not resumed:
        raise _another_file(expected, "does not match its sha256")
    progress(-expected.size)
    download(url, expected, path, progress)  # the older piece may have been the bad one


def _complete(url: str, expected: ModelFile, path: Path, progress: Callable[[int], None]) -> None:
    furthest, fruitless = bytes_so_far(path), 0
    while bytes_so_far(path) < expected.size:
        try:
            _append(url, expected, path, progress)
            failure = DownloadFailed("the connection closed early", "Check the connection", wait=0)
        except DownloadFailed as error:
            failure = error
        if bytes_so_far(path) > furthest:
            furthest, fruitless = bytes_so_far(path), 0
            continue
        fruitless += 1
        if failure.wait is None or fruitless == _FRUITLESS_TRIES:
            raise failure
        if failure.wait:
            print(f"The server is busy. Waiting {counted(round(failure.wait), 'second')}.", file=sys.stderr)
        time.sleep(failure.wait or 0.3 * fruitless)


def _append(url: str, expected: ModelFile, path: Path, progress: Callable[[int], None]) -> None:
    with partial_of(path).open("ab") as part:
        for offset, block in _blocks(url, expected, part.tell()):
            if offset < part.tell():  # this server cannot resume
                progress(offset - part.tell())
                part.truncate(offset)
                part.seek(offset)
            part.write(block)
            progress(len(block))
            if part.tell() > expected.size:
                return


def _blocks(url: str, expected: ModelFile, start: int) -> Iterator[tuple[int, bytes]]:
    headers = {"User-Agent": "keeper-assistant"} | ({"Range": f"bytes={start}-"} if start else {})
    try:
        request = urllib.request.Request(url, headers=headers)
        with urllib.request.urlopen(request, timeout=_PATIENCE_SECONDS, context=_trust()) as response:
            offset = start if response.status == HTTPStatus.PARTIAL_CONTENT else 0
            # Checked first, so that a network's sign-in page cannot overwrite what has been fetched.
            if response.length is not None and (size := offset + response.length) != expected.size:
                raise _another_file(expected, f"has {size:,} bytes, not {expected.size:,}")
            while block := response.read1(_BLOCK):
                yield offset, block
                offset += len(block)
    except urllib.error.HTTPError as error:
        error.close()
        if not (start and error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
            raise _refusal(error) from error
        yield from _blocks(url, expected, 0)
    except (OSError, http.client.HTTPException) as error:
        raise _unreachable(getattr(error, "reason", None) or error) from error


def _another_file(expected: ModelFile, fault: str) -> DownloadFailed:
    return DownloadFailed(
        f"the {expected.name} that came {fault}, so the network or the host has changed it",
        "Sign in to the network if it asks you to, or else upgrade keeper",
    )


def _refusal(error: urllib.error.HTTPError) -> DownloadFailed:
    if error.code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return DownloadFailed(f"the server no longer has it ({error.code})", "Upgrade keeper")
    if error.code != HTTPStatus.TOO_MANY_REQUESTS and error.code < HTTPStatus.INTERNAL_SERVER_ERROR:
        return DownloadFailed(f"the server or a filter refused it ({error.code})", "Try another network")
    cause, wait = (
        f"the server is busy or down ({error.code})",
        _seconds_in(error.headers["Retry-After"] or ""),
    )
    if wait > _LONGEST_WAIT_SECONDS:
        return DownloadFailed(cause, f"Wait {counted(round(wait / 60), 'minute')}, as it asks")
    return DownloadFailed(cause, "Wait a few minutes", wait)


def _seconds_in(retry_after: str) -> float:
    with suppress(ValueError):
        if retry_after.isdecimal():
            return int(retry_after)
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0


def _unreachable(cause: object) -> DownloadFailed:
    if isinstance(cause, ssl.SSLCertVerificationError):
        return DownloadFailed(
            f"its certificate is not trusted ({cause.verify_message})",
            "Check this computer's date, and sign in to the network if it asks you to",
        )
    return DownloadFailed(getattr(cause, "strerror", None) or str(cause), "Connect to the internet", wait=0)


def _trust() -> ssl.SSLContext:
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python from python.org has no roots on macOS
    return context
