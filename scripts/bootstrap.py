"""Makes the checkout's virtual environment on first use. It needs only Python and prints only to stderr."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SOUND_PACKAGES = ("libportaudio2", "espeak-ng")
SOUND_CARD_PACKAGES = (*SOUND_PACKAGES, "pulseaudio", "pulseaudio-utils", "libasound2-plugins")

_OLDEST_PYTHON = (3, 11)


def prepare(purpose: str, extras: Sequence[str], packages: Sequence[str]) -> None:
    """Quick when nothing has changed since `purpose` was last prepared."""
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(
            f"keeper needs Python 3.11 or later, and this is {sys.version.split()[0]}. Install a newer one."
        )
    stamp = VENV / f"ready-for-{purpose}"
    recipe = f"{ROOT} {extras} {packages}".encode() + (ROOT / "pyproject.toml").read_bytes()
    digest = hashlib.sha256(recipe).hexdigest()

    def ready() -> bool:
        return PYTHON.exists() and stamp.is_file() and stamp.read_text() == digest

    if ready():
        return
    import installing

    try:
        with _one_at_a_time():
            if not ready():
                installing.debian_packages(packages)
                installing.python_packages(ROOT, VENV, PYTHON, extras)
                # Written last, so an interrupted set-up is simply done again.
                stamp.write_text(digest)
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run the same command to finish it.")
    except OSError as error:
        sys.exit(
            f"Cannot set up {VENV}: {error.strerror}. Free some space, or copy keeper to a folder of yours."
        )


def run_module(module: str, arguments: Sequence[str]) -> NoReturn:
    # -P keeps the current folder off the import path, where it could shadow a package.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. The child gets Ctrl-C too, and decides what it means.
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def run_tool(module: str) -> NoReturn:
    """Run one of the checkout's own packages that the wheel leaves out."""
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT), os.environ.get("PYTHONPATH"))))
    run_module(module, sys.argv[1:])


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    with Path(__file__).open("rb") as file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
