"""Reading what a browser sent, without trusting its size or its shape."""

import json
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request

from keeper.screens.web import limits
from keeper.screens.web.limits import Refusal
from keeper.screens.web.seat import Recording

T = TypeVar("T")


async def read_json(request: Request) -> dict[str, Any]:
    body = await _read(request, limits.JSON_BYTES, f"the limit is {limits.JSON_BYTES} bytes")
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Refusal(400, "The request must be a JSON object.")
    return fields


def field(fields: dict[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    value = fields.get(name, default)
    if type(value) is not kind:
        raise Refusal(400, f"The request has no usable {name!r}.")
    return value


def whole_number(text: str, name: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Refusal(400, f"The request has no usable {name!r}.")
    return int(text)


async def read_recording(request: Request) -> Recording:
    rate, rates = whole_number(request.query_params.get("rate", ""), "rate"), limits.RECORDING_RATES
    if rate not in rates:
        raise Refusal(400, f"A recording needs a rate from {rates[0]} to {rates[-1]} Hz.")
    seconds = limits.RECORDING_SECONDS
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
