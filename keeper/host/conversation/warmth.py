"""The few words that are for the people rather than the game."""

import tomllib
from collections import Counter
from pathlib import Path
from random import Random

_LINES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


class Warmth:
    """Each occasion's lines go round in a seeded order, so that none comes twice running."""

    def __init__(self, evenings_before: int = 0, is_on: bool = True) -> None:
        self.is_on = is_on
        self._start, self._uses = evenings_before, Counter[str]()

    def about(self, occasion: str, who: str = "") -> str:
        if not (self.is_on and occasion):
            return ""
        lines: list[str] = Random(occasion).sample(_LINES[occasion], len(_LINES[occasion]))
        self._uses[occasion] += 1
        return lines[(self._start + self._uses[occasion]) % len(lines)].format(who=who)
