"""How much a browser may ask of keeper, and the refusal when it asks more."""

import time
from collections import deque
from collections.abc import Callable

SEATS = 13
NAME_LETTERS = 20
TEXT_LETTERS = 200
JSON_BYTES = 8192
RECORDING_SECONDS = 30
RECORDING_RATES = range(8000, 48001)
RECORDINGS_WAITING = 6
POLL_SECONDS = 5
AWAY_SECONDS = 30
CONNECTIONS = 100  # on each of two ports, and a Mac allows a program 256 open files
REQUEST_SECONDS = 10
SLOWEST_BYTES_A_SECOND = 20_000

# Each is so many, within so many seconds.
REQUESTS = (300, 10)
WRONG_CODES = (10, 60)
REPLIES = (20, 10)


class Refusal(Exception):
    """A request that keeper will not serve. The message is shown to the guest."""

    def __init__(self, status: int, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.reason = reason  # for the page to act on


class Allowance:
    """A sliding window for each caller."""

    def __init__(self, limit: tuple[int, int], what: str, clock: Callable[[], float] = time.monotonic):
        self._count, self._seconds = limit
        self._what = what
        self._clock = clock
        self._spent: dict[str, deque[float]] = {}

    def check(self, caller: str) -> None:
        since = self._clock() - self._seconds
        self._spent = {who: times for who, times in self._spent.items() if times[-1] > since}
        times = self._spent.get(caller, deque())
        if len(times) == self._count and times[0] > since:
            limit = f"the limit is {self._count} in {self._seconds} seconds"
            raise Refusal(429, f"Too many {self._what}: {limit}. Wait a little and try again.")

    def spend(self, caller: str) -> None:
        self.check(caller)
        self._spent.setdefault(caller, deque(maxlen=self._count)).append(self._clock())
