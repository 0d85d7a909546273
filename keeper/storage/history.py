"""Past games, as their journals tell them."""

from collections.abc import Callable
from dataclasses import replace

from keeper.games.game import Game
from keeper.games.setup import Access
from keeper.problem import Problem
from keeper.storage.journal import SavedGame, journal_paths, read_journal


def past_games(unreadable: Callable[[Problem], None] = lambda problem: None) -> list[SavedGame]:
    """Oldest first. One bad journal does not hide the others."""
    games = []
    for path in journal_paths():
        try:
            games.append(read_journal(path))
        except Problem as problem:
            unreadable(problem)
    return games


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


def personal_best(game: Game, others: list[SavedGame]) -> int | None:
    """The best total in earlier solo games that were played on the same terms."""
    return max(
        (sum(saved.game.totals().values()) for saved in others if _terms(saved.game) == _terms(game)),
        default=None,
    )


def _terms(game: Game) -> tuple[object, ...]:
    setup = game.setup
    access = replace(setup.access, rate=Access.rate, volume=Access.volume)
    names = [seat.name.casefold() for seat in setup.seats]
    return setup.game, names, setup.rounds, setup.deck, access, game.labels(), game.ended
