"""Keeping the seats in step with the phones: who has joined, gone, or taken another name."""

from dataclasses import replace

from keeper.games.facts import Left, Locked, SatOut, Switched
from keeper.games.setup import TEAM, GameName, Way
from keeper.host.phones import Guest, Request
from keeper.host.rounds.party import Party
from keeper.host.rounds.script import RoundVoid
from keeper.language.intents import question as questions
from keeper.language.intents.intent import Intent
from keeper.language.intents.question import Choice


class PhoneGuests(Party):
    def catch_up(self) -> None:
        """Before a deal, when no announcement can spoil a reading."""
        phones = self._talk.table.phones
        guests = {guest.id: guest for guest in phones.guests()} if phones else {}
        for index, seat in enumerate(self._game.setup.seats) if phones else ():
            if seat.guest and seat.guest not in guests:
                self.see_off(Request(Guest(seat.guest, seat.name, present=False), leaving=True))
            elif seat.guest and guests[seat.guest].name != seat.name:
                self._rename(index, guests[seat.guest])
            elif seat.guest and not guests[seat.guest].present and self._missed_the_last_round(index):
                self._ask_if_gone(index)
        for guest in self._unseated():
            if guest.id in self._talk.onlookers:
                continue
            if (namesake := self._seat_called(guest.name)) is None:
                self._add(guest.name)
            elif self._game.setup.seats[namesake].guest in guests:
                self._refuse_name(guest)
            else:
                self._hand_over(namesake, guest)

    def see_off(self, request: Request) -> None:
        seat, round_ = self._session.sender(request.guest.id), self._game.open_round
        if seat is None or self._game.setup.seats[seat].gone_from is not None:
            return
        scorer = TEAM if self._game.setup.coop else seat
        if round_ and request.finished is not None and scorer not in round_.sheets:
            is_a_row = self._game.setup.game is GameName.SHIFT
            self._session.record(
                Locked(scorer, request.finished if is_a_row else tuple(filter(None, request.finished))),
                round_,
            )
        self._take_out(Left(seat, self._first_round_without(seat, at_once=True)))
        if self._game.setup.seats[seat].gone_from is None:
            self._hold_the_seat(seat, request.guest)
        self._void_if_stuck()

    def _hold_the_seat(self, seat: int, guest: Guest) -> None:
        """The table would not end the game, and cannot play on without them."""
        talk, phones = self._talk, self._talk.table.phones
        assert phones

        def is_back() -> bool:
            return any(each.id == guest.id and each.present for each in phones.guests())

        phones.expect_back((replace(guest, present=False),))
        choices = [Choice("End the game", Intent("end-game"))]
        while talk.until(
            "end-game", done=is_back, choices=choices, prompt=f"I'm holding the seat for {guest.name}."
        ):
            self._take_out(Left(seat, self._first_round_without(seat, at_once=True)))
        if self._game.open_round:
            raise RoundVoid(f"{guest.name} is back.")

    def _missed_the_last_round(self, seat: int) -> bool:
        game = self._game
        if game.ended or game.round_in_play or not game.setup.seats[seat].is_in(game.next_round):
            return False
        theirs = [
            each.sheets[seat] for each in game.scored_rounds if seat in each.sheets and game.is_a_contest
        ]
        return (
            bool(theirs) and not any(theirs[-1]) and len(game.setup.staying) > self._script.players_needed()
        )

    def _ask_if_gone(self, seat: int) -> None:
        """If nobody says, they sit the round out, so that they neither hold it up nor score nothing."""
        prompt, question = f"Has {self._session.name(seat)} gone?", questions.yes_no(topic="leaving")
        has_gone = self._talk.ask_briefly(prompt, question, lambda reply: reply.yes_no, "Say yes or no.")
        if has_gone is not False:
            self._take_out((Left if has_gone else SatOut)(seat, self._game.next_round))

    def _hand_over(self, seat: int, guest: Guest) -> None:
        self._session.record(Switched(seat, Way.PHONE, guest.id))
        if self._game.setup.seats[seat].gone_from is None:
            self._talk.say(f"{guest.name} answers by phone {self._from_when()}.")
        else:
            self._welcome_back(seat)

    def _rename(self, index: int, guest: Guest) -> None:
        setup = self._game.setup
        if self._seat_called(guest.name) not in (None, index):
            self._refuse_name(guest)
            return
        self._session.agree(seats=setup.with_seat(index, replace(setup.seats[index], name=guest.name)).seats)
        self._talk.say(f"{setup.seats[index].name} is now {guest.name}.")

    def _refuse_name(self, guest: Guest) -> None:
        if phones := self._talk.table.phones:
            phones.note(guest.id, f"Another player is called {guest.name}. Change your name, under More.")
