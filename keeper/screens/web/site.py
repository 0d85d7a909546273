"""Putting the web parts together for one game."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from keeper.host.phones import Phones
from keeper.host.table import Heard
from keeper.host.views import Invitation
from keeper.screens.stage import StageScreen
from keeper.screens.web.addresses import USUAL_PORT, listen, port_of
from keeper.screens.web.feed import Feed
from keeper.screens.web.guard import new_code
from keeper.screens.web.hub import Hub
from keeper.screens.web.roster import Locker
from keeper.screens.web.routes import make_app
from keeper.screens.web.seat import Scribe
from keeper.screens.web.server import Port, serving
from keeper.screens.web.wire import qr_rows

_PARTING_SECONDS = 0.5


@dataclass(frozen=True)
class Seating:
    """What phones need beyond a shared screen."""

    certificate: Path
    scribe: Scribe
    locker: Locker | None = None


@dataclass(frozen=True)
class Site:
    screen: StageScreen
    phones: Phones | None
    screen_address: str
    code: str
    ports: tuple[int, ...]


@dataclass(frozen=True)
class Earlier:
    """Where the pages of a game that is being resumed will look for it."""

    code: str
    ports: Sequence[int]


@contextmanager
def open_site(
    addresses: Sequence[str],
    port: int | None,
    tell: Callable[[Heard], None],
    seating: Seating | None,
    earlier: Earlier | None = None,
) -> Iterator[Site]:
    """The screen is served on `port`, and phones over HTTPS on the next."""
    feed, code, hub = Feed(), earlier.code if earlier else new_code(), None
    before = earlier.ports if earlier and not port else ()
    with ExitStack() as stack:

        def listener(ports: Sequence[int], certificate: Path | None = None) -> Port:
            return Port([stack.enter_context(one) for one in listen(addresses, ports)], certificate)

        listeners = [
            listener(
                [*before[:1], *([*range(USUAL_PORT, USUAL_PORT + 10, 2), 0] if port is None else [port])]
            )
        ]
        plain_port = port_of(listeners[0].sockets)
        address = f"http://{addresses[0]}:{plain_port}"
        if seating:
            ports = [0] if port == 0 else [plain_port + 1] if port else [min(plain_port + 1, 65535), 0]
            listeners.append(listener([*before[1:], *ports], seating.certificate))
            # Browsers assume HTTP for an address that is typed, so that is the one to show. It redirects.
            link = f"https://{addresses[0]}:{port_of(listeners[1].sockets)}/#{code}"
            hub = Hub(Invitation(link, address, code), seating.scribe, tell, feed.wake, locker=seating.locker)
            hub.is_resuming = earlier is not None
            qr_rows(link)  # now, so that no request waits for it
            stack.callback(hub.close)
        app = make_app(feed, hub, code, {*addresses, "localhost"}, tell)
        stack.enter_context(serving(app, listeners, hub.each_second if hub else lambda: None))
        stack.callback(_say_goodbye, feed)
        yield Site(
            feed.screen, hub, f"{address}/screen", code, tuple(port_of(each.sockets) for each in listeners)
        )


def _say_goodbye(feed: Feed) -> None:
    """Give the pages time to fetch the final scores, which they then keep."""
    feed.end()
    if feed.followed:
        time.sleep(_PARTING_SECONDS)
