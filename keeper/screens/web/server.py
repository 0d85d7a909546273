"""Running uvicorn beside the game, on a thread of its own."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from keeper.screens.web import limits
from keeper.screens.web.connection import Connection


@dataclass(frozen=True)
class Listener:
    sockets: list[socket.socket]
    certificate: Path | None = None


@contextmanager
def serving(app: ASGIApp, listeners: Sequence[Listener], each_second: Callable[[], None]) -> Iterator[None]:
    servers = [uvicorn.Server(_config(app, listener.certificate)) for listener in listeners]

    async def serve() -> None:
        pairs = zip(servers, listeners, strict=True)
        running = [asyncio.create_task(server.serve(listener.sockets)) for server, listener in pairs]
        while (await asyncio.wait(running, timeout=1))[1]:
            each_second()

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
