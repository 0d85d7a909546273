"""The pages, and the requests that they make."""

from collections.abc import Collection
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from keeper.host.views import Invitation
from keeper.screens.web import limits, wire
from keeper.screens.web.feed import Feed
from keeper.screens.web.guard import Door, Guard, address_of, is_local, refusal_reply
from keeper.screens.web.hub import Hub
from keeper.screens.web.limits import Allowance, Refusal, field, read_json, read_recording, whole_number
from keeper.screens.web.seat import PhoneSeat

# Stated here because Windows takes its types from the registry, where they are often wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def make_app(feed: Feed, hub: Hub | None, code: str, hosts: Collection[str]) -> ASGIApp:
    door = Door(code)
    seats = _Seats(feed, hub, door) if hub else None
    pages = _Pages(feed, door, hub.invitation() if hub else None)
    app = Starlette(routes=[*pages.routes(), *(seats.routes() if seats else [])])
    app.add_exception_handler(Refusal, _refuse)
    return Guard(app, hosts, seats.caller if seats else address_of)


async def _refuse(_request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refusal)
    return refusal_reply(refusal)


def _credential(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer").strip()


def _is_private(request: Request) -> bool:
    return request.scope["scheme"] == "https" or is_local(request)


class _Pages:
    def __init__(self, feed: Feed, door: Door, invitation: Invitation | None) -> None:
        self._feed = feed
        self._door = door
        self._invitation = invitation
        files = (Path(__file__).parent / "static").iterdir()
        self._files = {file.name: file.read_bytes() for file in files if file.suffix in _TYPES}

    def routes(self) -> list[Route]:
        return [
            Route("/", self._home),
            Route("/screen", self._screen),
            Route("/static/{name}", self._static),
            Route("/api/screen", self._stage),
        ]

    async def _home(self, request: Request) -> Response:
        if self._invitation is None:
            return self._file("screen.html")
        if _is_private(request):
            return self._file("phone.html")
        return RedirectResponse(self._invitation.link.partition("#")[0])  # without the code

    async def _screen(self, _request: Request) -> Response:
        return self._file("screen.html")

    async def _static(self, request: Request) -> Response:
        return self._file(request.path_params["name"])

    async def _stage(self, request: Request) -> Response:
        if not is_local(request):
            self._door.admit(request, _credential(request))
        feed, after = self._feed, request.query_params.get("after")
        await feed.wait_until(lambda: str(feed.version) != after)
        # The version is read first: a change in between is then sent twice, rather than never.
        progress = {"version": feed.version, "over": feed.over}
        join = self._invitation and {"address": self._invitation.address, "code": self._invitation.code}
        return JSONResponse({**progress, "join": join, **wire.for_screen(feed.screen.stage)})

    def _file(self, name: str) -> Response:
        if name not in self._files:
            raise Refusal(404, "There is no such file.")
        return Response(self._files[name], media_type=_TYPES[Path(name).suffix])


class _Seats:
    def __init__(self, feed: Feed, hub: Hub, door: Door) -> None:
        self._feed = feed
        self._hub = hub
        self._door = door
        self._replies = Allowance(limits.REPLIES, "messages")

    def routes(self) -> list[Route]:
        return [
            Route("/api/join", self._join, methods=["POST"]),
            Route("/api/seat", self._follow),
            Route("/api/seat/draft", self._write, methods=["POST"]),
            Route("/api/seat/voice", self._dictate, methods=["POST"]),
            Route("/api/seat/say", self._say, methods=["POST"]),
        ]

    def caller(self, request: Request) -> str:
        """Phones behind one address each have their own allowance."""
        seat = self._hub.seat_of(_credential(request))
        return seat.id if seat else address_of(request)

    async def _join(self, request: Request) -> Response:
        if not _is_private(request):
            raise Refusal(403, "Phones join over HTTPS. Scan the code that keeper shows.")
        fields = await read_json(request)
        self._door.admit(request, field(fields, "code", str, ""))
        token = self._hub.join(field(fields, "name", str), field(fields, "returning", bool, False))
        return JSONResponse({"token": token})

    async def _follow(self, request: Request) -> Response:
        seat, after = self._seat(request), request.query_params.get("after")
        await self._feed.wait_until(lambda: str(self._feed.version + seat.version) != after)
        return self._state(seat)

    async def _write(self, request: Request) -> Response:
        seat, fields = self._seat(request), await read_json(request)
        boxes = field(fields, "boxes", dict, {})
        edits = {whole_number(index, "box"): field(boxes, index, str) for index in boxes}
        done = field(fields, "done", bool) if "done" in fields else None
        self._hub.write(seat, field(fields, "sheet", int), edits, done)
        return self._state(seat)

    async def _dictate(self, request: Request) -> Response:
        seat, query = self._seat(request), request.query_params
        sheet, take = (whole_number(query.get(name, ""), name) for name in ("sheet", "take"))
        self._hub.dictate(seat, sheet, take, await read_recording(request))
        return self._state(seat)

    async def _say(self, request: Request) -> Response:
        seat = self._seat(request)
        self._replies.spend(seat.id)
        self._hub.say(seat, field(await read_json(request), "text", str))
        return self._state(seat)

    def _seat(self, request: Request) -> PhoneSeat:
        seat = self._hub.seat_of(_credential(request))
        if seat is None:
            raise Refusal(401, "This phone has no seat in this game. Join again.", "seat")
        self._hub.touch(seat)
        return seat

    def _state(self, seat: PhoneSeat) -> Response:
        feed, seat = self._feed, self._hub.snapshot(seat)
        progress = {"version": feed.version + seat.version, "over": feed.over}
        return JSONResponse({**progress, **wire.for_seat(feed.screen.stage, seat, self._hub.scribe.can_hear)})
