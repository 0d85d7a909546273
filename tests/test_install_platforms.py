"""A computer that cannot run keeper is told why, and what to do."""

import ast
import ctypes
import platform
import sys
import sysconfig
from pathlib import Path

import bootstrap
import installing
import platforms
import pytest


def refusal_on(monkeypatch, system, machine, release="", python="3.13", build=""):
    """Only what Python says about the computer is faked."""
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(platform, "mac_ver", lambda: (release, ("", "", ""), machine))
    monkeypatch.setattr(platform, "libc_ver", lambda: ("glibc" if release else "", release))
    monkeypatch.setattr(platform, "python_version_tuple", lambda: (*python.split("."), "0"))
    monkeypatch.setattr(platform, "python_implementation", lambda: "PyPy" if build == "pypy" else "CPython")
    monkeypatch.setattr(sysconfig, "get_platform", lambda: build)
    monkeypatch.setattr(sysconfig, "get_config_var", lambda _: build == "t")
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1 if build in ("win32", "32") else 2**63 - 1)
    return platforms.refusal(platforms.this_computer())


@pytest.mark.parametrize(
    "computer",
    [
        ("Windows", "AMD64", "", "3.11", "win-amd64"),
        ("Windows", "ARM64", "", "3.14", "win-amd64"),
        ("Darwin", "arm64", "14.0", "3.14"),
        ("Darwin", "arm64", "26.1"),
        ("Darwin", "x86_64", "13.7.2"),
        ("Darwin", "x86_64", "10.16"),
        ("Linux", "x86_64", "2.28", "3.12"),
        ("Linux", "aarch64", "2.41", "3.14"),
    ],
    ids=str,
)
def test_a_computer_with_wheels_is_let_through(monkeypatch, computer):
    assert refusal_on(monkeypatch, *computer) == ""


@pytest.mark.parametrize(
    ("computer", "reason", "cure"),
    [
        (("Linux", "x86_64", "2.36", "3.15"), "Python 3.15", "python3.14 scripts/keeper"),
        (("Darwin", "arm64", "15.1", "3.9"), "Python 3.9", "from 3.11 to 3.14"),
        (("Windows", "AMD64", "", "3.15", "win-amd64"), "Python 3.15", r"py -3.14 scripts\keeper"),
        (("Darwin", "x86_64", "15.1", "3.14"), "3.14 on macOS for x86-64", "python3.13 scripts/keeper"),
        (("Linux", "x86_64", "2.36", "3.14", "t"), "free-threaded", "standard"),
        (("Linux", "x86_64", "2.36", "3.11", "pypy"), "PyPy", "standard"),
        (("Linux", "aarch64", "2.36", "3.11", "32"), "32-bit", "64-bit"),
        (("Linux", "armv7l", "2.36", "3.11", "32"), "armv7l", "64-bit"),
        (("Windows", "AMD64", "", "3.13", "win32"), "32-bit", "x64"),
        (("Windows", "ARM64", "", "3.13", "win-arm64"), "ARM64 Python", "x64"),
        (("Darwin", "x86_64", "12.7.6"), "macOS 12.7.6", "macOS 13 or later"),
        (("Darwin", "arm64", "13.6"), "macOS 13.6", "macOS 14 or later"),
        (("Linux", "x86_64", "2.27"), "glibc 2.27", "glibc 2.28 or later"),
        (("Linux", "x86_64"), "without glibc", "Debian"),
        (("FreeBSD", "amd64"), "FreeBSD", "Use Windows, macOS"),
    ],
    ids=str,
)
def test_any_other_is_given_the_reason_and_the_cure(monkeypatch, computer, reason, cure):
    why, _, what_to_do = refusal_on(monkeypatch, *computer).partition(". ")
    assert reason in why and cure in what_to_do


@pytest.mark.parametrize("module", [bootstrap, installing, platforms], ids=lambda module: module.__name__)
def test_an_old_python_can_read_as_far_as_its_refusal(module):
    ast.parse(Path(module.__file__).read_text(encoding="utf-8"), feature_version=(3, 7))


@pytest.mark.parametrize("absent", ["msvcp140.dll", "msvcp140_1.dll", None])
def test_windows_is_told_of_a_missing_visual_cpp_runtime(monkeypatch, capsys, tmp_path, absent):
    def load(name):
        if name == absent:
            raise FileNotFoundError(name)

    monkeypatch.setattr(bootstrap, "VENV", tmp_path)
    monkeypatch.setattr(installing, "install", lambda *_: None)
    with monkeypatch.context() as windows:
        windows.setattr(ctypes, "CDLL", load)
        windows.setattr(sys, "platform", "win32")
        bootstrap.prepare("play", [], [])
    told = capsys.readouterr().err
    assert (absent in told and "Visual C++" in told and "vc_redist.x64.exe" in told) if absent else not told
