"""`keeper history`: past games, as text, JSON Lines, CSV or a printable page."""

import argparse
import csv
import json
import sys
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from keeper.cli.arguments import between
from keeper.games.game import Game
from keeper.games.setup import TEAM
from keeper.host.games import titles
from keeper.host.keepsake import report_on
from keeper.problem import Problem
from keeper.prose import counted, printable
from keeper.storage.files import write_whole
from keeper.storage.history import past_games, sittings
from keeper.storage.journal import SavedGame

_COLUMNS = (
    "id",
    "started",
    "game",
    "mode",
    "finished",
    "labels",
    "player",
    "round",
    "card",
    "points",
    "total",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="one JSON line a game")
    form.add_argument("--csv", action="store_true", help="one row for each player's round, for a spreadsheet")
    form.add_argument(
        "--report",
        nargs="?",
        const="",
        metavar="FILE",
        help="write a printable page about the last sitting, or those chosen",
    )
    parser.add_argument(
        "--since",
        type=_day,
        default=date.min,
        metavar="DAY",
        help="only games from this day, such as 2026-03-01",
    )
    parser.add_argument(
        "--until", type=_day, default=date.max, metavar="DAY", help="only games up to this day"
    )
    parser.add_argument("--sittings", type=between(1, 10_000), metavar="N", help="only the last N evenings")


def run(options: argparse.Namespace) -> int:
    games = past_games(unreadable=lambda problem: _warn(str(problem)))
    for saved in games:
        if saved.damaged_lines:
            lines = ", ".join(map(str, saved.damaged_lines[:10]))
            _warn(f"{saved.path} is damaged at line {lines}. The rest is shown; mend it or restore a backup.")
    games = [saved for saved in games if options.since <= saved.started.astimezone().date() <= options.until]
    if options.report is not None:
        has_days = (options.since, options.until) != (date.min, date.max)
        _write_report(games, options.report, options.sittings or (None if has_days else 1))
        return 0
    if options.sittings:
        games = [saved for sitting in sittings(games)[-options.sittings :] for saved in sitting]
    if options.csv:
        _write_csv(games)
    elif options.json:
        sys.stdout.writelines(f"{json.dumps(_fields(saved))}\n" for saved in games)
    else:
        sys.stdout.writelines(f"{printable(_sentence(saved))}\n" for saved in games)
        if not games:
            print("No games yet. Run `keeper` to play one.", file=sys.stderr)
    return 0


def _write_report(games: list[SavedGame], file: str, last: int | None) -> None:
    """An empty `file` is named after the day, and "-" is stdout."""
    report = report_on(games, last)
    if file == "-":
        sys.stdout.write(report.html())
        return
    path = Path(file or report.file_name)
    if path.suffix.lower() not in (".html", ".htm"):
        raise Problem("The report is a web page, so end its name in .html. A browser can make a PDF.")
    write_whole(path, report.html().encode())
    covered = counted(len(report.sittings), "sitting")
    print(f"Wrote {printable(str(path))}, for {covered}. Print it from a browser.")


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("give a day as year-month-day, such as 2026-03-01") from None


def _fields(saved: SavedGame) -> dict[str, object]:
    game = saved.game
    return {
        "id": saved.id,
        "started": saved.started.isoformat(timespec="seconds"),
        "game": game.setup.game,
        "mode": _mode(game),
        "finished": game.ended,
        "labels": game.labels(),
        "totals": _by_player(game, game.totals()),
        "winners": _winners(game),
        "rounds": [
            {
                "round": r.turn.number,
                "card": r.card.code if r.card else None,
                "points": _by_player(game, r.points, r.turn.number),
            }
            for r in game.scored_rounds
        ],
    }


def _sentence(saved: SavedGame) -> str:
    game, setup = saved.game, saved.game.setup
    if setup.coop:
        scores = f"{', '.join(_by_player(game, game.totals()))} together: {game.totals()[TEAM]}"
    else:
        scores = ", ".join(f"{name} {total}" for name, total in _by_player(game, game.totals()).items())
    notes = [*game.labels(), *([] if game.ended else ["unfinished"])]
    started = f"{saved.started.astimezone():%Y-%m-%d %H:%M}"
    return f"{saved.id}  {started}  {titles().get(setup.game, setup.game)}: {scores}" + (
        f" ({'; '.join(notes)})" if notes else ""
    )


def _write_csv(games: Iterable[SavedGame]) -> None:
    if sys.platform == "win32" and not sys.stdout.isatty():
        sys.stdout.write("\ufeff")  # without it, Excel reads UTF-8 in the computer's code page
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_COLUMNS)
    for saved in games:
        game, totals = saved.game, _by_player(saved.game, saved.game.totals())
        started = saved.started.isoformat(timespec="seconds")
        about = (
            saved.id,
            started,
            _as_text(game.setup.game),
            _mode(game),
            "yes" if game.ended else "no",
            "; ".join(game.labels()),
        )
        for round_ in game.scored_rounds:
            card = _as_text(round_.card.code if round_.card else "")
            for name, points in _by_player(game, round_.points, round_.turn.number).items():
                writer.writerow((*about, _as_text(name), round_.turn.number, card, points, totals[name]))


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name such as "=1+1" as a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _by_player(game: Game, points: dict[int, int], number: int = 0) -> dict[str, int]:
    """In co-op, every player has the table's score, for each round `number` that they were in."""
    seats = [
        seat
        for seat in game.attendees
        if not (number and game.setup.coop) or game.setup.seats[seat].is_in(number)
    ]
    scorers = {game.setup.seats[seat].name: TEAM if game.setup.coop else seat for seat in seats}
    return {name: points[scorer] for name, scorer in scorers.items() if scorer in points}


def _winners(game: Game) -> list[str]:
    return [game.setup.seats[seat].name for seat in game.winners()]


def _mode(game: Game) -> str:
    return "solo" if game.is_solo else "co-op" if game.setup.coop else "competitive"


def _warn(message: str) -> None:
    print(f"keeper: {message}", file=sys.stderr)
