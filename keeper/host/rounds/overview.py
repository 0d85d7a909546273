"""What the pages show of a game as a whole. It is drawn from the facts, so a changed score changes it all."""

from keeper.games.game import Round
from keeper.host.controls import Overview
from keeper.host.rounds import standings
from keeper.host.rounds.party import Party
from keeper.host.rounds.script import Script
from keeper.host.views import View
from keeper.language.intents.intent import EARLIER, Intent


class GameOverview:
    def __init__(self, script: Script) -> None:
        self._script, self._game = script, script.game
        self._drawn: tuple[object, View] | None = None  # marking takes too long to do for every button
        self._on_show: object = None

    def overview(self) -> Overview:
        script, game = self._script, self._game
        heading = "Game over" if game.ended else script.heading(game.rounds[-1]) if game.rounds else ""
        if game.has_a_finish_line and not game.ended:
            heading += ", first to five"
        rules, is_last = tuple(filter(None, script.rules(script.setup))), game.next_round > game.last_round
        return Overview(
            script.title, heading, standings.board(game).standings, rules, self._last_marks(), is_last
        )

    def applies(self, command: Intent) -> bool:
        game = self._game
        match command.name, command.kind:
            case "end-game", "in-full":
                return game.cut_to is not None and not game.ended
            case "end-game", kind:
                return not game.ended and (kind == "now" or game.next_round <= game.last_round)
            case "join", "back":
                return any(map(Party(self._script).is_away, range(len(game.setup.seats))))
        return command.kind != EARLIER or bool(game.scored_rounds)

    def redraw(self) -> None:
        """After a command, if the latest round's marks are still up and it has changed them."""
        latest = self._game.rounds[-1] if self._game.rounds else None
        if not (latest and latest.points and not latest.void) or self._on_show == _facts(latest):
            return
        self._on_show = _facts(latest)
        self._script.hand_out_marks(latest)
        if not latest.closed:
            self._script.talk.table.show(self._script.marks(latest))

    def _last_marks(self) -> View | None:
        rounds = self._game.rounds
        last = next((each for each in reversed(rounds) if each.points and not each.void), None)
        if last is None or (last.card and last.card == rounds[-1].card and not rounds[-1].revealed):
            return None
        if not self._drawn or self._drawn[0] != _facts(last):
            self._drawn = _facts(last), self._script.marks(last)
        return self._drawn[1]


def _facts(round_: Round) -> object:
    return round_.index, dict(round_.points), dict(round_.sheets), len(round_.rulings), round_.setup
