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


def prepare(purpose: str, extras: Sequence[str], packages: Sequence[str]) -> None:
    """Quick when nothing has changed since `purpose` was last prepared."""
    if sys.platform == "win32":
        import platforms

        # Only a warning, since a typed game works without it.
        advice = platforms.missing_visual_cpp()
        if advice:
            print(advice, file=sys.stderr)
    stamp = VENV / f"ready-for-{purpose}"
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(f"{ROOT} {extras} {packages}".encode() + wanted).hexdigest()

    def ready() -> bool:
        return PYTHON.exists() and stamp.is_file() and stamp.read_text() == digest

    if ready():
        return
    import installing

    try:
        with _one_at_a_time():
            if not ready():
                installing.install(ROOT, VENV, PYTHON, extras, packages)
                # Written last, so an interrupted set-up is simply done again.
                stamp.write_text(digest)
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run the same command to finish it.")
    except OSError as error:
        sys.exit(
            f"Cannot set up {VENV}: {error.strerror}. Free some space, or copy keeper to a folder of yours."
        )


def wants_piper(arguments: Sequence[str]) -> bool:
    """Piper is GPL, so it is installed only where it is the default voice or is asked for."""
    if sys.platform == "linux":
        return True
    words = [part for argument in arguments for part in argument.split("=", 1)]
    voices = [words[at] for at in range(1, len(words)) if words[at - 1] == "--voice"]
    models = (ROOT / "models/manifest.toml").read_text(encoding="utf-8")
    return any(
        voice.startswith("piper") or voice.endswith(".onnx") or f".piper-{voice}]" in models
        for voice in voices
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
