"""Opening the shared screen and the phones. The web server is imported only if one is wanted."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from keeper import places
from keeper.games.deck import Deck
from keeper.host.phones import Phones
from keeper.screens.screen import Screen
from keeper.storage.files import write_whole
from keeper.tables.inbox import Inbox
from keeper.tables.options import TableOptions

if TYPE_CHECKING:
    from keeper.screens.web.site import Site
    from keeper.tables.phone_scribe import HearRecording


@dataclass(frozen=True)
class Web:
    screen: Screen | None = None
    phones: Phones | None = None
    note: str = ""  # the address, for the terminal to keep in view


@contextmanager
def open_web(
    options: TableOptions, inbox: Inbox, hear_recording: HearRecording | None, deck: Deck
) -> Iterator[Web]:
    """Without `hear_recording`, phones can still dictate if a recogniser is installed."""
    if not (options.screen or options.phones or options.address):
        yield Web()
        return
    from keeper.screens.web.addresses import choose_addresses, room_addresses
    from keeper.screens.web.site import Seating, open_site

    addresses = choose_addresses(options.address, options.phones, room_addresses())
    seating = None
    if options.phones:
        from keeper.tables.phone_scribe import DeckScribe, own_ears

        hear = hear_recording or own_ears(deck, options.recogniser)
        seating = Seating(_certificate(addresses), DeckScribe(deck, hear), inbox.put)
    with open_site(addresses, options.port, seating) as site:
        lines = _addresses(site, open_to_room=len(addresses) > 1)
        print(*lines, sep="\n", file=sys.stderr, flush=True)
        yield Web(site.screen, site.phones, lines[0] if options.screen else lines[-1])


def _certificate(addresses: Sequence[str]) -> Path:
    from keeper.screens.web.certificate import new_certificate, still_serves

    path = places.home() / "certificate.pem"
    with suppress(OSError):
        if still_serves(path.read_bytes(), addresses):
            return path
    write_whole(path, new_certificate(addresses), private=True)
    return path


def _addresses(site: Site, open_to_room: bool) -> list[str]:
    screen = f"Screen: {site.screen_address}{f'#{site.code}' if open_to_room else ''}"
    return [screen, f"Phones: {site.phones.invitation().link}"] if site.phones else [screen]
