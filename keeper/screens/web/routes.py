"""The pages, and the requests that they make."""

from collections.abc import Callable, Collection
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from keeper.host.table import Heard, Said, Tapped
from keeper.host.views import Invitation
from keeper.screens.web import bodies, limits, wire
from keeper.screens.web.feed import Feed
from keeper.screens.web.guard import Door, Guard, address_of, is_local, refusal_reply
from keeper.screens.web.hub import Hub
from keeper.screens.web.limits import (
    Allowance,
    Refusal,
    checked_message,
    checked_text,
    read_json,
    read_recording,
    whole_number,
)
from keeper.screens.web.seat import PhoneSeat

# Stated here because Windows takes its types from the registry, where they are often wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def make_app(
    feed: Feed, hub: Hub | None, code: str, hosts: Collection[str], tell: Callable[[Heard], None]
) -> ASGIApp:
    door, taps = Door(code), _Taps(feed, tell)
    seats = _Seats(feed, hub, door, taps) if hub else None
    pages = _Pages(feed, door, hub.invitation() if hub else None, taps)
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


def _require_the_laptop(request: Request) -> None:
    """Every guest has the code, so it cannot be what makes a page the table's."""
    if not is_local(request):
        raise Refusal(403, "Only the laptop's own page answers for the table. Join by phone to tap.")


class _Taps:
    """The host has the last word on each. This tells the sender at once of one that is plainly too late."""

    def __init__(self, feed: Feed, tell: Callable[[Heard], None]) -> None:
        self._feed, self.tell = feed, tell
        self.replies = Allowance(limits.REPLIES, "messages")

    async def take(self, request: Request, guest: str | None) -> None:
        self.replies.spend(guest or "")
        sent, controls = await read_json(request, bodies.Tap), self._feed.screen.stage.controls
        buttons = [button for button in controls.buttons_for(guest) if button.label in sent.labels]
        if (
            not buttons
            or sent.question > controls.question
            or (buttons[0].answers and sent.question != controls.question)
        ):
            raise Refusal(409, "That question has passed, so your tap did nothing.", "late")
        labels = tuple(button.label for button in buttons)
        self.tell(Tapped(sent.question, labels, guest, checked_text(sent.words), tuple(sent.numbers)))


class _Pages:
    def __init__(self, feed: Feed, door: Door, invitation: Invitation | None, taps: _Taps) -> None:
        self._taps = taps
        self._feed = feed
        self._door = door
        self._invitation = invitation
        files = (Path(__file__).parent / "static").iterdir()
        self._files = {file.name: file.read_bytes() for file in files if file.suffix in _TYPES}

    def routes(self) -> list[Route]:
        return [
            Route("/", self._home),
            Route("/screen", self._screen),
            Route("/report", self._report),
            Route("/static/{name}", self._static),
            Route("/api/screen", self._stage),
            Route("/api/screen/guide", self._guide),
            Route("/api/screen/tap", self._tap, methods=["POST"]),
            Route("/api/screen/say", self._say, methods=["POST"]),
        ]

    async def _home(self, request: Request) -> Response:
        if self._invitation is None:
            return self._file("screen.html")
        if _is_private(request):
            return self._file("phone.html")
        return RedirectResponse(self._invitation.link.partition("#")[0])  # without the code

    async def _screen(self, _request: Request) -> Response:
        return self._file("screen.html")

    async def _report(self, request: Request) -> Response:
        if not (is_local(request) and (page := self._feed.screen.stage.report)):
            raise Refusal(404, "There is no report here. On the laptop, choose More, and print a page.")
        return HTMLResponse(
            page, headers={"content-security-policy": "default-src 'none'; style-src 'unsafe-inline'"}
        )

    async def _static(self, request: Request) -> Response:
        return self._file(request.path_params["name"])

    async def _stage(self, request: Request) -> Response:
        self._admit(request)
        feed, after = self._feed, request.query_params.get("after")
        await feed.wait_until(lambda: str(feed.version) != after)
        # The version is read first: a change in between is then sent twice, rather than never.
        progress = {"version": feed.version, "over": feed.over}
        return JSONResponse(
            {**progress, **wire.for_screen(feed.screen.stage, is_local(request), self._invitation)}
        )

    async def _guide(self, request: Request) -> Response:
        self._admit(request)
        return JSONResponse(wire.guide(self._feed.screen.stage, None))

    async def _tap(self, request: Request) -> Response:
        _require_the_laptop(request)
        await self._taps.take(request, None)
        return JSONResponse({})

    async def _say(self, request: Request) -> Response:
        _require_the_laptop(request)
        self._taps.replies.spend("")
        text = checked_message((await read_json(request, bodies.Say)).text)
        self._taps.tell(Said(text, typed=True))
        return JSONResponse({})

    def _admit(self, request: Request) -> None:
        if not is_local(request):
            self._door.admit(request, _credential(request))

    def _file(self, name: str) -> Response:
        if name not in self._files:
            raise Refusal(404, "There is no such file.")
        return Response(self._files[name], media_type=_TYPES[Path(name).suffix])


