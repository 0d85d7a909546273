"""One file a game: a header line, then one JSON line for each fact of play."""

import json
import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, get_args

import msgspec

from keeper import places
from keeper.games.facts import (
    Agreed,
    Dealt,
    Fact,
)
from keeper.games.game import Game
from keeper.games.setup import MOST_ROUNDS, Setup
from keeper.problem import Problem
from keeper.storage.files import cannot_write

FORMAT = 3
_FACTS: dict[str, Any] = {kind.__name__: kind for kind in get_args(Fact)}
_UNREADABLE = (ValueError, KeyError, TypeError, RecursionError, msgspec.MsgspecError)


@dataclass
class SavedGame:
    path: Path
    started: datetime
    game: Game
    damaged_lines: tuple[int, ...] = ()
    sitting: str = ""  # the id of the evening's first game; format 1 has none

    @property
    def id(self) -> str:
        return self.path.stem


class Journal:
    """Appends facts. Those that the disk refuses are held, and go out with the next one."""

    def __init__(self, path: Path, sound_bytes: int, unwritten: bytes = b"") -> None:
        self.path = path
        self._sound_bytes, self._unwritten = sound_bytes, unwritten
        self._may_be_older = sound_bytes > 0

    @classmethod
    def begin(cls, setup: Setup, sitting: str = "") -> "Journal":
        """Without a `sitting`, this game opens one."""
        own_id, now = f"{next_game_number():05}", datetime.now(UTC)
        header = {"format": FORMAT, "started": now.isoformat(), "sitting": sitting or own_id, "setup": setup}
        return cls(_folder() / f"{own_id}.jsonl", 0, _line(header))

    @classmethod
    def reopen(cls, path: Path) -> "Journal":
        content = path.read_bytes()
        # A torn last write is closed off rather than cut, in case it lacks only its line ending.
        return cls(path, len(content), b"" if content.endswith(b"\n") else b"\n")

    def append(self, fact: Fact, round_index: int) -> None:
        self._unwritten += _line(
            {"fact": type(fact).__name__, "round": round_index, **msgspec.to_builtins(fact)}
        )
        self.flush()

    def flush(self) -> None:
        if not self._unwritten:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if self._may_be_older:
                _mark_as_this_format(self.path)
                self._may_be_older = False
            with self.path.open("ab") as file:
                file.truncate(self._sound_bytes)
                file.write(self._unwritten)
                file.flush()
                os.fsync(file.fileno())
            if not self._sound_bytes:
                _sync_folder(self.path.parent)
        except OSError as error:
            raise cannot_write(self.path, error) from error
        self._sound_bytes += len(self._unwritten)
        self._unwritten = b""


def next_game_number() -> int:
    """Games are numbered, so that their order survives a clock that is put back."""
    return max((int(path.stem) for path in journal_paths() if path.stem.isdecimal()), default=0) + 1


def journal_paths() -> list[Path]:
    """Oldest first. An empty file is a game that died before its first write."""
    try:
        return sorted(path for path in _folder().glob("*.jsonl") if path.is_file() and path.stat().st_size)
    except OSError as error:
        raise Problem(f"Cannot list {_folder()}: {error.strerror}. Check that you may read it.") from error


def read_journal(path: Path) -> SavedGame:
    """A line that cannot be read costs that one fact and no other."""
    try:
        header, *lines = path.read_bytes().removeprefix(b"\xef\xbb\xbf").split(b"\n")
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. Check that you may read it.") from error
    saved = _opening(path, header)
    for number, line in enumerate(lines, 2):
        try:
            if line.strip():
                saved.game.apply(*_fact(line, saved.game.setup))
        except _UNREADABLE:
            # Every whole line ends in a brace. One that stops short was torn, so it was never announced.
            if line.rstrip().endswith(b"}") or not line.startswith(b"{"):
                saved.damaged_lines += (number,)
    return saved


def _opening(path: Path, header: bytes) -> SavedGame:
    try:
        fields = json.loads(header)
        if fields["format"] > FORMAT:
            raise Problem(
                f"{path} was saved by a newer keeper (format {fields['format']}). Upgrade to open it."
            )
        started = datetime.fromisoformat(fields["started"]).astimezone(UTC)
        game = Game(msgspec.convert(fields["setup"], Setup))
        return SavedGame(path, started, game, sitting=msgspec.convert(fields.get("sitting", ""), str))
    except (*_UNREADABLE, OverflowError) as error:
        raise Problem(
            f"The first line of {path} is damaged, so that game cannot be opened. "
            "Restore the file from a backup, or move it away."
        ) from error


def _fact(line: bytes, setup: Setup) -> tuple[Fact, int]:
    fields = json.loads(line)
    fact: Fact = msgspec.convert(fields, _FACTS[fields["fact"]])
    seats = [getattr(each, "seat", 0) for each in (fact, *(getattr(fact, "scores", None) or ()))]
    if isinstance(fact, Dealt):
        seats += [*fact.turn.seats, fact.turn.reader or 0]
    if isinstance(fact, Agreed) and (fact.setup.game, len(fact.setup.seats)) != (
        setup.game,
        len(setup.seats),
    ):
        raise ValueError("the game never changes, and only a Joined adds a seat")
    if not 0 <= getattr(fact, "number", 0) <= MOST_ROUNDS + 1:
        raise ValueError("no such round")
    if not all(0 <= seat < len(setup.seats) for seat in seats):
        raise ValueError("no such seat")
    return fact, msgspec.convert(fields["round"], int)


def _line(fields: dict[str, Any]) -> bytes:
    return json.dumps(msgspec.to_builtins(fields), separators=(",", ":")).encode() + b"\n"


def _mark_as_this_format(path: Path) -> None:
    """Later formats only add, so a resumed game needs only that digit changed."""
    with path.open("r+b") as file:
        if version := re.search(rb'"format"\s*:\s*(\d)\b', file.readline()):
            file.seek(version.start(1))
            file.write(str(FORMAT).encode())


def _folder() -> Path:
    return places.home() / "games"


def _sync_folder(folder: Path) -> None:
    """A new file survives a flat battery only once its folder is on disk too. Windows has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
