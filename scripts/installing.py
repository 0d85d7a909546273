"""The slow part of set-up: Debian's packages, then Python's."""

from __future__ import annotations

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import platforms

# Vosk imports srt, one file of plain Python that is published only as source.
WHEELS_ONLY = ("--only-binary", ":all:", "--no-binary", "srt")
BUILD_TOOLS = ("editables", "hatchling", "setuptools")

# In this order, since pip also reports "no matching distribution" when it cannot reach the index.
_CAUSES = (
    (
        r"No space left|Disk quota exceeded|not enough space",
        "The disk is full. Free 1 GB, here and in the temporary folder, and run this again.",
    ),
    (r"Long Path support", r"This folder's path is too long for Windows. Move it to one like C:\keeper."),
    (
        r"Permission denied|Access is denied|Read-only file system",
        "A file cannot be written. Close any other keeper, or copy keeper to a folder of yours.",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "The package index's certificate is not trusted. Check the clock, sign in to the Wi-Fi, "
        "or set PIP_CERT to your proxy's certificate.",
    ),
    (
        r"Retry\(total=0|Max retries exceeded|TimeoutError: |IncompleteRead|incomplete-download",
        "The package index cannot be reached. Set-up needs the internet, once.",
    ),
    (
        r"No matching distribution|ResolutionImpossible",
        "The package index offers no wheel of a tested version for this computer. See docs/installing.md.",
    ),
)


def install(root: Path, venv: Path, python: Path, extras: Sequence[str], packages: Sequence[str]) -> None:
    usable = _usable(python)
    refusal = "" if usable else platforms.refusal(platforms.this_computer())
    if refusal:
        sys.exit(refusal)
    _debian_packages(packages)
    _tell(f"Setting up {venv}. This takes a minute or two, once.")
    failure = "" if usable else _run([sys.executable, "-m", "venv", "--clear", str(venv)])
    if failure:
        sys.exit(
            f"{_end_of(failure)}\nCannot make a virtual environment. "
            "Check that this folder is yours and has room, and on Debian or Ubuntu install python3-venv."
        )
    _python_packages(root, python, extras)
    link_without_accents(root, venv)


def link_without_accents(root: Path, venv: Path) -> None:
    """The link to the checkout is written in UTF-8, but on Windows older Pythons read it in the code page."""
    for link in venv.glob("Lib/site-packages/*keeper_assistant.pth"):
        link.write_text(os.path.relpath(root, link.parent))


def _debian_packages(wanted: Sequence[str]) -> None:
    """Never fatal: typed play needs none of them, and keeper names what is missing."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    missing = [package for package in wanted if not _installed(package)]
    if importlib.util.find_spec("ensurepip") is None:
        missing.append("python3-venv")
    if not missing:
        return
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing]
    by_hand = f"sudo apt-get install {' '.join(missing)}"
    is_root = sys.platform != "win32" and os.geteuid() == 0
    if not (is_root or _agrees(f"keeper needs some Debian packages. Run `{by_hand}` now?")):
        _tell(f"Some Debian packages are missing. To install them: {by_hand}")
        return
    _tell(f"Installing {', '.join(missing)}...")
    as_root = [*([] if is_root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive"]
    _run([*as_root, "apt-get", "update", "-qq"])
    failure = _run([*as_root, *install])
    if failure:
        _tell(f"{_end_of(failure)}\nThey could not be installed. Try it by hand: {by_hand}")


def _python_packages(root: Path, python: Path, extras: Sequence[str]) -> None:
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *WHEELS_ONLY]
    locked = [*pip, "--constraint", str(root / "constraints.txt")]
    keeper = f"{root}[{','.join(extras)}]" if extras else str(root)
    # An isolated build would fetch the newest build tools, whatever the lock says.
    failure = _run([*locked, *BUILD_TOOLS]) or _run([*locked, "--no-build-isolation", "-e", keeper])
    if failure:
        sys.exit(f"{_end_of(failure)}\nCannot install keeper's Python packages. {cause_of(failure)}")


def cause_of(failure: str) -> str:
    """What pip's output means, and what to do about it."""
    causes = (cause for signs, cause in _CAUSES if re.search(signs, failure))
    return next(causes, "The lines above are pip's reason.")


def _usable(python: Path) -> bool:
    """It may have been made by another Python than this one, or only half made."""
    # pip prints a path, and without UTF-8 fails on Windows if the code page lacks one of its letters.
    checks = ([platforms.__file__], ["-X", "utf8", "-m", "pip", "--version"])
    return python.exists() and not any(_run([str(python), *check]) for check in checks)


def _installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def _agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and shutil.which("sudo")):
        return False
    _tell(f"{question} [Y/n]")
    return sys.stdin.readline().strip().lower() in ("", "y", "yes")


def _run(command: Sequence[str]) -> str:
    """Its output if it fails, or "". Stdin is left alone: it may hold a typed game."""
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return (done.stdout or f"{command[0]} failed") if done.returncode else ""


def _end_of(output: str) -> str:
    return "\n".join(output.splitlines()[-8:])


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
