"""From launch to goodbye: setting a game up or picking one up, playing it, and playing again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from keeper.games.facts import Agreed, Drafted, Reopened
from keeper.games.game import Game
from keeper.games.setup import TEAM, Access, Setup
from keeper.host import setup_questions
from keeper.host.any_time import AnyTime
from keeper.host.card_choosing import CardChoosing
from keeper.host.carrying_over import choices_like, fresh_choices, next_seed, same_again, same_people, switch
from keeper.host.conversation.commands import Quit, voice_commands
from keeper.host.conversation.talk import Talk
from keeper.host.conversation.warmth import Warmth
from keeper.host.games import script_for
from keeper.host.kit import Kit
from keeper.host.playing_again import AGAIN, ANOTHER, PlayOn, ask_again
from keeper.host.rounds import levels, standings
from keeper.host.rounds.endings import GOODBYE
from keeper.host.rounds.game_loop import hosting, play_out
from keeper.host.rounds.phone_guests import PhoneGuests
from keeper.host.rounds.script import Script
from keeper.host.rounds.session import Session
from keeper.host.setting_up import SettingUp, Shortcut
from keeper.host.setup.choices import SetupChoices, is_unnamed
from keeper.host.setup.seating import welcome_back
from keeper.host.setup.wishes import MOST_ROUNDS_BY_VOICE
from keeper.host.summary import sentence, summary
from keeper.host.table import InputEnded, Table
from keeper.language.intents.intent import Intent, Wishes
from keeper.language.intents.interpreter import Interpreter
from keeper.language.intents.question import Choice
from keeper.problem import Problem
from keeper.prose import listed
from keeper.storage.history import game_to_resume, past_games, sittings, who_came
from keeper.storage.journal import Journal, SavedGame
from keeper.storage.phone_seats import PhoneSeats
from keeper.storage.settings import LAST_TIME, Settings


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
        self._given, self._settings, self._kit_for = choices, settings, kit_for
        self.session: Session | None = None
        self._script: Script | None = None  # None while a game is being set up
        self._setting_up = SettingUp(self._talk, choices, settings)
        self._games: list[Game] = []  # those of this evening that have ended
        self._sitting = ""

    def host(self, resumed: SavedGame | None = None) -> None:
        talk, access = self._talk, self._given.access
        talk.table.adjust_voice(access.rate, access.volume)
        talk.warmth = Warmth(len(sittings(past_games())), access.chat)
        commands = {
            **AnyTime(talk, self._games, lambda: self._script, lambda: self._setting_up).commands(),
            **voice_commands(talk, lambda: self._choices.access, self._adjust),
            **CardChoosing(
                talk, self._kit_for, lambda: self.session if self._script else None, lambda: self._choices
            ).commands(),
        }
        with talk.moment("We are setting up.", "", **commands), suppress(Quit):
            script: Script | None = self._resume(resumed) if resumed else self._first_game()
            while script:
                script = self._play(script)
        saved = "The game is saved, and I'll offer it next time." if self.can_be_resumed() else ""
        talk.say(saved, talk.warmth.about("goodbye") if self.session else "", "Goodbye.")

    def can_be_resumed(self) -> bool:
        return self.session is not None and not self.session.game.ended and self.session.is_saved()

    @property
    def _choices(self) -> SetupChoices:
        return self._setting_up.choices

    def _adjust(self, access: Access) -> None:
        self._choices.access = access

    def _first_game(self) -> Script:
        if self._given.saved:
            return self._begin_saved(self._given.saved)
        if self._given.game:
            return self._new_game(self._given)
        self._talk.say(self._talk.warmth.about("greeting"))
        offered = self._offer_to_go_on()
        return self._new_game(self._choices, offered)

    def _offer_to_go_on(self) -> Intent | None:
        """With an unfinished game, unless the command line has other people in mind."""
        try:
            game = game_to_resume().game
        except Problem:
            return None
        if self._given.names or not game.rounds:
            return None
        names = [name for name in who_came(game) if not is_unnamed(name)]
        whose = f", for {listed(names)}" if 0 < len(names) < 5 else ""
        number = min(game.round_in_play or game.next_round, game.last_round)
        where = f"{script_for(game.setup.game).title} from round {number}"
        question = setup_questions.opening(self._settings, "yes", "no", "head-count", topic="resuming")
        question = question.offering(
            Choice("Go on with it", Intent("yes")), Choice("A new game", Intent("no"))
        )
        answer = setup_questions.ask(
            self._talk, f"Shall we go on with {where}{whose}?", question, "Say yes, or no for a new game."
        )
        return Intent("resume") if answer.name == "yes" else answer

    def _new_game(self, choices: SetupChoices, offered: Intent | None = None) -> Script:
        self._script, self._setting_up = None, SettingUp(self._talk, choices, self._settings)
        try:
            setup = self._setting_up.run(offered)
        except Shortcut as shortcut:
            return self._begin_saved(shortcut.saved) if shortcut.saved else self._resume(game_to_resume())
        choices, kind = self._choices, script_for(setup.game)
        if choices.wants_rules and not (choices.practice or kind.is_learnt_by_playing):
            is_heard_out = self._talk.teach(*kind.rules(setup))
            choices.practice = is_heard_out and self._talk.offer(
                "A practice round first?", "offer", "practice"
            )
        choices.practice |= bool(choices.wants_rules and kind.is_learnt_by_playing)
        return self._begin(replace(setup, deck=choices.deck))

    def _begin_saved(self, name: str) -> Script:
        saved, seed = self._settings.setups[name], self._choices.seed
        first = Random(seed).randrange(len(saved.seats)) if saved.human_reader else 0
        setup = replace(saved, seats=welcome_back(self._talk, saved), seed=seed, first=first)
        self._talk.say(sentence(summary(setup)))
        return self._begin(setup)

    def _begin(self, setup: Setup) -> Script:
        choices, script = self._choices, self._open(Game(setup), Journal.begin(setup, self._sitting))
        session = script.session
        self._sitting = self._sitting or session.journal.path.stem
        if choices.seconds:
            session.deadline = self._talk.table.clock() + choices.seconds
            session.most_rounds = choices.rounds or MOST_ROUNDS_BY_VOICE
        with session.saving():
            session.journal.flush()
            for name in filter(None, (LAST_TIME, choices.save_as)):
                self._settings.save_setup(name, setup)
        choices.save_as, choices.seconds = "", 0
        return script

    def _resume(self, saved: SavedGame) -> Script:
        talk, game = self._talk, saved.game
        evening = next(
            (games for games in sittings(past_games()) if saved.id in [each.id for each in games]), []
        )
        self._sitting, self._games[:] = saved.sitting, [each.game for each in evening if each.game.ended]
        script = self._open(game, Journal.reopen(saved.path))
        where = f", in round {game.open_round.turn.number}" if game.open_round else ""
        talk.say(f"Back to {script.title}{where}.", standings.totals_so_far(game))
        if saved.damaged_lines:
            talk.say("Part of the saved game was damaged. If a score is missing, say keeper, change a score.")
        seats = welcome_back(talk, game.setup, game.round_in_play or game.next_round)
        if not talk.table.phones:
            _carry_drafts_over(script.session)
        if seats != game.setup.seats:
            script.session.record(Agreed(replace(game.setup, seats=seats)))
        return script

    def _open(self, game: Game, journal: Journal) -> Script:
        kind = script_for(game.setup.game)
        try:
            kit = self._kit_for(game.setup.deck)
        except Problem as problem:
            self._talk.say(str(problem), "I'll use my own cards instead.")
            kit = self._kit_for("")
        if kit.fault and not self.session:
            self._talk.say(kit.fault, "Until then I'll judge without your own equivalents.")
        self._talk.players = tuple(seat.name for seat in game.setup.seats)
        self._talk.warmth.is_on = game.setup.access.chat
        self.session = Session(self._talk, game, journal, kit, self._settings)
        self.session.earlier, self._script = list(self._games), kind(self.session)
        return self._script

    def _play(self, script: Script) -> Script | None:
        """Play one game to its end, and give the next if the table wants one."""
        session, choices = script.session, self._choices
        lesson, choices.practice = choices.practice, False
        with hosting(script), self._talk.moment(switch_game=partial(switch, script)):
            play_out(script, lesson)
            self._games.append(script.game)
            try:
                wanted = self._what_next(script, next(iter(choices.next_games), ""))
            except InputEnded:
                return None
            except PlayOn:
                session.record(Reopened())
                self._games.pop()
                self._talk.say("Nobody has five points now, so we play on.")
                return script
            finally:
                self._keep_the_level(script)
            if wanted:
                PhoneGuests(script).catch_up()
                self._talk.table.check_the_sound()
        for seat in script.setup.staying if wanted else ():
            session.hand(seat, None)
        return self._another_game(script, wanted) if wanted else None

    def _what_next(self, script: Script, planned: str) -> Intent | None:
        if (afterwards := script.session.afterwards) is not None:
            return None if afterwards == GOODBYE else Intent("game", kind=afterwards)
        levels.offer_another(script)
        return ask_again(script, planned)

    def _keep_the_level(self, script: Script) -> None:
        if script.setup.lines or script.setup.swaps:
            with script.session.saving():
                self._settings.save_setup(LAST_TIME, script.game.setup_ahead)

    def _another_game(self, script: Script, wanted: Intent) -> Script:
        setup, later = script.game.setup_ahead, self._choices.next_games[1:]
        wishes = wanted.wishes if isinstance(wanted, Wishes) else (wanted,)
        named = next((wish.kind for wish in wishes if wish.name in ("game", "switch-game")), setup.game)
        is_unchanged = wanted.name == AGAIN or (
            named == setup.game
            and wanted.name != ANOTHER
            and all(wish.name in ("game", "switch-game") for wish in wishes)
        )
        if is_unchanged and len(setup.staying) >= script.players_needed():
            return self._begin(same_again(script.game))
        if wanted.name == ANOTHER:
            is_the_same = setup.staying and self._talk.confirm("Same players?", "same-players")
            if not is_the_same:
                self._talk.onlookers.clear()
            return self._new_game(same_people(None, self._games) if is_the_same else fresh_choices(setup))
        is_another = named != setup.game
        choices = same_people(named, self._games) if is_another else choices_like(setup, next_seed(setup))
        has_more = wanted.name != AGAIN and any(wish.name not in ("game", "switch-game") for wish in wishes)
        return self._new_game(replace(choices, next_games=later), wanted if has_more else None)


def _carry_drafts_over(session: Session) -> None:
    """From phones that are now off, to the sheets that will be spoken."""
    round_, setup, phones = session.game.open_round, session.setup, PhoneSeats()
    for index, seat in enumerate(setup.seats) if round_ and not round_.pens_down else ():
        kept = phones.recall(seat.guest)
        if round_ and kept and kept["sheet"] == session.sheet_key(round_) and any(kept["boxes"]):
            session.record(Drafted(TEAM if setup.coop else index, tuple(kept["boxes"])), round_)
