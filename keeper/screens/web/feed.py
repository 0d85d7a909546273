"""The stage, as pages follow it: a request waits here until there is something new."""

import asyncio
import contextlib
from collections.abc import Callable

from keeper.host.controls import Controls
from keeper.host.views import Notice, is_secret
from keeper.screens.stage import StageScreen
from keeper.screens.web.limits import POLL_SECONDS


class Feed:
    def __init__(self) -> None:
        self.screen = StageScreen(self._stage_changed)
        self.version = 0
        self.over = False
        self.followed = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._news = asyncio.Event()

    def wake(self) -> None:
        """Safe from any thread."""
        if self._loop:
            with contextlib.suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._announce)

    def end(self) -> None:
        if is_secret(self.screen.stage.view):
            self.screen.show(Notice("Stopped"))
        self.screen.listening(False)
        self.screen.countdown(None)
        self.screen.offer(Controls(overview=self.screen.stage.controls.overview))
        self.over = True
        self._stage_changed()

    async def wait_until(self, ready: Callable[[], bool]) -> None:
        self._loop, self.followed = asyncio.get_running_loop(), True
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                while not (self.over or ready()):
                    await self._news.wait()

    def _stage_changed(self) -> None:
        self.version += 1
        self.wake()

    def _announce(self) -> None:
        self._news.set()
        self._news = asyncio.Event()
