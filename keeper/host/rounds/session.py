"""One game in progress: the conversation, the facts so far, and the journal that keeps them."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from random import Random
from typing import Any

from keeper.games.facts import Agreed, Fact
from keeper.games.game import Game, Round
from keeper.games.setup import Setup
from keeper.host.conversation.talk import Talk
from keeper.host.kit import Kit
from keeper.host.phones import PrivateView
from keeper.host.setup.choices import unnamed
from keeper.language.intents.intent import Intent
from keeper.problem import Problem
from keeper.storage.journal import Journal
from keeper.storage.settings import Settings


class _Gone(Exception):
    """The player who was being asked has left."""


class Session:
    def __init__(self, talk: Talk, game: Game, journal: Journal, kit: Kit, settings: Settings) -> None:
        self.talk, self.game, self.journal, self.kit, self.settings = talk, game, journal, kit, settings
        self.earlier: list[Game] = []  # this evening's
        self.afterwards: str | None = None  # what the table has asked for instead of "Play again?"
        self.addressed: int | None = None  # whom "she" means in "she's gone home"
        self.deadline: float | None = None  # on the table's clock, if it has said how long it has
        self.most_rounds = 0  # if there is time for more than were planned
        self._disk_failing = False

    @property
    def setup(self) -> Setup:
        return self.game.setup

    def record(self, fact: Fact, round_: Round | None = None) -> None:
        """Put a fact on disk. Call it before announcing the fact."""
        index = round_.index if round_ else self.game.next_index
        self.game.apply(fact, index)
        self.talk.players = tuple(seat.name for seat in self.setup.seats)
        with self.saving():
            self.journal.append(fact, index)
            if self._disk_failing:
                self._disk_failing = False
                self.talk.say("Saving works again, and nothing was lost.")

    def agree(self, **changes: Any) -> None:
        self.record(Agreed(replace(self.setup, **changes)))

    @contextmanager
    def saving(self) -> Iterator[None]:
        """A full or read-only disk is announced once, and play goes on."""
        try:
            yield
        except Problem as problem:
            if not self._disk_failing:
                self._disk_failing = True
                self.talk.say(str(problem), "I'll hold the scores and keep trying, so leave me running.")

    def is_saved(self) -> bool:
        """After one more try, if the disk has been refusing."""
        with suppress(Problem):
            self.journal.flush()
            return True
        return False

    @contextmanager
    def asking(self, seat: int, round_: Round) -> Iterator[None]:
        """Questions to or about one player. They are dropped the moment that the player goes."""

        def check() -> None:
            if not self.setup.seats[seat].is_in(round_.turn.number):
                raise _Gone

        before, self.addressed = self.addressed, seat
        try:
            with suppress(_Gone), self.talk.after_each_command(check):
                yield
        finally:
            self.addressed = before

    def asking_scorer(self, scorer: int, round_: Round) -> AbstractContextManager[None]:
        """A shared sheet is nobody's own."""
        return nullcontext() if self.setup.coop else self.asking(scorer, round_)

    def only_for(self, seat: int) -> AbstractContextManager[None]:
        """No other player's phone can answer. The table can, since everyone hears it."""
        guest = self.setup.seats[seat].guest
        return self.talk.buttons.only_for([guest] if guest or not self.setup.coop else None, self.name(seat))

    def not_for(self, seat: int) -> AbstractContextManager[None]:
        return self.talk.buttons.only_for(self.seated_guests() - {self.setup.seats[seat].guest}, "the others")

    def asker(self) -> int | None:
        """The player whose phone has just asked for something, if there are others whom that concerns."""
        seat = self.sender(self.talk.sender)
        return seat if set(self.setup.staying) - {seat} else None

    def agrees(self, question: str, topic: str, *overtaking: str, otherwise: str = "") -> bool:
        """To a step that bears on the scores. No phone grants its own request."""
        if (seat := self.asker()) is None:
            return self.talk.confirm(question, topic, *overtaking, otherwise=otherwise)
        with self.not_for(seat), self.talk.buttons.waiting_for(lambda: ["another player's yes"]):
            return self.talk.confirm(
                f"{self.name(seat)} asks: {question}", topic, *overtaking, otherwise=otherwise
            )

    def seated_guests(self) -> frozenset[str]:
        """Those in the round in play, or between rounds, all who are staying."""
        number, seats = self.game.round_in_play, self.game.setup_ahead.seats
        seated = (seat for seat in seats if (seat.is_in(number) if number else seat.gone_from is None))
        return frozenset(seat.guest for seat in seated if seat.guest)

    def sender(self, guest: str | None) -> int | None:
        """The seat that this phone has, if any."""
        guests = [seat.guest for seat in self.setup.seats]
        return guests.index(guest) if guest and guest in guests else None

    def name(self, seat: int) -> str:
        return self.setup.seats[seat].name

    def is_nameless_and_alone(self) -> bool:
        """Then "Player 1" would only sound odd."""
        return self.game.is_solo and self.name(0) == unnamed(0)

    def chance(self) -> Random:
        """The luck of the next deal. It depends on the seed alone, so a resumed game deals alike."""
        return Random(f"{self.setup.seed}:{self.game.next_index}")

    def hand(self, seat: int, view: PrivateView | None) -> None:
        """Show something on this seat's phone, if it has one."""
        phones, guest = self.talk.table.phones, self.setup.seats[seat].guest
        if phones and guest:
            phones.hand(guest, view)

    def sheet_key(self, round_: Round) -> str:
        """The same after a crash, so that a phone's draft is found again."""
        return f"{self.journal.path.stem}:{round_.index}"

    def seat_in(self, intent: Intent, seats: Sequence[int]) -> int | None:
        """The one of these seats that a command names, or numbers."""
        meant = {*intent.players} or {number - 1 for number in intent.numbers}
        return meant.pop() if len(meant) == 1 and meant <= set(seats) else None

    def ask_round(self) -> int:
        last = max((each.turn.number for each in self.game.scored_rounds), default=1)
        return self.talk.ask_number("Which round?", 1, last) if last > 1 else last

    def ask_seat(self, prompt: str, seats: Sequence[int], or_nobody: bool = False) -> int:
        return self.talk.ask_player(prompt, {seat: self.name(seat) for seat in sorted(seats)}, or_nobody)
