"""`keeper history --report`: choosing the sittings, and marking their sheets again for the page."""

import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from keeper.games.game import Round
from keeper.games.recall import Scene
from keeper.host.games import titles
from keeper.host.kit import Kits
from keeper.language.judge import Judge
from keeper.problem import Problem
from keeper.prose import counted, printable
from keeper.storage.files import write_whole
from keeper.storage.history import sittings
from keeper.storage.journal import SavedGame
from keeper.storage.printing.report import Report
from keeper.storage.settings import Settings


def write_report(games: Sequence[SavedGame], file: str, last: int | None) -> None:
    """Of the `last` sittings, or all. An empty `file` is named after the day, and "-" is stdout."""
    played = sittings(saved for saved in games if saved.game.scored_rounds)[-(last or 0) :]
    if not played:
        raise Problem("There is no scored game to report on. Play one, or choose other days.")
    kept = Settings().rulings

    def remembered(saved: SavedGame, round_: Round) -> dict[int, set[int]]:
        assert isinstance(round_.card, Scene)
        judge, scene = _judge((round_.setup or saved.game.setup).deck), round_.card
        marked = {
            seat: judge.mark_sheet(scene, sheet, [*kept, *round_.rulings])
            for seat, sheet in round_.sheets.items()
        }
        return {
            seat: {mark.line for mark in marks if mark.line is not None} for seat, marks in marked.items()
        }

    page = Report(played, titles(), remembered).html()
    if file == "-":
        sys.stdout.write(page)
        return
    path = Path(file or f"keeper-report-{played[-1][0].started.astimezone():%Y-%m-%d}.html")
    if path.suffix.lower() not in (".html", ".htm"):
        raise Problem("The report is a web page, so end its name in .html. A browser can make a PDF.")
    write_whole(path, page.encode())
    print(f"Wrote {printable(str(path))}, for {counted(len(played), 'sitting')}. Print it from a browser.")


@cache
def _judge(deck: str) -> Judge:
    """A deck that has since gone is no loss, since the journal holds each card."""
    return Kits(deck).in_use.judge
