"""Setting up a game by talking. Whatever is offered is taken, at any question, and the rest has defaults."""

from contextlib import suppress
from dataclasses import replace

from keeper.games.setup import TITLES, GameName, Setup, Way
from keeper.host import setup_questions as asking
from keeper.host.carrying_over import choices_like
from keeper.host.conversation.talk import Talk
from keeper.host.games import script_for, titles
from keeper.host.rounds.pacing import rounds_that_fit
from keeper.host.rounds.script import Script
from keeper.host.setup.choices import SetupChoices, is_unnamed
from keeper.host.setup.company import Company
from keeper.host.setup.decks import deck_tip
from keeper.host.setup.introducing import PEOPLE, introduce
from keeper.host.setup.seating import wait_for_guests
from keeper.host.setup.wishes import IN_ANY_GAME, MOST_ROUNDS_BY_VOICE, granted
from keeper.host.summary import sentence, summary
from keeper.host.views import Notice
from keeper.language.intents.intent import Intent, Teams, Wishes
from keeper.language.phrasings.phrasebook import label_of
from keeper.problem import Problem
from keeper.prose import listed
from keeper.storage.history import past_games, who_came
from keeper.storage.settings import LAST_TIME, Settings

_ABOUT_LEARNING = ("wants-rules", "knows-rules", "practice")
_COUNTS = ("party-of", "rounds", "tier", "set-level")
_LAST_OF_ALL = ("rounds", "minutes", "head-start")  # they depend on the other wishes


class Shortcut(Exception):
    """The table would rather resume a game, or start a saved set-up as it is."""

    def __init__(self, saved: str = "") -> None:
        self.saved = saved


