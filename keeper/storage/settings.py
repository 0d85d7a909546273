"""What keeper remembers between games: used cards, kept rulings and saved set-ups."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import Path

import msgspec

from keeper import places
from keeper.games.recall import Ruling
from keeper.games.setup import Setup
from keeper.problem import Problem
from keeper.storage.files import cannot_write, write_whole

FORMAT = 2
LAST_TIME = "same as last time"


@dataclass
class _Stored:
    format: int = FORMAT
    used_cards: list[str] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    setups: dict[str, Setup] = field(default_factory=dict)


class Settings:
    """The file is read when first needed, and again for each change, so that no edit of it is lost."""

    @cached_property
    def _stored(self) -> _Stored:
        return _load()

    @property
    def used_cards(self) -> set[str]:
        return set(self._stored.used_cards)

    @property
    def rulings(self) -> list[Ruling]:
        return self._stored.rulings

    @property
    def setups(self) -> dict[str, Setup]:
        return self._stored.setups

    def mark_used(self, code: str) -> None:
        with self._changing() as stored:
            stored.used_cards = sorted({*stored.used_cards, code})

    def reshuffle(self, codes: Iterable[str]) -> None:
        with self._changing() as stored:
            stored.used_cards = sorted(set(stored.used_cards) - set(codes))

    def keep_ruling(self, ruling: Ruling) -> None:
        with self._changing() as stored:
            stored.rulings.append(ruling)

    def save_setup(self, name: str, setup: Setup) -> None:
        """What belongs to one evening (its cards, its luck, its quarrels, who went home) is left out."""
        with self._changing() as stored:
            seats = tuple(seat.back_for(1) for seat in setup.seats)
            stored.setups[name.casefold()] = replace(
                setup, seats=seats, cards=(), seed=0, first=0, unscored=False
            )

    @contextmanager
    def _changing(self) -> Iterator[_Stored]:
        stored = replace(_load(), format=FORMAT)
        yield stored
        write_whole(_path(), json.dumps(msgspec.to_builtins(stored), indent=1).encode())
        self._stored = stored


def _load() -> _Stored:
    path = _path()
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > FORMAT:
            raise Problem(
                f"{path} was saved by a newer keeper (format {fields['format']}). Upgrade to use it."
            )
        return msgspec.convert(fields, _Stored)
    except (FileNotFoundError, NotADirectoryError):
        return _Stored()
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. Check that you may read it.") from error
    except (ValueError, KeyError, TypeError, RecursionError, msgspec.MsgspecError) as error:
        _set_aside(path, error)
        return _Stored()


def _set_aside(path: Path, cause: Exception) -> None:
    aside = next(p for number in count(1) if not (p := path.with_suffix(f".damaged{number}.json")).exists())
    try:
        path.rename(aside)
    except OSError as error:
        raise cannot_write(aside, error) from error
    print(
        f"keeper: {path} is damaged ({cause}), so used cards, kept rulings and set-ups start afresh. "
        f"It is kept as {aside.name}: mend it and rename it to have them back.",
        file=sys.stderr,
    )


def _path() -> Path:
    return places.home() / "settings.json"
