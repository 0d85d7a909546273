"""Keeping the seats in step with the phones: who has joined, gone, or taken another name."""

from dataclasses import replace

from keeper.games.facts import Left, Switched
from keeper.games.setup import Way
from keeper.host.phones import Guest
from keeper.host.rounds.party import Party


class PhoneGuests(Party):
    def catch_up(self) -> None:
        """Before a deal, when no announcement can spoil a reading."""
        phones = self._talk.table.phones
        guests = {guest.id: guest for guest in phones.guests()} if phones else {}
        for index, seat in enumerate(self._game.setup.seats) if phones else ():
            if seat.guest and seat.guest not in guests:
                self.see_off(Guest(seat.guest, seat.name, present=False))
            elif seat.guest and guests[seat.guest].name != seat.name:
                self._rename(index, guests[seat.guest])
        for guest in self._unseated():
            if guest.id in self._talk.onlookers:
                continue
            if (namesake := self._seat_called(guest.name)) is None:
                self._add(guest.name)
            elif self._game.setup.seats[namesake].guest in guests:
                self._refuse_name(guest)
            else:
                self._hand_over(namesake, guest)

    def see_off(self, guest: Guest) -> None:
        for index, seat in enumerate(self._game.setup.seats):
            if seat.guest == guest.id and seat.gone_from is None:
                self._take_out(Left(index, self._first_round_without(index, at_once=True)))
                self._void_if_stuck()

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
