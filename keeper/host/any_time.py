"""What can be asked from launch to goodbye, whether or not a game is being played."""

from collections.abc import Callable, Sequence

from keeper.games.game import Game
from keeper.games.setup import Seat, Setup
from keeper.host import records
from keeper.host.conversation.commands import pause, quit_if_sure, quit_now
from keeper.host.conversation.replies import SEAT_REQUEST
from keeper.host.conversation.routines import Handler
from keeper.host.conversation.talk import Talk
from keeper.host.games import GAMES, script_for
from keeper.host.keepsake import write_keepsake
from keeper.host.rounds import standings
from keeper.host.rounds.script import Script
from keeper.host.setting_up import SettingUp
from keeper.host.setup.choices import is_unnamed, numbered
from keeper.host.setup.door import settle_requests
from keeper.host.setup_questions import in_brief
from keeper.language.intents.intent import Intent, RuleQuestion
from keeper.prose import listed

_A_USUAL_TABLE = tuple(map(Seat, numbered(4)))


class AnyTime:
    def __init__(
        self,
        talk: Talk,
        ended: Sequence[Game],
        script: Callable[[], Script | None],
        setting_up: Callable[[], SettingUp],
    ) -> None:
        """`ended` are this evening's games, and grow as it goes."""
        self._talk, self._ended, self._script, self._setting_up = talk, ended, script, setting_up

    def commands(self) -> dict[str, Handler]:
        talk = self._talk
        return {
            **dict.fromkeys(("quit", "end-game"), lambda _: quit_if_sure(talk, "Shall I stop?")),
            "save-and-quit": quit_now,
            "pause": lambda _: pause(talk),
            "rule-question": self._about_a_rule,
            "rules": lambda _: talk.say(in_brief()),
            "score": self._scores,
            "report": lambda _: write_keepsake(talk),
            "who-is-here": self._who_is_here,
            "turn": lambda _: talk.obey(Intent("where")),
            SEAT_REQUEST: lambda _: settle_requests(talk),
        }

    def _about_a_rule(self, question: RuleQuestion) -> None:
        """Before a game is chosen, by the first that has such a rule."""
        script, setting_up = self._script(), self._setting_up()
        setup = script.setup if script else setting_up.draft()
        if setup is None and setting_up.choices.game:
            setup = Setup(setting_up.choices.game, _A_USUAL_TABLE, len(_A_USUAL_TABLE))
        if setup:
            answer = script.about_a_rule(question) if script else ""
            answer = answer or script_for(setup.game).rule_book(setup).answer(question.topics)
            self._talk.explain(answer or "I have no rule about that in this game.")
            return
        kinds = sorted(GAMES, key=lambda kind: kind.name != question.kind)
        books = (
            (kind, kind.rule_book(Setup(kind.name, _A_USUAL_TABLE, len(_A_USUAL_TABLE)))) for kind in kinds
        )
        answers = (
            f"In {kind.title}: {answer}"
            for kind, book in books
            if (answer := book.answer(question.topics[:1]))
        )
        self._talk.explain(next(answers, in_brief()))

    def _scores(self, request: Intent) -> None:
        script, talk = self._script(), self._talk
        game = script.game if script else None
        if request.kind in records.KINDS:
            seats = [seat for seat in request.players if 0 <= seat < len(talk.players)]
            names = [talk.players[seat] for seat in seats] or talk.players
            talk.say(
                *records.told(request.kind, names, game, script.session.journal.path if script else None)
            )
            return
        games = [*(each for each in self._ended if each is not game), *filter(None, [game])]
        wants_wins = request.kind == "evening" or game is None
        talk.say(
            standings.tally(games, always=True) if wants_wins else "",
            standings.totals_so_far(game) if game else "",
        )

    def _who_is_here(self, _: Intent) -> None:
        names = self._talk.players
        known = [f"{name} is player {seat}" for seat, name in enumerate(names, 1) if not is_unnamed(name)]
        self._talk.say(f"{listed(known)}." if known else "Tell me your names: keeper, player one is Sam.")
