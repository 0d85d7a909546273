"""The games that keeper hosts. A new one is one more line in this list."""

from keeper.host.memorandom.script import MemoRandomScript
from keeper.host.recall.script import RecallScript
from keeper.host.rounds.script import Script
from keeper.host.shift.script import ShiftScript
from keeper.problem import Problem

GAMES: list[type[Script]] = [
    RecallScript,
    ShiftScript,
    MemoRandomScript,
]


def titles() -> dict[str, str]:
    return {game.name: game.title for game in GAMES}


def script_for(name: str) -> type[Script]:
    for game in GAMES:
        if game.name == name:
            return game
    raise Problem(f"This keeper has no game called {name[:40]!r}. Upgrade to play it.")