class _Seats:
    def __init__(self, feed: Feed, hub: Hub, door: Door, taps: _Taps) -> None:
        self._feed = feed
        self._hub = hub
        self._door = door
        self._taps = taps
        self._seats_asked_for = Allowance(limits.SEATS_ASKED_FOR, "requests for a seat")

    def routes(self) -> list[Route]:
        return [
            Route("/api/join", self._join, methods=["POST"]),
            Route("/api/waiting", self._waiting),
            Route("/api/seat", self._follow),
            Route("/api/seat/guide", self._guide),
            Route("/api/seat/tap", self._tap, methods=["POST"]),
            Route("/api/seat/name", self._rename, methods=["POST"]),
            Route("/api/seat/busy", self._busy, methods=["POST"]),
            Route("/api/seat/leave", self._leave, methods=["POST"]),
            Route("/api/seat/draft", self._write, methods=["POST"]),
            Route("/api/seat/voice", self._dictate, methods=["POST"]),
            Route("/api/seat/say", self._say, methods=["POST"]),
        ]

    def caller(self, request: Request) -> str:
        """Phones behind one address each have their own allowance."""
        seat = self._hub.seat_of(_credential(request))
        return seat.id if seat and seat.id else address_of(request)

    async def _join(self, request: Request) -> Response:
        if not _is_private(request):
            raise Refusal(403, "Phones join over HTTPS. Scan the code that keeper shows.")
        sent = await read_json(request, bodies.Join)
        self._door.admit(request, sent.code)
        if sent.returning:
            self._seats_asked_for.spend(address_of(request))
        return JSONResponse({"token": self._hub.join(sent.name, sent.returning, sent.earlier)})

    async def _waiting(self, request: Request) -> Response:
        self._door.admit(request, _credential(request))
        return JSONResponse({"names": [guest.name for guest in self._hub.guests() if not guest.present]})

    async def _follow(self, request: Request) -> Response:
        seat, after = self._seat_or_claimant(request), request.query_params.get("after")
        await self._feed.wait_until(lambda: str(self._feed.version + seat.version) != after)
        return self._state(self._seat_or_claimant(request, in_touch=False))  # it may have changed hands

    async def _guide(self, request: Request) -> Response:
        return JSONResponse(wire.guide(self._feed.screen.stage, self._seat(request)))

    async def _tap(self, request: Request) -> Response:
        seat = self._seat(request)
        await self._taps.take(request, seat.id)
        return self._state(seat)

    async def _rename(self, request: Request) -> Response:
        seat = self._seat(request)
        self._taps.replies.spend(seat.id)
        self._hub.rename(seat, (await read_json(request, bodies.Name)).name)
        return self._state(seat)

    async def _busy(self, request: Request) -> Response:
        seat = self._seat(request)
        self._taps.replies.spend(seat.id)
        self._hub.set_busy(seat, (await read_json(request, bodies.Busy)).busy)
        return self._state(seat)

    async def _leave(self, request: Request) -> Response:
        self._hub.leave(self._seat(request))
        return JSONResponse({})

    async def _write(self, request: Request) -> Response:
        seat, sent = self._seat(request), await read_json(request, bodies.Draft)
        if self._feed.screen.stage.controls.paused:
            raise Refusal(409, "The game is paused, so sheets are held.", "paused")
        self._hub.write(seat, sent.sheet, sent.boxes, sent.done)
        return self._state(seat)

    async def _dictate(self, request: Request) -> Response:
        seat, query = self._seat(request), request.query_params
        sheet, take = (whole_number(query.get(name, ""), name) for name in ("sheet", "take"))
        self._hub.dictate(seat, sheet, take, await read_recording(request))
        return self._state(seat)

    async def _say(self, request: Request) -> Response:
        seat = self._seat(request)
        self._taps.replies.spend(seat.id)
        sent = await read_json(request, bodies.Say)
        if sent.handed is None:
            self._hub.say(seat, sent.text)
        elif self._feed.screen.stage.controls.is_an_aside:
            raise Refusal(409, "Play has stopped for a moment, so that move was not made.", "paused")
        else:
            self._hub.move(seat, sent.text, sent.handed, sent.question)
        return self._state(seat)

    def _seat(self, request: Request) -> PhoneSeat:
        if not (seat := self._seat_or_claimant(request)).id:
            raise Refusal(403, "The table has not given you that seat yet.")
        return seat

    def _seat_or_claimant(self, request: Request, in_touch: bool = True) -> PhoneSeat:
        seat = self._hub.seat_of(_credential(request))
        if seat is None and self._hub.is_expected(_credential(request)):
            raise Refusal(503, "keeper is picking the game up again. One moment…")
        if seat is None:
            raise Refusal(401, "This phone has no seat in this game. Join again.", "seat")
        if seat.turned_away:
            raise Refusal(
                401, f"The table did not give you {seat.name}'s seat. Join under another name.", "seat"
            )
        if in_touch:
            self._hub.touch(seat)
        return seat

    def _state(self, seat: PhoneSeat) -> Response:
        feed, seat = self._feed, self._hub.snapshot(seat)
        progress = {"version": feed.version + seat.version, "over": feed.over}
        return JSONResponse({**progress, **wire.for_seat(feed.screen.stage, seat, self._hub.scribe.can_hear)})
