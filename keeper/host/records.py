"""What the history says of these people: their best, their run of days, and how earlier days went."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import count
from pathlib import Path

from keeper.games.game import Game
from keeper.games.levels import level_of
from keeper.host.games import titles
from keeper.host.rounds.standings import in_a_line
from keeper.prose import counted, listed
from keeper.storage.history import games_like, past_games, sittings, who_came
from keeper.storage.journal import SavedGame

_PERIODS = {"yesterday": (1, "Yesterday"), "week": (7, "In the week before")}
KINDS = ("best", "streak", "last time", *_PERIODS)
_MUCH_THE_SAME = 5  # percent


def told(kind: str, names: Sequence[str], game: Game | None, path: Path | None) -> list[str]:
    """`game` is the one in hand, and `path` its journal. With no names, it is about whoever played last."""
    scored = [saved for saved in past_games() if saved.game.scored_rounds]
    names = names or (who_came(scored[-1].game) if scored else ())
    theirs = [saved for saved in scored if _came(saved.game, names) and not saved.game.setup.unscored]
    if not theirs:
        return ["I have no scores for you yet."]
    if kind == "streak":
        return [_streak([saved for saved in scored if _came(saved.game, names)])]
    if kind == "best":
        return [_best(theirs, names, (game or theirs[-1].game).setup.game)]
    if kind == "last time" or game is None or game.is_a_contest:
        return _last_time(theirs, path, kind == "yesterday")
    return _compared(games_like(game, theirs), *_PERIODS[kind])


def _came(game: Game, names: Sequence[str]) -> set[str]:
    seats = [game.setup.seats[seat].name for seat in game.attendees]
    return {name.casefold() for name in names} & {name.casefold() for name in (*seats, *who_came(game))}


def _day(saved: SavedGame) -> date:
    return saved.started.astimezone().date()


def _when(day: date) -> str:
    return {0: "today", 1: "yesterday"}.get((date.today() - day).days, f"on {day:%B} {day.day}")


def _streak(games: Sequence[SavedGame]) -> str:
    days = set(map(_day, games))
    last = max(days)
    run = next(back for back in count() if last - timedelta(back) not in days)
    if last < date.today() - timedelta(1):
        return f"You last played {_when(last)}, so today starts a new run."
    return f"{counted(run, 'day')} in a row, {'counting' if last == date.today() else 'up to'} {_when(last)}."


def _best(games: Sequence[SavedGame], names: Sequence[str], name_of_game: str) -> str:
    """By points a round. A group's score is nobody's own."""
    wanted = {name.casefold() for name in names}
    scores = [
        (saved, seat)
        for saved in games
        for seat in saved.game.setup.scorers
        if saved.game.ended and saved.game.rounds_of(seat) and saved.game.setup.game == name_of_game
        if _is_theirs(saved.game, seat, wanted)
    ]
    if not scores:
        return f"You have no finished game of {titles()[name_of_game]} yet."

    def earned(score: tuple[SavedGame, int]) -> int:
        return score[0].game.totals()[score[1]] - score[0].game.setup.seats[score[1]].head_start

    saved, seat = best = max(
        scores, key=lambda score: (earned(score) / score[0].game.rounds_of(score[1]), earned(score))
    )
    game = saved.game
    whose = (
        "Your best" if len(names) == 1 or game.setup.coop else f"The best is {game.setup.seats[seat].name}'s:"
    )
    score = f"{earned(best)} out of {game.maximum(seat)}{_at_levels([game])}, {_when(_day(saved))}"
    return f"{whose} at {titles()[name_of_game]} is {score}." if whose == "Your best" else f"{whose} {score}."


def _is_theirs(game: Game, seat: int, names: set[str]) -> bool:
    if game.setup.coop and not game.is_solo:
        return len(names) > 1
    return game.setup.seats[game.attendees[0] if game.is_solo else seat].name.casefold() in names


def _last_time(games: Sequence[SavedGame], path: Path | None, only_yesterday: bool) -> list[str]:
    """The sitting before this one, or else this one's game before."""
    earlier = [each for each in sittings(games) if path not in [saved.path for saved in each]]
    yesterday = [saved for saved in games if _when(_day(saved)) == "yesterday"] if only_yesterday else []
    last = yesterday or (earlier[-1] if earlier else [saved for saved in games if saved.path != path][-1:])
    if not last:
        return ["This is your first game with me."]
    results = (
        f"{titles().get(saved.game.setup.game, 'A game')}: {in_a_line(saved.game)}" for saved in last[-3:]
    )
    return [f"Last time was {_when(_day(last[-1]))}.", *results]


def _compared(games: Sequence[SavedGame], days: int, period: str) -> list[str]:
    today = date.today()
    now = [saved.game for saved in games if _day(saved) == today]
    earlier = [saved for saved in games if _day(saved) < today]
    lines = [f"Today, {_summary(now)}." if now else "There is no score today yet."]
    if not earlier:
        return [*lines, "I have no earlier day of this game to compare it with."]
    before = [saved.game for saved in earlier if _day(saved) >= today - timedelta(days)]
    if not before:
        period = f"When you last played, {_when(_day(earlier[-1]))}"
        before = [saved.game for saved in earlier if _day(saved) == _day(earlier[-1])]
    return [*lines, f"{period}, {_summary(before)}.", _verdict(now, before) if now else ""]


def _summary(games: Sequence[Game]) -> str:
    return f"you scored {_percent(games)} percent{_at_levels(games)}"


def _at_levels(games: Sequence[Game]) -> str:
    levels = [str(level) for level in _levels(games)]
    return f", at level{'s' if levels[1:] else ''} {listed(levels)}" if levels else ""


def _verdict(now: Sequence[Game], before: Sequence[Game]) -> str:
    """Shares of different maxima say nothing by themselves."""
    if _levels(now) != _levels(before):
        rose = max(_levels(now), default=0) > max(_levels(before), default=99)
        return "You have moved up since then." if rose else ""
    gain = _percent(now) - _percent(before)
    if abs(gain) < _MUCH_THE_SAME:
        return "That is much the same."
    return f"So today is {'higher' if gain > 0 else 'lower'}."


def _percent(games: Sequence[Game]) -> int:
    most = sum(game.maximum(seat) for game in games for seat in game.setup.scorers)
    return round(100 * sum(sum(game.totals().values()) for game in games) / max(most, 1))


def _levels(games: Sequence[Game]) -> list[int]:
    levels = {level_of(game.setup.game, knobs) for game in games for knobs in game.knobs()}
    return sorted(filter(None, levels))
