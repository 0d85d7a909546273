"""Time, and work that takes time. Everything that listens or speaks is handed one, so tests can hurry it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

_TICK_SECONDS = 0.01


class Clock:
    def __init__(self) -> None:
        self._work_done = threading.Event()

    def now(self) -> float:
        return time.monotonic()

    def tick(self) -> None:
        """Let a moment pass."""
        self._work_done.wait(_TICK_SECONDS)
        self._work_done.clear()

    def start(self, work: Callable[[], T]) -> Future[T]:
        """In the background. Not in a pool, whose threads would hold up the exit behind a hung voice."""
        future: Future[T] = Future()

        def run() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
            self._work_done.set()

        threading.Thread(target=run, daemon=True).start()
        return future