class SettingUp:
    def __init__(self, talk: Talk, choices: SetupChoices, settings: Settings) -> None:
        self._talk, self._given, self._settings = talk, choices, settings
        self._history = [saved.game for saved in reversed(past_games())]
        self._regulars = [name for game in self._history for name in who_came(game) if not is_unnamed(name)]
        self._has_asked = self._has_seated_guests = self._is_in_options = False
        self._start_with(choices)

    def run(self, offered: Intent | None = None) -> Setup:
        """`offered` is what was said before, at another question."""
        if offered:
            self._take(offered)
        while True:
            self._talk.players = self.company.names
            if not self.choices.game:
                self._take(asking.which_game(self._talk, self.company, self._settings))
            elif not self._has_its_players() or not (setup := self._settled()):
                continue
            elif not (answer := self._last_question(setup)) or answer.name in ("yes", "no"):
                return self.draft() or setup  # "keeper, louder" may have come meanwhile
            else:
                self._take(answer)

    def draft(self, choices: SetupChoices | None = None) -> Setup | None:
        """As things stand, if a game can be made of them."""
        with suppress(Problem):
            return self._made_of(choices or self.choices) if self.choices.game and self.company.size else None
        return None

    @property
    def _kind(self) -> type[Script]:
        return script_for(self.choices.game or "")

    @property
    def _usual_count(self) -> str:
        return "tier" if self._told and "tier" in self._kind.wishes else "party-of"

    def _start_with(self, choices: SetupChoices) -> None:
        self.choices, self.company = replace(choices), Company(choices, self._regulars)
        self._pending: list[Intent] = []
        self._told: list[str] = []
        self._counting = ""  # what the last number was of, which a bare one corrects
        self._has_asked_for_names = bool(choices.names or choices.seats)

    def _take(self, answer: Intent) -> None:
        self._has_asked = True
        wishes = answer.wishes if isinstance(answer, Wishes) else (answer,)
        saved = (self._saved(wish) for wish in wishes)
        if name := next(filter(None, saved), ""):
            if not wishes[1:]:
                raise Shortcut(name)
            self._start_with(choices_like(self._settings.setups[name], self.choices.seed))
        for wish in sorted(
            wishes, key=lambda wish: PEOPLE.index(wish.name) if wish.name in PEOPLE else len(PEOPLE)
        ):
            if wish.name == "resume":
                raise Shortcut
            if wish.name in _COUNTS and not any(
                each.name == "people" for each in wishes if wish.name == "party-of"
            ):
                self._counting = wish.name
            try:
                self._note(wish)
            except Problem as problem:
                self._talk.say(str(problem))
        if any(wish.name in ("gentle", "theme") for wish in wishes):
            self.choices.game = self.choices.game or GameName.RECALL
        if isinstance(answer, Wishes) and answer.missed:
            self._talk.say(f"I didn't follow this part: {answer.missed}.")

    def _saved(self, wish: Intent) -> str:
        name = LAST_TIME if wish.name == "same-as-last-time" else wish.words
        return name if wish.name in ("same-as-last-time", "title") and name in self._settings.setups else ""

    def _note(self, wish: Intent) -> None:
        talk, unphrased = self._talk, {title: name for name, title in titles().items() if name not in TITLES}
        match wish.name:
            case "start-again" | "undo":
                self._start_with(
                    replace(self._given, game=None, names=(), seats=(), access=self.choices.access)
                )
            case "game" | "switch-game":
                self.choices.game = wish.kind or None
            case "title" if wish.words in unphrased:
                self.choices.game = unphrased[wish.words]
            case "title" if not self._saved(wish):
                talk.obey(Intent("deck", words=wish.words))
            case "next-game":
                self.choices.next_games += (wish.kind,)
            case "recommend":
                talk.say(asking.in_brief(), "Room for Recall is the easiest to start with.")
            case "number":
                self._note(replace(wish, name=self._counting or self._usual_count))
            case "some-rounds":
                self._note(Intent("rounds", (talk.ask_number("How many rounds?", 1, MOST_ROUNDS_BY_VOICE),)))
            case name if name in PEOPLE:
                introduce(talk, self.company, wish)
            case name if name not in ("yes", "no", "news", "title", "same-as-last-time"):
                self._pending.append(wish)

    def _has_its_players(self) -> bool:
        """Or else ask one question about them."""
        talk, company, kind, phones = self._talk, self.company, self._kind, self._talk.table.phones
        if phones and not self._has_seated_guests:
            self._seat_guests()
            return False
        if phones:
            company.seat_guests(
                [each for each in phones.guests() if each.id not in talk.onlookers], kind.most_players
            )
        if company.wants_teams and company.usual_teams:
            company.form_teams(Teams("teams", (company.usual_teams,)))
        if company.wants_teams:
            company.form_teams(Teams("teams", (talk.ask_number("How many teams?", 2, kind.most_players),)))
        elif company.size > kind.most_players and self._has_asked:
            self._take(asking.in_teams(talk, company, kind))
        elif not company.size or (company.size < kind.fewest_players and self._has_asked):
            self._take(asking.who_plays(talk, company, kind))
        elif company.lacks_names and not self._has_asked_for_names:
            self._has_asked_for_names = True
            self._take(asking.other_names(talk, company))
        else:
            return True
        return False

    def _seat_guests(self) -> None:
        talk, company, phones = self._talk, self.company, self._talk.table.phones
        assert phones
        self._has_seated_guests = self._has_asked_for_names = True
        was_empty = not company.size

        def are_all_in() -> bool:
            here = [each for each in phones.guests() if each.id not in talk.onlookers]
            company.seat_guests(here, self._kind.most_players)
            present = {each.id for each in here if each.present}
            return not was_empty and all(seat.guest in present for seat in company.seats(Way.PAPER))

        if not self.choices.seats:
            self._has_asked = True
            wait_for_guests(talk, phones, are_all_in)
        if was_empty and 0 < company.size < self._kind.most_players:
            self._take(asking.without_phones(talk, company, self._kind))

    def _made_of(self, choices: SetupChoices) -> Setup:
        kind, company = self._kind, self.company
        if company.size > kind.most_players:
            raise Problem(
                f"This game takes {kind.fewest_players} to {kind.most_players} players, not {company.size}."
            )
        usual = Way.VOICE if choices.coop or company.size == 1 or not kind.has_sheets else Way.PAPER
        setup = kind.set_up(choices, company.seats(usual))
        if choices.seconds:
            fitting = rounds_that_fit(kind, setup, choices.seconds)
            setup = replace(setup, rounds=min(fitting, choices.rounds or MOST_ROUNDS_BY_VOICE))
        starts = company.seats(usual, min(setup.rounds, MOST_ROUNDS_BY_VOICE))
        seats = tuple(
            replace(seat, head_start=0 if setup.coop or setup.solo else start.head_start)
            for seat, start in zip(setup.seats, starts, strict=True)
        )
        return replace(setup, seats=seats, teams=bool(company.teams))

    def _settled(self) -> Setup | None:
        """With every wish that can be had. None if the players have to be asked for again."""
        try:
            self._made_of(self.choices)
        except Problem as clash:
            if not self._has_asked:
                raise  # Choices made on the command line are mended there.
            self._talk.say(str(clash))
            plain = replace(self.choices, rounds=None, cards=(), generated=False, levels=(), house={})
            self.choices = next(filter(self.draft, (plain, replace(plain, human_reader=False))), plain)
        if not self.draft():
            self.company.count(0)
            return None
        pending, self._pending = sorted(self._pending, key=lambda wish: wish.name in _LAST_OF_ALL), []
        for wish in pending:
            try:
                self._grant(wish)
            except Problem as problem:
                self._talk.say(str(problem))
        self._talk.table.adjust_voice(self.choices.access.rate, self.choices.access.volume)
        return self.draft()

    def _grant(self, wish: Intent) -> None:
        if wish.name not in (*IN_ANY_GAME, *self._kind.wishes):
            raise Problem(f"{label_of(wish.name, wish.number)}: that isn't part of {self._kind.title}.")
        if wish.name in ("aloud", "on-paper", "head-start"):
            if wish.name == "head-start" and (self.choices.coop or self.company.size == 1):
                raise Problem("There is only one score, so nobody needs a head start.")
            introduce(self._talk, self.company, wish)
        else:
            choices = granted(self.choices, wish)
            self._made_of(choices)
            self.choices = choices

    def _last_question(self, setup: Setup) -> Intent | None:
        """Say how things stand. "yes" and "no" are about the rules, and start the game, as silence may."""
        choices, kind = self.choices, self._kind
        is_first, self._has_asked_for_names = not self._told, True
        self._sum_up(setup)
        if choices.seats and not self._has_asked and choices.wants_rules is False:
            return None
        is_known = self._have_all_played(setup) and not self._given.names
        is_new = choices.wants_rules is None and not (choices.practice or is_known)
        must_answer = self._has_asked or (self._has_a_big_default(setup) and not choices.seats)
        if is_first:
            self._talk.say(*map(self._talk.instruction, deck_tip(setup) if kind.has_sheets else ()))
        answer = Intent("options")
        while answer.name in ("options", "nothing-else"):
            if self._is_in_options:
                answer = asking.options(self._talk, kind, setup, self._is_in_force)
            else:
                answer = asking.before_starting(self._talk, kind, is_new, must_answer) or Intent("no")
            if answer.name in ("options", "nothing-else"):
                self._is_in_options, must_answer = answer.name == "options", True
        if (
            isinstance(answer, Wishes)
            and {wish.name for wish in answer.wishes} <= {*_ABOUT_LEARNING}
            and not answer.missed
        ):
            answer = answer.wishes[-1]
        said = answer.kind if isinstance(answer, Wishes) and not self._corrects(answer) else answer.name
        if is_new and said in ("yes", "no"):
            choices.wants_rules = said == "yes"
        if answer.name in _ABOUT_LEARNING:  # nothing else is left to settle
            self.choices = granted(choices, answer)
            return None
        return answer

    def _has_a_big_default(self, setup: Setup) -> bool:
        """How competitors answer, or the size of a grid, is not left to silence."""
        if self._kind.has_sheets:
            return not (self.company.has_chosen_ways or setup.coop or setup.solo)
        return "tier" in self._kind.wishes and "tier" not in self.choices.house

    def _corrects(self, answer: Wishes) -> bool:
        return any(wish.name in (*PEOPLE, "game") for wish in answer.wishes)

    def _is_in_force(self, wish: Intent) -> bool | None:
        is_a_step = wish.name in ("harder", "easier", "aloud", "on-paper", "some-rounds", "head-start")
        if is_a_step:
            return None
        setup, wished = self.draft(), self.draft(granted(self.choices, wish))
        return wished == setup or (
            setup is not None and wished is not None and summary(wished) == summary(setup)
        )

    def _have_all_played(self, setup: Setup) -> bool:
        played = {name for game in self._history if game.setup.game == setup.game for name in who_came(game)}
        return all(seat.name in played and not is_unnamed(seat.name) for seat in setup.seats)

    def _sum_up(self, setup: Setup) -> None:
        """In full at first, and after that only what has changed."""
        talk, before, parts = self._talk, self._told, summary(setup, self.choices.seconds)
        self._told, news = parts, [part for part in parts if part not in before]
        if (
            not before
            and (back := [seat.name for seat in setup.seats if seat.name in self._regulars])
            and not self.choices.seats
        ):
            talk.say(
                talk.warmth.about(
                    "welcome-back", "everyone" if len(back) == len(setup.seats) > 1 else listed(back)
                )
            )
        is_whole = not before or len(parts) < len(before) or parts[0] != before[0]
        said = sentence(parts) if is_whole else f"{'that is ' if parts[1] in news else ''}{', '.join(news)}."
        talk.table.show(Notice(parts[0], (parts[1], ", ".join(parts[2:]))))
        talk.say(said[0].upper() + said[1:] if news or is_whole else "Noted.")
        if len(setup.seats) > 1 and not setup.teams and all(is_unnamed(seat.name) for seat in setup.seats):
            talk.say(talk.instruction("Number yourselves round the table, or tell me your names."))
