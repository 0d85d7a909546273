"""From launch to goodbye: the sound check, choosing and setting up a game, and playing again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random

from keeper.games.facts import Agreed
from keeper.games.game import Game
from keeper.games.setup import GENTLE, SOLO_ROUNDS, TITLES, Access, GameName, Setup
from keeper.host import standings
from keeper.host.lobby import welcome_back
from keeper.host.manners import Quit, pause, quit_if_sure, stepped, voice_commands
from keeper.host.memorandom.script import MemoRandomScript
from keeper.host.recall import RecallScript
from keeper.host.reply import Reply
from keeper.host.rounds import hosting, play_out
from keeper.host.script import Script
from keeper.host.session import Kit, Session
from keeper.host.shift import ShiftScript
from keeper.host.table import InputEnded, Table
from keeper.host.talk import Talk, listed
from keeper.host.views import Notice
from keeper.host.wishes import Wishes
from keeper.language.expect import Expect, Kind
from keeper.language.replies import read_choice
from keeper.problem import Problem
from keeper.storage import settings
from keeper.storage.history import game_to_resume
from keeper.storage.journal import Journal, SavedGame

SCRIPTS: dict[GameName, type[Script]] = {
    GameName.RECALL: RecallScript,
    GameName.SHIFT: ShiftScript,
    GameName.MEMORANDOM: MemoRandomScript,
}

_GENTLE, _RESUME = "gentle", "resume"
_OPTIONS = ("options", "change something", "settings")
_SAME_GAME = ("play again", "again")
_OTHER_GAME = ("another game", "a different game", "other game", "something else")


class Evening:
    def __init__(self, table: Table, wishes: Wishes, kit_for: Callable[[str], Kit]) -> None:
        """`kit_for` takes the path of a deck, or "" for the built-in one."""
        self._talk, self._wishes, self._kit_for = Talk(table), wishes, kit_for
        self.session: Session | None = None

    def host(self, resumed: SavedGame | None = None) -> None:
        talk = self._talk
        talk.table.adjust_voice(self._wishes.access.rate, self._wishes.access.volume)
        manners = voice_commands(talk, lambda: self._wishes.access, self._adjust)
        manners |= {"pause": lambda _: pause(talk), "quit": lambda _: quit_if_sure(talk, "Shall I stop?")}
        with talk.moment("We are setting up."), talk.obeying(manners):
            with suppress(Quit):
                script: Script | None = self._resume(resumed) if resumed else self._first_game()
                while script:
                    script = self._play(script)
            unfinished = self.session and not self.session.game.ended
            talk.say("To pick it up again, start me and say resume. Goodbye." if unfinished else "Goodbye.")

    def _adjust(self, access: Access) -> None:
        self._wishes.access = access

    def _first_game(self) -> Script:
        wishes = self._wishes
        if wishes.saved:
            return self._begin_saved(wishes.saved)
        if wishes.game:
            return self._set_up(wishes.game)
        return self._choose_game(self._sound_check() if self._talk.table.has_voice else None)

    def _sound_check(self) -> str | None:
        """Whoever knows the way may name a game straight off."""
        talk, wishes, choices = self._talk, self._wishes, self._choices()

        def read(reply: Reply) -> bool | str | None:
            return read_choice(reply.text, choices) if reply.yes_no is None else reply.yes_no

        talk.table.show(Notice("Keeper is ready", ("Can the far end hear me?", "Say yes")))
        expect = Expect(Kind.YES_NO, tuple(phrase for phrases in choices.values() for phrase in phrases))
        question = "Keeper is ready. Can the far end hear me? Say yes."
        while (
            answer := talk.ask(question, expect, read, "Say yes if you can hear me, or no for louder.")
        ) is False:
            louder = stepped(stepped(wishes.access, "louder"), "louder")
            question = "How about now?" if louder != wishes.access else "Turn the laptop up. How about now?"
            wishes.access = louder
            talk.table.adjust_voice(louder.rate, louder.volume)
        return answer if isinstance(answer, str) else None

    def _choices(self) -> dict[str, tuple[str, ...]]:
        choices: dict[str, tuple[str, ...]] = {name: (name,) for name in settings.saved_setups()}
        if settings.LAST_TIME in choices:
            choices[settings.LAST_TIME] += ("same again", "last time", "the same")
        with suppress(Problem):
            game_to_resume()
            choices[_RESUME] = (_RESUME, "carry on", "continue")
        return {_GENTLE: (_GENTLE,), **choices, **{name.value: s.spoken_names for name, s in SCRIPTS.items()}}

    def _choose_game(self, choice: str | None = None) -> Script:
        talk, wishes, choices = self._talk, self._wishes, self._choices()
        games = [TITLES[name] for name in SCRIPTS]
        others = [name for name in choices if name not in SCRIPTS]
        shortcuts = [name for name in (_RESUME, settings.LAST_TIME) if name in choices]
        question = f"Which game: {listed(games, 'or')}?" + (
            f" Or say {listed(shortcuts, 'or')}." if shortcuts else ""
        )
        wishes.asked = True
        talk.table.show(Notice("Which game?", (*games, *others)))
        choice = choice or talk.choose(question, choices, f"Say {listed([*games, *others], 'or')}.")
        if choice == _RESUME:
            return self._resume(game_to_resume())
        if choice in SCRIPTS:
            return self._set_up(GameName(choice))
        if choice in settings.saved_setups():
            return self._begin_saved(choice)
        wishes.coop, wishes.rounds = True, wishes.rounds or SOLO_ROUNDS
        wishes.access = replace(GENTLE, volume=wishes.access.volume)
        return self._set_up(GameName.RECALL)

    def _set_up(self, game: GameName) -> Script:
        talk, wishes, kind = self._talk, self._wishes, SCRIPTS[game]
        setup = kind.set_up(talk, wishes)
        self._sum_up(setup)
        wanted = self._ask_rules() if wishes.asked else talk.offer("Shall I explain the rules?")
        while wanted == "options":
            setup = kind.adjust(talk, replace(setup, access=wishes.access))
            wishes.access = setup.access
            self._sum_up(setup)
            wanted = self._ask_rules()
        if wanted:
            talk.say(*kind.rules(setup))
        # "Keeper, louder" may have come at any point of the set-up.
        return self._begin(replace(setup, access=wishes.access))

    def _sum_up(self, setup: Setup) -> None:
        title, summary = TITLES[setup.game], SCRIPTS[setup.game].summary(setup)
        self._talk.say(f"{title}: {summary}.", view=Notice(title, (summary,)))

    def _ask_rules(self) -> bool | str:
        def read(reply: Reply) -> bool | str | None:
            if reply.says("rules", "ready"):
                return reply.says("rules")
            return read_choice(reply.text, {"options": _OPTIONS}) or reply.yes_no

        question, hint = "Shall I explain the rules? Or for changes, say options.", "Say yes, no, or options."
        return self._talk.ask(question, Expect(Kind.YES_NO, _OPTIONS), read, hint, ["rules", "ready"])

    def _begin_saved(self, name: str) -> Script:
        saved = settings.saved_setups()[name]
        seed = self._wishes.seed
        first = Random(seed).randrange(len(saved.seats)) if saved.human_reader else 0
        setup = replace(saved, seats=welcome_back(self._talk, saved.seats), seed=seed, first=first)
        self._sum_up(setup)
        return self._begin(setup)

    def _begin(self, setup: Setup) -> Script:
        script = self._script(Game(setup), Journal.begin(setup))
        with script.session.saving():
            script.session.journal.flush()
            for name in filter(None, (settings.LAST_TIME, self._wishes.save_as)):
                settings.save_setup(name, setup)
        self._wishes.save_as = ""
        return script

    def _resume(self, saved: SavedGame) -> Script:
        talk, game = self._talk, saved.game
        script = self._script(game, Journal.reopen(saved.path))
        talk.say(f"Back to {TITLES[game.setup.game]}.", standings.totals_so_far(game))
        if saved.damaged_lines:
            talk.say("Part of the saved game was damaged. If a score is missing, say keeper, change a score.")
        if (seats := welcome_back(talk, game.setup.seats)) != game.setup.seats:
            script.session.record(Agreed(replace(game.setup, seats=seats)))
        return script

    def _script(self, game: Game, journal: Journal) -> Script:
        try:
            kit = self._kit_for(game.setup.deck)
        except Problem as problem:
            self._talk.say(str(problem), "I'll use my own cards instead.")
            kit = self._kit_for("")
        self.session = Session(self._talk, game, journal, kit)
        return SCRIPTS[game.setup.game](self.session)

    def _play(self, script: Script) -> Script | None:
        """Play one game to its end, and give the next if the table wants one."""
        with hosting(script):
            play_out(script)
            try:
                again = self._ask_again(script)
            except InputEnded:
                return None
        setup = script.setup
        seed = Random(setup.seed).getrandbits(32)
        if again == "other":
            names = tuple(seat.name for seat in setup.seats)
            self._wishes = Wishes(seed, names=names, access=setup.access, deck=setup.deck)
            return self._choose_game()
        first = (setup.first + 1) % len(setup.seats)
        return (
            self._begin(replace(setup, first=first, seed=seed, cards=(), unscored=False)) if again else None
        )

    def _ask_again(self, script: Script) -> bool | str:
        told = script.game.totals()

        def read(reply: Reply) -> bool | str | None:
            if reply.says("quit"):
                return False
            return read_choice(reply.text, {"other": _OTHER_GAME, "same": _SAME_GAME}) or reply.yes_no

        def tell_changes() -> None:
            nonlocal told
            if told != (told := script.game.totals()):
                standings.announce_result(script.session)

        expect = Expect(Kind.YES_NO, (*_OTHER_GAME, *_SAME_GAME))
        with self._talk.moment("The game is over."), self._talk.after_each_command(tell_changes):
            return self._talk.ask("Play again?", expect, read, "Say yes, no, or another game.", ["quit"])
