"""The options and arguments that several commands share."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from keeper.problem import Problem
from keeper.storage.files import decode
from keeper.tables.options import TableOptions


def add_table_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("input and display")
    group.add_argument(
        "--typed", action="store_true", help="no sound: show the lines and read replies from stdin"
    )
    group.add_argument("--no-waits", action="store_true", help="skip every timed pause")
    group.add_argument(
        "--plain", action="store_true", help="plain lines, for a screen reader or braille display"
    )
    add_sound_arguments(parser)
    _add_web_arguments(parser)


def add_voice_arguments(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument(
        "--voice",
        metavar="NAME",
        help="system, system:NAME, a Piper voice from `keeper models`, or its .onnx file",
    )
    parser.add_argument(
        "--speaker", metavar="NAME", help="part of a speaker's name, from `keeper doctor --list`"
    )


def add_sound_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("sound")
    add_voice_arguments(group)
    group.add_argument(
        "--mic", metavar="NAME", help="part of a microphone's name, from `keeper doctor --list`"
    )
    group.add_argument(
        "--recogniser", metavar="NAME", help="a recogniser from `keeper models`, or a Vosk model's folder"
    )


def _add_web_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("shared screen and phones")
    group.add_argument("--screen", action="store_true", help="serve a page for a TV or tablet")
    group.add_argument(
        "--phones", action="store_true", help="let guests on this network play on their phones"
    )
    group.add_argument(
        "--port", type=_port, metavar="N", help="the screen's port; phones use the next (default: 8765)"
    )
    group.add_argument(
        "--address",
        metavar="IP",
        help="listen on this address of the computer, or 0.0.0.0 for all (default: 127.0.0.1, "
        "and with --phones the Wi-Fi's)",
    )


def table_options(options: argparse.Namespace) -> TableOptions:
    known = {field.name for field in fields(TableOptions)}
    return TableOptions(**{name: value for name, value in vars(options).items() if name in known})


def between(least: float, most: float, kind: Callable[[str], float] = int) -> Callable[[str], float]:
    def number(text: str) -> float:
        with suppress(ValueError):
            if least <= kind(text) <= most:
                return kind(text)
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"give a {whole}number from {least:,} to {most:,}")

    return number


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65534:
        raise argparse.ArgumentTypeError("give a number up to 65534, or 0 for any free port")
    return int(text)


def lines_of(source: str) -> Iterator[str]:
    """Stdin is answered line by line, so that a program can hold a conversation with it."""
    try:
        if source == "-":
            lines: Iterator[str] = (decode(line) for line in sys.stdin.buffer)
        else:
            lines = iter(decode(Path(source).read_bytes()).replace("\r", "\n").split("\n"))
    except OSError as error:
        raise Problem(f"Cannot read {source}: {error.strerror}. Name a JSON Lines file, or -.") from error
    return (line for line in lines if line.strip())
