"""Past games, as their journals tell them."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from keeper.games.game import Game
from keeper.problem import Problem
from keeper.storage.journal import SavedGame, journal_paths, read_journal


def past_games(unreadable: Callable[[Problem], None] = lambda problem: None) -> list[SavedGame]:
    """Oldest first. One bad journal does not hide the others."""
    games = []
    for path in journal_paths():
        try:
            saved = path.stat()
            games.append(_read_once(path, saved.st_size, saved.st_mtime_ns))
        except Problem as problem:
            unreadable(problem)
    return games


@lru_cache(maxsize=4096)
def _read_once(path: Path, size: int, changed: int) -> SavedGame:
    return read_journal(path)


def who_came(game: Game) -> list[str]:
    """Of everyone who came. A team stands for its members, if they are known."""
    seats = (game.setup.seats[seat] for seat in game.attendees)
    return [name for seat in seats for name in seat.members or [seat.name]]


def game_to_resume(wanted: str | None = None) -> SavedGame:
    paths = [
        path for path in journal_paths() if wanted is None or path.stem.lstrip("0") == wanted.lstrip("0")
    ]
    if not paths:
        which = "no saved game" if wanted is None else f"no game {wanted!r} in `keeper history`"
        raise Problem(f"There is {which}. Run `keeper` to start one.")
    saved = read_journal(paths[-1])
    if saved.game.ended:
        raise Problem(
            f"Game {saved.id} was played to its end. See `keeper history`, or run `keeper` for another."
        )
    return saved


def sittings(games: Iterable[SavedGame]) -> list[list[SavedGame]]:
    """The games of each evening. Those saved in format 1 are grouped by day."""
    grouped: dict[object, list[SavedGame]] = {}
    for saved in games:
        grouped.setdefault(saved.sitting or saved.started.astimezone().date(), []).append(saved)
    return list(grouped.values())


def games_like(game: Game, games: Iterable[SavedGame]) -> list[SavedGame]:
    """Those in which the same people played the same game."""
    return [saved for saved in games if _who_played_what(saved.game) == _who_played_what(game)]


def personal_best(game: Game, others: list[SavedGame]) -> int | None:
    """The best total in earlier solo games that were played at the same level, on the same terms."""
    alike = [saved.game for saved in games_like(game, others) if _terms(saved.game) == _terms(game)]
    return max((sum(each.totals().values()) for each in alike), default=None)


def _who_played_what(game: Game) -> tuple[object, ...]:
    names = sorted(game.setup.seats[seat].name.casefold() for seat in game.attendees)
    return game.setup.game, names, game.is_a_contest


def _terms(game: Game) -> tuple[object, ...]:
    setup = game.setup
    return game.knobs(), game.last_round, setup.deck, setup.access.answer_seconds, game.labels(), game.ended
