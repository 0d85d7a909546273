"""The one place where a spoken table waits. The room is listened to meanwhile."""

import math
from collections.abc import Callable
from typing import TypeVar

from keeper.speech.devices.clock import Clock

T = TypeVar("T")


class Loop:
    def __init__(self, clock: Clock, each_tick: Callable[[], None] = lambda: None) -> None:
        self.now, self.start = clock.now, clock.start
        self._clock, self._each_tick = clock, each_tick

    def until(self, done: Callable[[], T], within: float = math.inf) -> T:
        """The first true result of `done`, or its last if the seconds run out."""
        deadline = self.now() + within
        while True:
            self._each_tick()
            if (result := done()) or self.now() >= deadline:
                return result
            self._clock.tick()
