"""The page to print about a sitting: made for `keeper history --report`, or when the table asks for it."""

from collections.abc import Sequence
from functools import cache, partial

from keeper import places
from keeper.games.game import Round
from keeper.games.recall import Scene
from keeper.host.conversation.talk import Talk
from keeper.host.games import titles
from keeper.host.kit import Kits
from keeper.host.table import Line
from keeper.language.judge import Judge
from keeper.problem import Problem
from keeper.storage.files import write_whole
from keeper.storage.history import past_games, sittings
from keeper.storage.journal import SavedGame
from keeper.storage.printing.report import Report
from keeper.storage.settings import Settings


def report_on(games: Sequence[SavedGame], last: int | None) -> Report:
    """Of the `last` sittings, or all."""
    played = sittings(saved for saved in games if saved.game.scored_rounds)[-(last or 0) :]
    if not played:
        raise Problem("There is no scored game to report on. Play one, or choose other days.")
    return Report(played, titles(), partial(_marks_as_given, Settings()))


def write_keepsake(talk: Talk) -> None:
    """A card that is still covered has no score, so it is not on the page."""
    games = past_games()
    if not any(saved.game.scored_rounds for saved in games):
        talk.say("There is nothing to print yet. Ask me once we have played a round.")
        return
    report = report_on(games, 1)
    page, path = report.html(), places.home() / "reports" / report.file_name
    try:
        write_whole(path, page.encode())
    except Problem as problem:
        talk.say(str(problem))
        return
    where = "The laptop's page has a link to it." if talk.table.pages else "Open it in a browser to print it."
    if talk.table.pages:
        talk.table.pages.link_to(page)
    talk.speak(Line(f"I've made a page, in keeper's reports folder. {where}", note=str(path)))


def _marks_as_given(settings: Settings, saved: SavedGame, round_: Round) -> dict[int, set[int]]:
    """Before format 3 only the points were kept. Today's marks stand in where they come to the same."""
    assert isinstance(round_.card, Scene)
    earned = {seat: set(lines) for seat, lines in round_.earned.items()}
    for seat in round_.sheets.keys() - earned.keys():
        judge = _judge((round_.setup or saved.game.setup).deck)
        marks = judge.mark_sheet(round_.card, round_.sheets[seat], [*settings.rulings, *round_.rulings])
        earned[seat] = {mark.line for mark in marks if mark.line is not None}
    return {seat: lines for seat, lines in earned.items() if len(lines) == round_.points.get(seat)}


@cache
def _judge(deck: str) -> Judge:
    """A deck that has since gone is no loss, since the journal holds each card."""
    return Kits(deck).in_use.judge
