"""Waiting for phones to join, or to come back."""

from collections.abc import Callable
from dataclasses import replace

from keeper.games.setup import Seat, Setup, Way
from keeper.host.conversation.talk import Talk
from keeper.host.phones import Guest, Phones
from keeper.language.intents.intent import Intent
from keeper.language.intents.question import Choice
from keeper.prose import listed

_INVITATION = "To answer by phone, scan the code. When all are in, say keeper, ready."


def welcome_back(talk: Talk, setup: Setup, number: int = 1) -> tuple[Seat, ...]:
    """Seats from an earlier launch, in this round. Whoever had a phone and has none now answers by voice."""
    phones, seats = talk.table.phones, setup.seats
    held = (seat for seat in seats if seat.guest and (seat.gone_from is None or seat.gone_from > number))
    expected = tuple(Guest(seat.guest, seat.name, present=False) for seat in held)
    needed = [seat.name for seat in seats if seat.way is Way.PHONE and seat.gone_from is None]
    if phones:
        phones.expect_back(expected, guarded=bool(setup.house.get("keeper_deals")))
    if not any(seat.guest for seat in seats):
        return tuple(seats)
    if phones is None:
        talk.say(f"Without phones, {listed(needed)} will answer aloud." * bool(needed))
        return tuple(
            replace(seat, guest="", way=Way.VOICE if seat.way is Way.PHONE else seat.way) for seat in seats
        )

    def are_back() -> bool:
        here = {key for each in phones.guests() if each.present for key in (each.id, each.name.casefold())}
        return all({seat.guest, seat.name.casefold()} & here for seat in seats if seat.name in needed)

    if needed:
        with talk.buttons.in_a_game(lambda: frozenset(guest.id for guest in expected)):
            wait_for_guests(talk, phones, are_back)
    ids = {guest.name.casefold(): guest.id for guest in phones.guests()}
    return tuple(
        replace(seat, guest=ids.get(seat.name.casefold(), seat.guest)) if seat.guest else seat
        for seat in seats
    )


def wait_for_guests(talk: Talk, phones: Phones, are_all_in: Callable[[], bool]) -> None:
    def all_in() -> bool:
        talk.table.show(phones.invitation())
        return are_all_in()

    with talk.moment("We are waiting for phones to join.", _INVITATION):
        if not all_in():
            everyone = Choice("Everyone is in", Intent("ready"))
            talk.until("ready", "finished", "continue", done=all_in, choices=[everyone], prompt=_INVITATION)
