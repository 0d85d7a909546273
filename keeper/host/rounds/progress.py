"""How today compares with earlier days, for someone alone or a group that plays together."""

from collections.abc import Sequence
from datetime import date, timedelta

from keeper.games.game import Game
from keeper.games.levels import level_of
from keeper.host.rounds.session import Session
from keeper.prose import listed
from keeper.storage.history import games_like, past_games

PERIODS = {"yesterday": (1, "Yesterday"), "week": (7, "In the week before"), "last time": (0, "")}


def compared(session: Session, period: str) -> list[str]:
    game, today = session.game, date.today()
    if game.is_a_contest:
        return ["I compare days only for those who play alone or together. For wins, say keeper, the tally."]
    by_day: dict[date, list[Game]] = {}
    for saved in games_like(game, past_games()):
        if saved.path != session.journal.path and saved.game.scored_rounds and not saved.game.setup.unscored:
            by_day.setdefault(saved.started.astimezone().date(), []).append(saved.game)
    now = [*by_day.get(today, ()), *[game] * bool(game.scored_rounds)]
    lines = [f"Today, {_summary(now)}." if now else "There is no score today yet."]
    days, name = PERIODS[period]
    earlier = sorted(day for day in by_day if day < today)
    if not earlier:
        return [*lines, "I have no earlier day of this game to compare it with."]
    chosen = [day for day in earlier if day >= today - timedelta(days)]
    name = name if chosen else f"When you last played, on {earlier[-1]:%B} {earlier[-1].day}"
    before = [each for day in chosen or earlier[-1:] for each in by_day[day]]
    return [*lines, f"{name}, {_summary(before)}.", _verdict(now, before) if now else ""]


def _summary(games: Sequence[Game]) -> str:
    levels = [str(level) for level in _levels(games)]
    at = f", at level{'s' * bool(levels[1:])} {listed(levels)}" * bool(levels)
    return f"you scored {_percent(games)} percent{at}"


def _verdict(now: Sequence[Game], before: Sequence[Game]) -> str:
    """Shares of different maxima say nothing by themselves."""
    if _levels(now) != _levels(before):
        rose = max(_levels(now), default=0) > max(_levels(before), default=99)
        return "You have moved up since then." * rose
    gain = _percent(now) - _percent(before)
    return "That is much the same." if abs(gain) < 5 else f"So today is {'higher' if gain > 0 else 'lower'}."


def _percent(games: Sequence[Game]) -> int:
    most = sum(game.maximum(seat) for game in games for seat in game.setup.scorers)
    return round(100 * sum(sum(game.totals().values()) for game in games) / max(most, 1))


def _levels(games: Sequence[Game]) -> list[int]:
    levels = {level_of(game.setup.game, knobs) for game in games for knobs in game.knobs()}
    return sorted(filter(None, levels))
