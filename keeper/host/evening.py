"""From launch to goodbye: the sound check, choosing and setting up a game, and playing again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from keeper.games.facts import Agreed
from keeper.games.game import Game
from keeper.games.setup import Access, Setup, Way
from keeper.host.carrying_over import check_fit, fresh_choices, same_again, same_people, switch
from keeper.host.conversation.commands import Quit, pause, quit_if_sure, voice_commands
from keeper.host.conversation.replies import SEAT_REQUEST
from keeper.host.conversation.talk import Talk
from keeper.host.games import script_for, titles
from keeper.host.kit import Kit
from keeper.host.questions import (
    AGAIN,
    ANOTHER,
    RESUME,
    Next,
    answer_about_rules,
    ask_again,
    ask_game,
    ask_opening,
    sound_check,
)
from keeper.host.rounds import levels, standings
from keeper.host.rounds.endings import GOODBYE
from keeper.host.rounds.game_loop import hosting, play_out
from keeper.host.rounds.phone_guests import PhoneGuests
from keeper.host.rounds.script import Script
from keeper.host.rounds.session import Session
from keeper.host.setup.choices import SetupChoices
from keeper.host.setup.decks import choose_deck, deck_name
from keeper.host.setup.door import settle_requests
from keeper.host.setup.menu import run_menu, take_options
from keeper.host.setup.seating import welcome_back
from keeper.host.table import InputEnded, Table
from keeper.host.views import Notice
from keeper.language.intents.interpreter import Interpreter
from keeper.language.intents.question import Intent
from keeper.problem import Problem
from keeper.storage.history import game_to_resume, games_like, past_games, sittings
from keeper.storage.journal import Journal, SavedGame
from keeper.storage.settings import LAST_TIME, Settings


class _StartAgain(Exception):
    """Something in the set-up was misheard, or the table would rather play another game."""

    def __init__(self, game: str = "") -> None:
        self.game = game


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
        self._is_playing = False
        self._draft: Setup | None = None  # while the table may still change it
        self._games: list[Game] = []  # those of this evening that have ended
        self._sitting = ""

    def host(self, resumed: SavedGame | None = None) -> None:
        talk = self._talk
        talk.table.adjust_voice(self._choices.access.rate, self._choices.access.volume)
        commands = voice_commands(talk, lambda: self._choices.access, self._adjust)
        commands["pause"] = lambda _: pause(talk)
        commands |= dict.fromkeys(("quit", "end-game"), lambda _: quit_if_sure(talk, "Shall I stop?"))
        commands |= {"rule-question": self._answer_about_rules, "deck": self._change_deck}
        commands[SEAT_REQUEST] = lambda _: settle_requests(talk)
        commands["score"] = lambda _: talk.say(standings.tally(self._games, always=True))
        with talk.moment("We are setting up.", "", **commands), suppress(Quit):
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
            self._draft = None
            try:
                if checks_sound:
                    checks_sound, choice = False, sound_check(self._talk, self._choices, self._settings)
                    given = replace(given, access=replace(given.access, volume=self._choices.access.volume))
                with self._talk.moment(undo=_start_again, switch_game=_start_again):
                    choice = choice or given.game or ask_game(self._talk, self._choices, self._settings)
                    return self._start(choice)
            except _StartAgain as again:
                choice, given = (
                    again.game,
                    replace(given, asked=True, seats=given.seats if again.game else ()),
                )
                self._talk.say("" if again.game else "From the top.")
            except Problem as clash:
                if not self._choices.asked:
                    raise  # Choices made on the command line are mended there.
                choice, given = None, replace(given, asked=True, names=(), dictating=None)
                given = replace(given, rounds=None, cards=(), generated=False, levels=(), seats=())
                self._talk.say(str(clash), "From the top.")

    def _start(self, choice: str) -> Script:
        if choice == RESUME:
            return self._resume(game_to_resume())
        return self._set_up(script_for(choice)) if choice in titles() else self._begin_saved(choice)

    def _set_up(self, kind: type[Script]) -> Script:
        talk, choices = self._talk, self._choices
        setup = self._draft = kind.set_up(talk, choices)
        self._sum_up(setup)
        is_known = choices.seats and kind.name in [game.setup.game for game in self._games]
        talk.explain(*[] if is_known or choices.practice else map(talk.instruction, _tips(kind, setup)))
        while not is_known and (opening := self._ask_opening(kind, setup)).name != "no":
            if opening.name == "start-again":
                raise _StartAgain
            if opening.name in ("yes", "practice"):
                self._teach(kind, setup, by_doing=opening.name == "practice")
                break
            menu, setup = kind.menu(talk, setup), replace(setup, access=choices.access)
            if opening.name == "deck":
                talk.obey(opening)
            elif opening.name == "options":
                setup = run_menu(talk, menu, setup)
            else:
                setup, told = take_options(talk, menu, setup, opening)
                talk.say(told)
            choices.access, choices.asked, self._draft = setup.access, True, setup
            self._sum_up(setup)
        # "Keeper, louder", or another deck, may have come at any point of the set-up.
        return self._begin(replace(setup, access=choices.access, deck=choices.deck))

    def _ask_opening(self, kind: type[Script], setup: Setup) -> Intent:
        choices = self._choices
        return ask_opening(
            self._talk, kind.menu(self._talk, setup), insist=choices.asked and not choices.seats
        )

    def _teach(self, kind: type[Script], setup: Setup, by_doing: bool) -> None:
        offer = "It's quickest to learn by playing. Shall we try a short practice round?"
        by_doing = by_doing or self._talk.offer(offer, "offer", "practice")
        self._choices.practice |= by_doing
        self._talk.explain(*() if by_doing else kind.rules(setup))

    def _sum_up(self, setup: Setup) -> None:
        kind = script_for(setup.game)
        summary = kind.summary(setup)
        self._talk.say(f"{kind.title}: {summary}.", view=Notice(kind.title, (summary,)))

    def _begin_saved(self, name: str) -> Script:
        saved = self._settings.setups[name]
        seed = self._choices.seed
        first = Random(seed).randrange(len(saved.seats)) if saved.human_reader else 0
        setup = replace(saved, seats=welcome_back(self._talk, saved), seed=seed, first=first)
        self._sum_up(setup)
        return self._begin(setup)

    def _begin(self, setup: Setup) -> Script:
        script = self._script(Game(setup), Journal.begin(setup, self._sitting))
        self._sitting = self._sitting or script.session.journal.path.stem
        with script.session.saving():
            script.session.journal.flush()
            for name in filter(None, (LAST_TIME, self._choices.save_as)):
                self._settings.save_setup(name, setup)
        self._choices.save_as = ""
        return script

    def _resume(self, saved: SavedGame) -> Script:
        talk, game = self._talk, saved.game
        evening = next(
            (games for games in sittings(past_games()) if saved.id in [each.id for each in games]), []
        )
        self._sitting, self._games = saved.sitting, [each.game for each in evening if each.game.ended]
        script = self._script(game, Journal.reopen(saved.path))
        where = f", in round {game.open_round.turn.number}" if game.open_round else ""
        talk.say(f"Back to {script.title}{where}.", standings.totals_so_far(game))
        if saved.damaged_lines:
            talk.say("Part of the saved game was damaged. If a score is missing, say keeper, change a score.")
        if (
            seats := welcome_back(talk, game.setup, game.round_in_play or game.next_round)
        ) != game.setup.seats:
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
        self.session.earlier, self._is_playing = list(self._games), True
        return kind(self.session)

    def _play(self, script: Script) -> Script | None:
        """Play one game to its end, and give the next if the table wants one."""
        session, lesson = script.session, self._choices.practice
        self._choices.practice = False
        with hosting(script), self._talk.moment(switch_game=partial(switch, script)):
            play_out(script, lesson)
            self._games.append(script.game)
            try:
                if session.afterwards is None:
                    levels.offer_another(script)
                wanted = ask_again(script) if session.afterwards is None else Next(session.afterwards)
            except InputEnded:
                return None
            finally:
                self._keep_the_level(script)
            if wanted.choice != GOODBYE:
                PhoneGuests(script).catch_up()
        return None if wanted.choice == GOODBYE else self._another_game(script, *wanted)

    def _keep_the_level(self, script: Script) -> None:
        if script.setup.lines or script.setup.swaps:
            with script.session.saving():
                self._settings.save_setup(LAST_TIME, script.game.setup_ahead)

    def _another_game(self, script: Script, choice: str, set_up: bool) -> Script:
        setup = script.game.setup_ahead
        for seat in setup.staying:
            script.session.hand(seat, None)
        if choice in (AGAIN, setup.game) and len(setup.staying) >= script.players_needed():
            return self._begin(same_again(script.game))
        self._is_playing = False
        if choice in titles() and not set_up:
            try:
                check_fit(choice, setup)
                self._choices = same_people(choice, self._games)
                return self._new_game(choice)
            except Problem as problem:
                self._talk.say(str(problem))
        self._choices = fresh_choices(setup)
        if setup.staying and self._talk.yes_or_no("Same players?", "same-players"):
            self._choices.same_players = True
            self._choices.names = tuple(setup.seats[seat].name for seat in setup.staying)
            if setup.seats_by(Way.PAPER):
                self._choices.dictating = tuple(map(setup.staying.index, setup.seats_by(Way.VOICE)))
        else:
            self._talk.onlookers.clear()
        return self._new_game({AGAIN: setup.game, ANOTHER: None}.get(choice, choice))

    def _answer_about_rules(self, question: Intent) -> None:
        answer_about_rules(self._talk, question, self._setup_in_hand())

    def _setup_in_hand(self) -> Setup | None:
        return self.session.setup if self.session and self._is_playing else self._draft

    def _change_deck(self, request: Intent) -> None:
        """During a game, from the next card."""
        session, setup = self.session if self._is_playing else None, self._setup_in_hand()
        try:
            path = choose_deck(self._talk, self._talk.heard.text, setup.game if setup else None)
            if session:
                session.kit = self._kit_for(path)
                session.agree(deck=path, generated=False, cards=())
        except Problem as problem:
            self._talk.say(str(problem))
        else:
            self._choices.deck = path
            self._talk.say(f"The {deck_name(path)} deck{', from the next card' * bool(session)}.")


def _tips(kind: type[Script], setup: Setup) -> list[str]:
    is_a_regular = setup.solo and games_like(Game(setup), past_games())
    return ["New to it? Say practice, for a short round that doesn't count."] * (
        not is_a_regular
    ) + kind.tips(setup)


def _start_again(request: Intent) -> None:
    raise _StartAgain(request.game)
