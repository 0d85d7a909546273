"""How the pages were served when each game was played, so that resuming it brings them back."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from keeper import places
from keeper.problem import Problem
from keeper.storage.files import write_whole
from keeper.storage.journal import next_game_number

FORMAT = 1
_MOST_KEPT = 100


@dataclass(frozen=True)
class Launch:
    screen: bool = False
    phones: bool = False
    address: str | None = None
    code: str = ""
    ports: tuple[int, ...] = ()


@dataclass
class _Stored:
    format: int = FORMAT
    launches: dict[int, Launch] = field(default_factory=dict)  # by the number of the first game played


def launch_of(game_id: str) -> Launch:
    launches = _load().launches
    earlier = [first for first in launches if game_id.isdecimal() and first <= int(game_id)]
    return launches[max(earlier)] if earlier else Launch()


def keep_launch(launch: Launch, resumed_id: str = "") -> None:
    stored = _load()
    if stored.format > FORMAT or not (stored.launches or launch != Launch()):
        return
    with suppress(Problem):  # the journal fails too, and the host says so
        games = [int(resumed_id)] if resumed_id.isdecimal() else []
        launches = stored.launches | dict.fromkeys([*games, next_game_number()], launch)
        kept = _Stored(launches=dict(sorted(launches.items())[-_MOST_KEPT:]))
        write_whole(_path(), msgspec.json.encode(kept), private=True)


def _load() -> _Stored:
    """Without the file, a game resumes with the pages that are asked for."""
    try:
        return msgspec.json.decode(_path().read_bytes(), type=_Stored)
    except (OSError, msgspec.MsgspecError):
        return _Stored()


def _path() -> Path:
    return places.home() / "pages.json"
