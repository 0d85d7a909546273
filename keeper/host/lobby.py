"""Seating the guests who join by phone."""

from collections.abc import Sequence
from dataclasses import replace

from keeper.games.setup import Seat, Way
from keeper.host.phones import Guest, Phones
from keeper.host.talk import Talk
from keeper.host.views import Notice
from keeper.host.wishes import unnamed
from keeper.prose import counted, listed

_INVITATION = "To answer by phone, scan the code and give your name. When all are in, say keeper, ready."


def seat_guests(talk: Talk, phones: Phones, names: Sequence[str], least: int, most: int) -> tuple[Seat, ...]:
    """`names` are the players already known, some of whom may join by phone."""
    while True:
        _wait_for_guests(talk, phones, names)
        seats = _match(names, phones.guests())[:most]
        if not names and len(seats) < most:
            fewest = max(0, least - len(seats))
            without = talk.ask_number("How many are playing without a phone?", fewest, most - len(seats))
            seats += [Seat(unnamed(index)) for index in range(len(seats), len(seats) + without)]
        if len(seats) >= least:
            break
        talk.say(f"This game needs {counted(least, 'player')}.")
    seated = {seat.guest for seat in seats}
    for guest in phones.guests():
        phones.hand(
            guest.id, None if guest.id in seated else Notice("The table is full", ("You can watch.",))
        )
    return tuple(seats)


def welcome_back(talk: Talk, seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """Seats from an earlier launch. Whoever had a phone and has none now answers by voice."""
    phones = talk.table.phones
    expected = tuple(Guest(seat.guest, seat.name, present=False) for seat in seats if seat.way is Way.PHONE)
    if not expected:
        return tuple(seats)
    if phones is None:
        talk.say(f"Without phones, {listed([guest.name for guest in expected])} will answer aloud.")
        return tuple(Seat(seat.name) if seat.way is Way.PHONE else seat for seat in seats)
    phones.expect_back(expected)
    _wait_for_guests(talk, phones, [guest.name for guest in expected])
    ids = {guest.name.casefold(): guest.id for guest in phones.guests()}
    return tuple(
        replace(seat, guest=ids.get(seat.name.casefold(), seat.guest)) if seat.guest else seat
        for seat in seats
    )


def _wait_for_guests(talk: Talk, phones: Phones, names: Sequence[str]) -> None:
    def all_in() -> bool:
        talk.table.show(phones.invitation())
        here = [guest for guest in phones.guests() if guest.present]
        seats = _match(names, here)
        return bool(names) and all(seat.guest for seat in seats[: len(names)])

    with talk.moment("We are waiting for phones to join.", _INVITATION):
        if not all_in():
            talk.say(_INVITATION)
            talk.until("ready", "finished", "continue", done=all_in)


def _match(names: Sequence[str], guests: Sequence[Guest]) -> list[Seat]:
    """A guest takes the seat of that name, or else a seat that has only a number, or else a new one."""
    seats = [Seat(name) for name in names]
    by_name = {name.casefold(): index for index, name in enumerate(names)}
    taken = {by_name.get(guest.name.casefold()) for guest in guests}
    free = [index for index, name in enumerate(names) if name == unnamed(index) and index not in taken]
    for guest in guests:
        index = by_name.get(guest.name.casefold())
        if index is None:
            index = free.pop(0) if free else len(seats)
        seats[index : index + 1] = [Seat(guest.name, Way.PHONE, guest.id)]
    return seats
