"""Opening the shared screen and the phones."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from keeper import places
from keeper.host.kit import Kit
from keeper.screens.web.addresses import choose_addresses, room_addresses
from keeper.screens.web.certificate import new_certificate, still_serves
from keeper.screens.web.site import Earlier, Seating, Site, open_site
from keeper.storage.files import write_whole
from keeper.storage.launches import Launch, keep_launch, launch_of
from keeper.storage.phone_seats import PhoneSeats
from keeper.tables.inbox import Inbox
from keeper.tables.options import TableOptions

if TYPE_CHECKING:
    from keeper.tables.phone_scribe import HearRecording


@contextmanager
def open_web(
    options: TableOptions, inbox: Inbox, hear_recording: "HearRecording | None", in_use: Callable[[], Kit]
) -> Iterator[tuple[Site, str]]:
    """Gives the address to keep in view too. Without `hear_recording`, phones use ears of their own."""
    addresses = choose_addresses(options.address, options.phones, room_addresses())
    seating = None
    if options.phones:
        from keeper.tables.phone_scribe import DeckScribe, own_ears

        hear = hear_recording or own_ears(in_use, options.recogniser)
        seating = Seating(_certificate(addresses), DeckScribe(in_use, hear), PhoneSeats())
    last = launch_of(options.resumed)
    earlier = Earlier(last.code, last.ports) if last.code else None
    with open_site(addresses, options.port, inbox.put, seating, earlier) as site:
        keep_launch(
            Launch(options.screen, options.phones, options.address, site.code, site.ports), options.resumed
        )
        lines = _addresses(site, open_to_room=len(addresses) > 1)
        print(*lines, sep="\n", file=sys.stderr, flush=True)
        yield site, lines[0] if options.screen else lines[-1]


def _certificate(addresses: Sequence[str]) -> Path:
    path = places.home() / "certificate.pem"
    with suppress(OSError):
        if still_serves(path.read_bytes(), addresses):
            return path
    write_whole(path, new_certificate(addresses), private=True)
    return path


def _addresses(site: Site, open_to_room: bool) -> list[str]:
    screen = f"Screen: {site.screen_address}{f'#{site.code}' if open_to_room else ''}"
    return [screen, f"Phones: {site.phones.invitation().link}"] if site.phones else [screen]
