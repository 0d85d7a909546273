"""The computers that have a wheel of everything keeper needs, and what to tell the others.

Pythons that are too old must be able to run this. As a script, it fails if the computer is refused.
"""

from __future__ import annotations

import ctypes
import platform
import sys
import sysconfig
from typing import NamedTuple


class Platform(NamedTuple):
    system: str
    processor: str
    oldest_release: tuple[int, ...]  # of macOS, or of glibc on Linux
    pythons: tuple[str, ...]
    target: str  # uv's name for it


class Computer(NamedTuple):
    system: str
    processor: str
    release: tuple[int, ...]  # empty if unknown
    python: str
    build: str = ""  # what is unusual about this Python


_PYTHONS = ("3.11", "3.12", "3.13", "3.14")
SUPPORTED = (
    Platform("Windows", "x86-64", (), _PYTHONS, "x86_64-pc-windows-msvc"),
    Platform("macOS", "ARM64", (14,), _PYTHONS, "aarch64-apple-darwin"),
    Platform("macOS", "x86-64", (13,), _PYTHONS[:3], "x86_64-apple-darwin"),
    Platform("Linux", "x86-64", (2, 28), _PYTHONS, "x86_64-manylinux_2_28"),
    Platform("Linux", "ARM64", (2, 28), _PYTHONS, "aarch64-manylinux_2_28"),
)
_PROCESSORS = {"amd64": "x86-64", "x86_64": "x86-64", "arm64": "ARM64", "aarch64": "ARM64"}
_VISUAL_CPP = ("msvcp140.dll", "msvcp140_1.dll", "vcruntime140_1.dll")


def this_computer() -> Computer:
    system, processor, release = platform.system(), platform.machine(), ""
    if system == "Windows":
        # Windows on ARM runs x86-64 Python, so it is Python's processor that counts.
        processor = sysconfig.get_platform().rpartition("-")[2]
    elif system == "Darwin":
        system, release = "macOS", platform.mac_ver()[0]
        # Any later macOS gives this answer to a Python built with old tools.
        release = "" if release == "10.16" else release
    elif system == "Linux":
        library, release = platform.libc_ver()
        system = system if library == "glibc" else "Linux without glibc"
    return Computer(
        system,
        _PROCESSORS.get(processor.lower(), processor),
        tuple(int(part) for part in release.split(".") if part.isdigit()),
        ".".join(platform.python_version_tuple()[:2]),
        _unusual_build(),
    )


def refusal(computer: Computer) -> str:
    """Why keeper cannot be installed there and what to do about it, or ""."""
    obstacle = _obstacle(computer)
    if obstacle:
        what, cure = obstacle
        return f"keeper cannot be installed: some libraries that it needs are not built for {what}. {cure}"
    return ""


def missing_visual_cpp() -> str:
    """For Windows, where onnxruntime needs a runtime that neither Python nor its wheel brings."""
    for name in _VISUAL_CPP:
        try:
            ctypes.CDLL(name)
        except OSError:
            return (
                f"Speech needs the Microsoft Visual C++ runtime, and its {name} is missing. "
                "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe, or play with --typed."
            )
    return ""


def dotted(release: tuple[int, ...]) -> str:
    return ".".join(map(str, release))


def _obstacle(computer: Computer) -> tuple[str, str] | None:
    system, processor, release, python, build = computer
    rows = [row for row in SUPPORTED if row.system == system]
    if not rows:
        return system, "Use Windows, macOS, or a Linux with glibc such as Debian, Ubuntu or Fedora."
    row = next((row for row in rows if row.processor == processor), None)
    if row is None and system == "Windows":
        cure = "Install Python for 64-bit x86 (x64), which Windows 11 on ARM also runs, and use that."
        return f"{build or processor} Python on Windows", cure
    if row is None:
        return f"{system} on {processor}", "Use a 64-bit system on an x86-64 or ARM64 processor."
    if release and release < row.oldest_release:
        name = "glibc" if system == "Linux" else system
        cure = f"Upgrade to a system with {name} {dotted(row.oldest_release)} or later."
        return f"{name} {dotted(release)} on {processor}", cure
    if build or python not in row.pythons:
        first, last = row.pythons[0], row.pythons[-1]
        command = f"py -{last} scripts\\keeper" if system == "Windows" else f"python{last} scripts/keeper"
        cure = f"Install a standard 64-bit Python from {first} to {last}, and use that: {command}"
        return f"{build} Python {python} on {system} for {processor}".lstrip(), cure
    return None


def _unusual_build() -> str:
    if sys.maxsize < 2**32:
        return "32-bit"
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "free-threaded"
    return "" if platform.python_implementation() == "CPython" else platform.python_implementation()


if __name__ == "__main__":
    sys.exit(refusal(this_computer()) or 0)
