"""The slow part of set-up: Debian's packages, then Python's."""

from __future__ import annotations

import importlib.util
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path


def debian_packages(wanted: Sequence[str]) -> None:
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
    if failure := _run([*as_root, *install]):
        _tell(f"{failure}\nThey could not be installed. Try it by hand: {by_hand}")


def python_packages(root: Path, venv: Path, python: Path, extras: Sequence[str]) -> None:
    _tell(f"Setting up {venv}. This takes a minute or two, once.")
    has_pip = python.exists() and not _run([str(python), "-m", "pip", "--version"])
    if not has_pip and (failure := _run([sys.executable, "-m", "venv", "--clear", str(venv)])):
        sys.exit(f"{failure}\nCannot make a virtual environment. On Debian or Ubuntu, install python3-venv.")

    def install(names: Sequence[str]) -> str:
        target = f"{root}[{','.join(names)}]" if names else str(root)
        return _run(
            [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target]
        )

    failure = install(extras)
    if failure and "piper" in failure.lower():
        _tell("Piper cannot be installed on this computer, so keeper will use the system's voice.")
        failure = install([name for name in extras if name != "neural"])
    if failure:
        sys.exit(f"{failure}\nCannot install keeper's Python packages. The first run needs the internet.")


def _installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()


def _agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and shutil.which("sudo")):
        return False
    _tell(f"{question} [Y/n]")
    return sys.stdin.readline().strip().lower() in ("", "y", "yes")


def _run(command: Sequence[str]) -> str:
    """The end of its output if it fails, or "". Stdin is left alone: it may hold a typed game."""
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return ("\n".join(done.stdout.splitlines()[-8:]) or f"{command[0]} failed") if done.returncode else ""


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
