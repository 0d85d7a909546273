"""How much a browser may send, and reading it without trusting its size or its shape."""

import json
import time
from collections import deque
from collections.abc import Callable
from typing import TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request

from keeper.prose import printable
from keeper.screens.web.seat import Recording

T = TypeVar("T")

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
SEATS_ASKED_FOR = (10, 60)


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


async def read_json(request: Request, shape: type[T]) -> T:
    body = await _read(request, JSON_BYTES, f"the limit is {JSON_BYTES} bytes")
    try:
        # msgspec's own parser would refuse a whole draft for half an emoji.
        return msgspec.convert(json.loads(body), shape, str_keys=True)
    except (msgspec.MsgspecError, RecursionError, ValueError) as error:
        raise Refusal(400, f"keeper cannot use that request: {error}.") from None


def checked_message(text: str) -> str:
    if not (text := checked_text(text)):
        raise Refusal(400, "There is nothing to send.")
    return text


def checked_text(text: str) -> str:
    if len(text) > TEXT_LETTERS:
        raise Refusal(413, f"That is too long: the limit is {TEXT_LETTERS} letters.")
    return printable(text)


def whole_number(text: str, name: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Refusal(400, f"The request has no usable {name!r}.")
    return int(text)


async def read_recording(request: Request) -> Recording:
    rate, rates = whole_number(request.query_params.get("rate", ""), "rate"), RECORDING_RATES
    if rate not in rates:
        raise Refusal(400, f"A recording needs a rate from {rates[0]} to {rates[-1]} Hz.")
    seconds = RECORDING_SECONDS
    samples = await _read(request, 2 * rate * seconds, f"a recording may last {seconds} seconds")
    if not samples or len(samples) % 2:
        raise Refusal(400, "A recording must be mono 16-bit samples.")
    return Recording(samples, rate)


async def _read(request: Request, most: int, limit: str) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise Refusal(413, f"That is too long: {limit}.")
    except ClientDisconnect:
        raise Refusal(400, "The request was cut short.") from None
    return bytes(body)
