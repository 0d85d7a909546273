"""Options that take a number."""

import argparse
from collections.abc import Callable
from contextlib import suppress


def between(least: float, most: float, kind: Callable[[str], float] = int) -> Callable[[str], float]:
    def number(text: str) -> float:
        with suppress(ValueError):
            if least <= kind(text) <= most:
                return kind(text)
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"give a {whole}number from {least:,} to {most:,}")

    return number
