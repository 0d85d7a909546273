"""People who arrive, leave, sit a round out or change how they answer, while a game goes on."""

from keeper.games.changes import changed
from keeper.games.facts import Joined, Left, Returned, SatOut, Shortened, Switched
from keeper.games.setup import Privacy, Seat, Way
from keeper.host.conversation.routines import Cancelled, Handler
from keeper.host.phones import Guest
from keeper.host.rounds import endings, standings
from keeper.host.rounds.script import RoundVoid, Script
from keeper.host.setup.choices import unnamed
from keeper.host.setup.naming import ask_names
from keeper.host.views import Notice
from keeper.language.intents.intent import Intent, People
from keeper.problem import Problem
from keeper.prose import listed

_ANSWERING = {Way.PAPER: "on paper", Way.VOICE: "aloud", Way.PHONE: "by phone"}
_GOING = {
    "now": "leaving now",
    "after-this": "leaving after this round",
    "this-round": "sitting this round out",
    "next-round": "sitting the next round out",
}
_WAYS = {"on-paper": Way.PAPER, "aloud": Way.VOICE, "on-phone": Way.PHONE}


class Party:
    def __init__(self, script: Script) -> None:
        self._script, self._session, self._talk, self._game = script, script.session, script.talk, script.game

    def commands(self) -> dict[str, Handler]:
        return {"join": self._join, "leave": self._leave, "change-way": self._change_way}

    def _join(self, command: People) -> None:
        seats, sender = self._game.setup.seats, self._sender()
        away = [seat for seat in range(len(seats)) if self.is_away(seat)]
        named = [seat for seat in command.players if 0 <= seat < len(seats)] or sender
        if command.kind == "back":
            named = [self._session.ask_seat("Who is back in?", away)]
        if returning := [seat for seat in named if seat in away]:
            for each in returning:
                self._welcome_back(each)
            return
        if named and not command.names and not command.guessed:
            self._talk.say(f"{self._names(named)} is in already.")
            return
        names = command.names or [guest.name for guest in self._unseated() if guest.id == self._talk.sender]
        if command.guessed and not self._talk.confirm(
            f"Add {listed(names) or 'someone'} to the game?", "joining"
        ):
            raise Cancelled
        for name in names or self._ask_names():
            if (seat := self._seat_called(name)) is None:
                self._add(name)
            elif guest := self._phone_of(name):  # the seat passes to it at the next deal
                self._talk.onlookers.discard(guest)
                self._talk.say(f"{name}, your phone is in {self._from_when()}.")
            elif seat in away:
                self._welcome_back(seat)
            else:
                self._talk.say(f"{name} is in already. For another {name}, add an initial.")

    def _ask_names(self) -> tuple[str, ...]:
        return ask_names(self._talk, "What's their name?", "skip").names or (
            unnamed(len(self._game.setup.seats)),
        )

    def _add(self, name: str) -> None:
        setup, guest = self._game.setup, self._phone_of(name)
        speaks = setup.coop or (
            len(setup.staying) > 1 and len(setup.seats_by(Way.VOICE)) == len(setup.staying)
        )
        way = Way.PHONE if guest else Way.VOICE if speaks else Way.PAPER
        round_ = self._game.open_round
        # A sheet that everyone talks over can take another voice at once.
        is_at_once = (
            setup.coop and not setup.human_reader and {seat.way for seat in setup.seats} == {way, Way.VOICE}
        )
        now = round_.turn.number if round_ and is_at_once and not round_.revealed else None
        joined = Joined(Seat(name, way, guest), now or self._game.next_round)
        if self._has_room_for(joined, guest):
            self._session.record(joined)
            self._talk.onlookers.discard(guest)
            when = "now" if now else self._from_when()
            how = f", and answer {_ANSWERING[way]}" * (self._script.has_sheets and not setup.coop)
            self._tell(len(setup.seats), f"Welcome, {name}. You're in {when}{how}.")

    def _welcome_back(self, seat: int) -> None:
        round_ = self._game.open_round
        was_dealt_in = round_ and not round_.revealed and seat in round_.turn.seats and not round_.moves
        back = Returned(seat, round_.turn.number if round_ and was_dealt_in else self._game.next_round)
        if self._has_room_for(back):
            self._session.record(back)
            self._talk.onlookers.discard(self._game.setup.seats[seat].guest)
            when = "now" if was_dealt_in else self._from_when()
            self._tell(seat, f"Welcome back, {self._session.name(seat)}. You're in {when}.")

    def _has_room_for(self, arrival: Joined | Returned, guest: str = "") -> bool:
        try:
            self._script.check_table(changed(self._game.setup_ahead, arrival))
        except Problem as problem:
            self._talk.say(self._talk.instruction(str(problem)) if guest else str(problem))
            if guest and (phones := self._talk.table.phones):
                phones.hand(guest, Notice("You can watch", (str(problem),)))
            return False
        return True

    def _leave(self, command: Intent) -> None:
        sits_out = command.kind.endswith("-round")
        doing = _GOING[command.kind]
        for seat in self._who(command, f"Who is {doing}?", f"Is {{}} {doing}?", "leaving"):
            if self._game.setup.seats[seat].gone_from is not None:
                self._talk.say(f"{self._session.name(seat)} has left already.")
            else:
                number = self._first_round_without(seat, at_once=command.kind in ("now", "this-round"))
                self._take_out(SatOut(seat, number) if sits_out else Left(seat, number))
        self._void_if_stuck()

    def _void_if_stuck(self) -> None:
        round_ = self._game.open_round
        if round_ and not round_.revealed and not self._script.can_go_on(round_):
            raise RoundVoid

    def _first_round_without(self, seat: int, at_once: bool) -> int:
        """A round that has been scored, or finished on a phone, still counts."""
        game, number = self._game, self._game.round_in_play
        deals = [round_ for round_ in game.rounds if round_.turn.number == number and round_.counts]
        is_on_a_phone = game.setup.seats[seat].way is Way.PHONE
        has_answered = not game.setup.coop and any(
            seat in round_.points or (is_on_a_phone and seat in round_.sheets) for round_ in deals
        )
        return number if number and at_once and not has_answered else game.next_round

    def _take_out(self, going: Left | SatOut) -> None:
        game, name, is_now = (
            self._game,
            self._session.name(going.seat),
            going.number == self._game.round_in_play,
        )
        after, needed = changed(game.setup, going), self._script.players_needed()
        numbers = range(going.number, min(game.next_round, game.last_round) + 1)
        too_few = not game.ended and any(sum(s.is_in(n) for s in after.seats) < needed for n in numbers)
        if isinstance(going, SatOut) and (too_few or not numbers or game.ended):
            why = "That would leave too few to play." if too_few else "There is no next round to sit out."
            self._talk.say(why, "To take a break, say keeper, pause.")
        elif isinstance(going, SatOut):
            self._session.record(going)
            self._tell(going.seat, f"{name} sits out {'this' if is_now else 'the next'} round.")
        elif too_few and is_now:
            endings.end_now(self._script, "That leaves too few to play. End the game", going)
        else:
            self._session.record(going)
            self._talk.onlookers.add(game.setup.seats[going.seat].guest)
            if too_few:
                self._session.record(Shortened(going.number - 1))
            is_later = not is_now and game.open_round and not game.open_round.revealed
            self._tell(going.seat, f"{name} leaves after this round." if is_later else f"Goodbye, {name}.")
            self._talk.say("That leaves too few, so this is the last round." * too_few)

    def _change_way(self, command: Intent) -> None:
        if not self._script.has_sheets:
            self._talk.say("Nobody has to write in this game.")
            return
        way = Way(command.kind) if command.kind else None
        doubt = f"Shall {{}} answer {_ANSWERING[way]}?" if way else ""
        for seat in self._who(command, "Who wants to change?", doubt, "changing"):
            if way is None:
                prompt = f"{self._session.name(seat)}: on paper, aloud, or by phone?"
                way = _WAYS[self._talk.choose(prompt, tuple(_WAYS)).name]
            self._switch(seat, way)

    def _switch(self, seat: int, way: Way) -> None:
        player, phones = self._game.setup_ahead.seats[seat], self._talk.table.phones
        guest = player.guest or self._phone_of(player.name)
        if way is player.way:
            self._talk.say(f"{player.name} answers {_ANSWERING[way]} already.")
        elif way is Way.PHONE and phones is None:
            self._talk.say("Phones are off. To use them, quit, and run keeper resume with the phones option.")
        elif way is Way.PHONE and phones and not guest:
            invitation = phones.invitation()
            self._talk.say(
                f"{player.name}, join at {invitation.address}, with the code {invitation.code} and that name."
            )
        else:
            self._session.record(Switched(seat, way, guest))
            setup = self._game.setup_ahead
            overheard = not setup.coop and setup.privacy is Privacy.OPEN and setup.seats_by(Way.VOICE)[1:]
            warning = "Those who speak will overhear each other, so the scores will be marked."
            self._talk.say(
                f"{player.name} answers {_ANSWERING[way]} {self._from_when()}.",
                self._talk.instruction(warning) if overheard and way is Way.VOICE else "",
            )

    def _who(self, command: Intent, question: str, doubt: str, topic: str) -> list[int]:
        """A request that was only guessed at is put back to the table, as `doubt`."""
        setup, addressed = self._game.setup, self._session.addressed
        seats = [seat for seat in command.players if 0 <= seat < len(setup.seats)] or self._sender()
        seats = (
            seats or ([] if addressed is None else [addressed]) or setup.staying * (len(setup.staying) == 1)
        )
        if not seats:
            return [self._session.ask_seat(question, setup.staying or range(len(setup.seats)))]
        if (command.guessed or self._session.asker() not in (None, *seats)) and doubt:
            ask = self._talk.confirm if seats == self._sender() else self._session.agrees
            seats = [seat for seat in seats if ask(doubt.format(self._session.name(seat)), topic)]
        if not seats:
            raise Cancelled
        return seats

    def _tell(self, seat: int, news: str) -> None:
        round_ = self._game.open_round
        if not (round_ and seat in self._game.still_in(round_)):
            self._session.hand(seat, Notice(news))
        is_to_come = not self._game.ended and self._game.next_round <= self._game.last_round
        self._talk.say(news, standings.rule_for_unequal_rounds(self._session) if is_to_come else "")

    def _from_when(self) -> str:
        game = self._game
        if game.ended or game.next_round > game.last_round:
            return "from the next game"
        return "from the next round" if game.round_in_play else "from this round"

    def is_away(self, seat: int) -> bool:
        player = self._game.setup.seats[seat]
        return player.gone_from is not None or not all(map(player.is_in, self._rounds_at_stake(player)))

    def _rounds_at_stake(self, player: Seat) -> list[int]:
        has_played = any(map(player.is_in, range(1, self._game.next_round)))
        return [*filter(None, [self._game.round_in_play] * has_played), self._game.next_round]

    def _sender(self) -> list[int]:
        seat = self._session.sender(self._talk.sender)
        return [] if seat is None else [seat]

    def _unseated(self) -> list[Guest]:
        phones, seated = self._talk.table.phones, {seat.guest for seat in self._game.setup_ahead.seats}
        return [
            guest for guest in (phones.guests() if phones else ()) if guest.present and guest.id not in seated
        ]

    def _phone_of(self, name: str) -> str:
        return next((guest.id for guest in self._unseated() if guest.name.casefold() == name.casefold()), "")

    def _seat_called(self, name: str) -> int | None:
        names = [seat.name.casefold() for seat in self._game.setup.seats]
        return names.index(name.casefold()) if name.casefold() in names else None

    def _names(self, seats: list[int]) -> str:
        return listed([self._session.name(seat) for seat in seats])
