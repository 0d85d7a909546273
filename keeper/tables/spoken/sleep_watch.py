"""Noticing that the computer slept."""

import threading
import time

_TICK_SECONDS = 0.25
_SHORTEST_SLEEP_SECONDS = 4.0


class SleepWatch:
    def __init__(self) -> None:
        self._sleeps = 0
        self._last_look = time.time()  # the monotonic clock stops during sleep on Linux and macOS
        self._worked = time.process_time()
        self._looking = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._watch, name="sleep watch", daemon=True).start()

    def sleeps(self) -> int:
        with self._looking:
            now, worked = time.time(), time.process_time()
            gap = now - self._last_look
            # Loading a model can hold up every thread too, but that is work.
            self._sleeps += gap > _SHORTEST_SLEEP_SECONDS and worked - self._worked < gap / 8
            self._last_look, self._worked = now, worked
            return self._sleeps

    def close(self) -> None:
        self._closed.set()

    def _watch(self) -> None:
        while not self._closed.wait(_TICK_SECONDS):
            self.sleeps()
