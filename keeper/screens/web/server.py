"""Running uvicorn beside the game, on a thread of its own."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from keeper.screens.web import limits


@dataclass(frozen=True)
class Port:
    sockets: list[socket.socket]
    certificate: Path | None = None


@contextmanager
def serving(app: ASGIApp, listeners: Sequence[Port], each_second: Callable[[], None]) -> Iterator[None]:
    servers = [uvicorn.Server(_config(app, listener.certificate)) for listener in listeners]

    async def serve() -> None:
        pairs = zip(servers, listeners, strict=True)
        running = [asyncio.create_task(server.serve(listener.sockets)) for server, listener in pairs]
        while (await asyncio.wait(running, timeout=1))[1]:
            await asyncio.to_thread(each_second)  # it writes to disk

    thread = threading.Thread(target=lambda: asyncio.run(serve()), name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        for server in servers:
            # A sleeping phone never answers the goodbye of its connection.
            server.should_exit = server.force_exit = True
        thread.join(timeout=2)


def _config(app: ASGIApp, certificate: Path | None) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        http=Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        limit_concurrency=2 * limits.CONNECTIONS,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=1,
        ssl_certfile=certificate,
    )
    config.load()
    # A browser that balks at the certificate, or speaks HTTPS to the plain port, is nothing to report.
    logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
    return config


class Connection(H11Protocol):
    """It cannot hold its place by sending half a request. uvicorn alone would wait for ever."""

    _waiting_since = 0.0
    _received = 0  # bytes of the request that is coming in

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._make_room()
        super().connection_made(transport)
        self._waiting_since = self.loop.time()
        self._mind_the_time()

    def data_received(self, data: bytes) -> None:
        if not self._received:
            self._waiting_since = self.loop.time()
        self._received += len(data)
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._waiting_since, self._received = self.loop.time(), 0
        super().on_response_complete()

    def _is_owed_a_reply(self) -> bool:
        return self.conn.their_state not in (h11.IDLE, h11.SEND_BODY)

    def _deadline(self) -> float:
        """A long recording earns its time as it arrives."""
        return self._waiting_since + limits.REQUEST_SECONDS + self._received / limits.SLOWEST_BYTES_A_SECOND

    def _mind_the_time(self) -> None:
        between_requests = self.timeout_keep_alive_task is not None  # uvicorn times those
        if not (between_requests or self._is_owed_a_reply()) and self.loop.time() > self._deadline():
            self._drop()
        elif self in self.connections:
            self.loop.call_later(1, self._mind_the_time)

    def _make_room(self) -> None:
        waiting = [each for each in self.connections if isinstance(each, Connection)]
        waiting = [each for each in waiting if not each._is_owed_a_reply()]
        if waiting and len(self.connections) >= limits.CONNECTIONS:
            min(waiting, key=Connection._deadline)._drop()

    def _drop(self) -> None:
        self.connections.discard(self)
        self.transport.abort()
