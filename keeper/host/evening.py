"""From launch to goodbye: the sound check, choosing and setting up a game, and playing again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random

from keeper.games.facts import Agreed
from keeper.games.game import Game
from keeper.games.setup import Access, Setup, Way
from keeper.host.conversation.commands import Quit, pause, quit_if_sure, voice_commands
from keeper.host.conversation.talk import Talk
from keeper.host.games import script_for, titles
from keeper.host.kit import Kit
from keeper.host.questions import AGAIN, ANOTHER, RESUME, ask_again, ask_game, ask_opening, sound_check
from keeper.host.rounds import standings
from keeper.host.rounds.game_loop import hosting, play_out
from keeper.host.rounds.script import Script
from keeper.host.rounds.session import Session
from keeper.host.setup.choices import SetupChoices
from keeper.host.setup.menu import run_menu, take_options
from keeper.host.setup.seating import welcome_back
from keeper.host.table import InputEnded, Table
from keeper.host.views import Notice
from keeper.language.intents.interpreter import Interpreter
from keeper.language.intents.question import Intent
from keeper.problem import Problem
from keeper.storage.history import game_to_resume
from keeper.storage.journal import Journal, SavedGame
from keeper.storage.settings import LAST_TIME, Settings


class _StartAgain(Exception):
    """Something in the set-up was misheard."""


class Evening:
    def __init__(
        self,
        table: Table,
        choices: SetupChoices,
        settings: Settings,
        kit_for: Callable[[str], Kit],
        interpreter: Interpreter,
    ) -> None:
        """`kit_for` takes the path of a deck, or "" for the built-in one."""
        self._talk = Talk(table, interpreter)
        self._choices, self._settings, self._kit_for = choices, settings, kit_for
        self.session: Session | None = None

    def host(self, resumed: SavedGame | None = None) -> None:
        talk = self._talk
        talk.table.adjust_voice(self._choices.access.rate, self._choices.access.volume)
        commands = voice_commands(talk, lambda: self._choices.access, self._adjust)
        commands["pause"] = lambda _: pause(talk)
        commands |= dict.fromkeys(("quit", "end-game"), lambda _: quit_if_sure(talk, "Shall I stop?"))
        with talk.moment("We are setting up."), talk.obeying(commands), suppress(Quit):
            script: Script | None = self._resume(resumed) if resumed else self._first_game()
            while script:
                script = self._play(script)
        talk.say("To pick it up again, start me and say resume. " * self.can_be_resumed() + "Goodbye.")

    def can_be_resumed(self) -> bool:
        return self.session is not None and not self.session.game.ended and self.session.is_saved()

    def _adjust(self, access: Access) -> None:
        self._choices.access = access

    def _first_game(self) -> Script:
        choices = self._choices
        if choices.saved:
            return self._begin_saved(choices.saved)
        return self._new_game(None, checks_sound=self._talk.table.has_voice and not choices.game)

    def _new_game(self, choice: str | None, checks_sound: bool = False) -> Script:
        """ "Keeper, go back" forgets what the table has said so far, but not what it came with."""
        given = self._choices
        while True:
            self._choices = replace(given, house=dict(given.house), asked=given.asked or not given.game)
            try:
                if checks_sound:
                    checks_sound, choice = False, sound_check(self._talk, self._choices, self._settings)
                    given = replace(given, access=replace(given.access, volume=self._choices.access.volume))
                with self._talk.moment(undo=_start_again):
                    choice = choice or given.game or ask_game(self._talk, self._choices, self._settings)
                    return self._start(choice)
            except _StartAgain:
                choice, given = None, replace(given, asked=True)
                self._talk.say("From the top.")
            except Problem as clash:
                if not self._choices.asked:
                    raise  # Choices made on the command line are mended there.
                choice, given = None, replace(given, asked=True, names=(), dictating=None)
                given = replace(given, rounds=None, cards=(), generated=False)
                self._talk.say(str(clash), "From the top.")

    def _start(self, choice: str) -> Script:
        if choice == RESUME:
            return self._resume(game_to_resume())
        return self._set_up(script_for(choice)) if choice in titles() else self._begin_saved(choice)

    def _set_up(self, kind: type[Script]) -> Script:
        talk, choices = self._talk, self._choices
        setup = kind.set_up(talk, choices)
        self._sum_up(setup)
        while (opening := ask_opening(talk, kind.menu(talk, setup), choices.asked)).name != "no":
            if opening.name == "start-again":
                raise _StartAgain
            if opening.name == "yes":
                talk.explain(*kind.rules(setup))
                break
            menu, setup = kind.menu(talk, setup), replace(setup, access=choices.access)
            if opening.name == "options":
                setup = run_menu(talk, menu, setup)
            else:
                setup, told = take_options(talk, menu, setup, opening)
                talk.say(told)
            choices.access, choices.asked = setup.access, True
            self._sum_up(setup)
        # "Keeper, louder" may have come at any point of the set-up.
        return self._begin(replace(setup, access=choices.access))

    def _sum_up(self, setup: Setup) -> None:
        kind = script_for(setup.game)
        summary = kind.summary(setup)
        self._talk.say(f"{kind.title}: {summary}.", view=Notice(kind.title, (summary,)))

    def _begin_saved(self, name: str) -> Script:
        saved = self._settings.setups[name]
        seed = self._choices.seed
        first = Random(seed).randrange(len(saved.seats)) if saved.human_reader else 0
        setup = replace(saved, seats=welcome_back(self._talk, saved.seats), seed=seed, first=first)
        self._sum_up(setup)
        return self._begin(setup)

    def _begin(self, setup: Setup) -> Script:
        script = self._script(Game(setup), Journal.begin(setup))
        with script.session.saving():
            script.session.journal.flush()
            for name in filter(None, (LAST_TIME, self._choices.save_as)):
                self._settings.save_setup(name, setup)
        self._choices.save_as = ""
        return script

    def _resume(self, saved: SavedGame) -> Script:
        talk, game = self._talk, saved.game
        script = self._script(game, Journal.reopen(saved.path))
        where = f", in round {game.open_round.turn.number}" if game.open_round else ""
        talk.say(f"Back to {script.title}{where}.", standings.totals_so_far(game))
        if saved.damaged_lines:
            talk.say("Part of the saved game was damaged. If a score is missing, say keeper, change a score.")
        if (seats := welcome_back(talk, game.setup.seats)) != game.setup.seats:
            script.session.record(Agreed(replace(game.setup, seats=seats)))
        return script

    def _script(self, game: Game, journal: Journal) -> Script:
        kind = script_for(game.setup.game)
        try:
            kit = self._kit_for(game.setup.deck)
        except Problem as problem:
            self._talk.say(str(problem), "I'll use my own cards instead.")
            kit = self._kit_for("")
        if kit.fault and not self.session:
            self._talk.say(kit.fault, "Until then I'll judge without your own equivalents.")
        self._talk.players = tuple(seat.name for seat in game.setup.seats)
        self.session = Session(self._talk, game, journal, kit, self._settings)
        return kind(self.session)

    def _play(self, script: Script) -> Script | None:
        """Play one game to its end, and give the next if the table wants one."""
        with hosting(script):
            play_out(script)
            try:
                choice = ask_again(script)
            except InputEnded:
                return None
        setup = script.setup
        seed = Random(setup.seed).getrandbits(32)
        if choice in (AGAIN, setup.game):
            first = (setup.first + 1) % len(setup.seats)
            return self._begin(replace(setup, first=first, seed=seed, cards=(), unscored=False))
        if choice is None:
            return None
        self._choices = SetupChoices(seed, access=setup.access, deck=setup.deck, asked=True)
        if self._talk.yes_or_no("Same players?"):
            self._choices.names = tuple(seat.name for seat in setup.seats)
            if setup.seats_by(Way.PAPER):
                self._choices.dictating = tuple(setup.seats_by(Way.VOICE))
        return self._new_game(None if choice == ANOTHER else choice)


def _start_again(_: Intent) -> None:
    raise _StartAgain
