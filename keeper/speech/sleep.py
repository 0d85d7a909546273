"""Noticing that the computer slept."""

import threading
import time

_TICK_SECONDS = 0.25
_SHORTEST_SLEEP_SECONDS = 4.0


class SleepWatch:
    def __init__(self) -> None:
        self._sleeps = 0
        self._last_look = time.time()  # the monotonic clock stops during sleep on Linux and macOS
        self._looking = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="sleep watch", daemon=True).start()

    def sleeps(self) -> int:
        with self._looking:
            now = time.time()
            self._sleeps += now - self._last_look > _SHORTEST_SLEEP_SECONDS
            self._last_look = now
            return self._sleeps

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        while not self._closed.wait(_TICK_SECONDS):
            self.sleeps()
