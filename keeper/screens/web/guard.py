"""What every request must pass, and the headers that every reply carries."""

import secrets
from collections.abc import Callable, Collection
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keeper.screens.web import limits
from keeper.screens.web.limits import Allowance, Refusal

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'"
    ),
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
# No vowels, so that it spells nothing, and none of the pairs that are misread, such as 5 and S.
_CODE_LETTERS = "CDFHJKMNPRTVWX3479"


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def is_local(request: Request) -> bool:
    return bool(request.client) and ip_address(address_of(request)).is_loopback


def refusal_reply(refusal: Refusal) -> Response:
    return JSONResponse({"error": str(refusal), "reason": refusal.reason}, refusal.status)


class Door:
    """Asks for the game's code."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._guesses = Allowance(limits.WRONG_CODES, "wrong codes")

    def admit(self, request: Request, code: str) -> None:
        code = "".join(filter(str.isalnum, code)).upper()
        if not code:
            raise Refusal(403, "Give the game's code. keeper shows it on the laptop.", "code")
        self._guesses.check(address_of(request))
        if not secrets.compare_digest(code.encode(), self._code.encode()):
            self._guesses.spend(address_of(request))
            raise Refusal(403, "That is not this game's code. keeper shows it on the laptop.", "code")


class Guard:
    """Checking Host stops a web site that points its own name here; checking Origin stops its scripts."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], caller: Callable[[Request], str]) -> None:
        self._app = app
        self._hosts = hosts
        self._caller = caller
        self._requests = Allowance(limits.REQUESTS, "requests")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        reply = self._app
        try:
            self._check(Request(scope))
        except Refusal as refusal:
            reply = refusal_reply(refusal)
        await reply(scope, receive, send_with_headers)

    def _check(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.partition(":")
        if name not in self._hosts or (port and not port.isdecimal()):
            raise Refusal(400, "keeper does not answer to that name. Use the address that it shows.")
        own = f"{request.scope['scheme']}://{host}"
        if request.headers.get("origin", own).lower() != own:
            raise Refusal(403, "Only keeper's own pages may ask that.")
        self._requests.spend(self._caller(request))
