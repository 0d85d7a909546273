"""Guests who leave by phone, and phones that ask for a seat that is held."""

from collections.abc import Callable

from keeper.host.conversation.talk import Talk
from keeper.host.phones import Request


def settle_requests(talk: Talk, on_leaving: Callable[[Request], None] = lambda request: None) -> None:
    phones = talk.table.phones
    while phones and (request := next(iter(phones.requests()), None)):
        name, granted = request.guest.name, False
        if request.leaving:
            phones.settle(request, granted=True)
            on_leaving(request)
            continue
        # While the seat's own phone is in touch, no other phone can give it away.
        own = [guest.id for guest in phones.guests() if guest.id == request.guest.id and guest.present]
        try:
            with talk.buttons.only_for(own or None, name):
                granted = talk.confirm(f"A new phone is asking for {name}'s seat. Is that {name}?")
        finally:
            phones.settle(request, granted)
        talk.say(f"Welcome back, {name}." if granted else "I've turned it away.")
