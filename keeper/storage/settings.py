"""What keeper remembers between games: used cards, kept rulings and saved set-ups."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

import msgspec

from keeper import places
from keeper.games.recall import Ruling
from keeper.games.setup import Setup
from keeper.problem import Problem
from keeper.storage.files import cannot_write, write_whole

FORMAT = 1
LAST_TIME = "same as last time"


@dataclass
class _Settings:
    format: int = FORMAT
    used_cards: list[str] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    setups: dict[str, Setup] = field(default_factory=dict)


def used_cards() -> set[str]:
    return set(_load().used_cards)


def mark_used(code: str) -> None:
    with _changing() as settings:
        settings.used_cards = sorted({*settings.used_cards, code})


def reshuffle(codes: Iterable[str]) -> None:
    with _changing() as settings:
        settings.used_cards = sorted(set(settings.used_cards) - set(codes))


def kept_rulings() -> list[Ruling]:
    return _load().rulings


def keep_ruling(ruling: Ruling) -> None:
    with _changing() as settings:
        settings.rulings.append(ruling)


def saved_setups() -> dict[str, Setup]:
    return _load().setups


def save_setup(name: str, setup: Setup) -> None:
    """What belongs to one evening (its cards, its luck, its quarrels) is left out."""
    with _changing() as settings:
        settings.setups[name.casefold()] = replace(setup, cards=(), seed=0, first=0, unscored=False)


@contextmanager
def _changing() -> Iterator[_Settings]:
    settings = _load()
    yield settings
    write_whole(_path(), json.dumps(msgspec.to_builtins(settings), indent=1).encode())


def _load() -> _Settings:
    path = _path()
    try:
        fields = json.loads(path.read_bytes())
        if fields["format"] > FORMAT:
            raise Problem(
                f"{path} was saved by a newer keeper (format {fields['format']}). Upgrade to use it."
            )
        return msgspec.convert(fields, _Settings)
    except (FileNotFoundError, NotADirectoryError):
        return _Settings()
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. Check that you may read it.") from error
    except (ValueError, KeyError, TypeError, RecursionError, msgspec.MsgspecError) as error:
        _set_aside(path, error)
        return _Settings()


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
