"""What the server sends and refuses, over real connections on loopback."""

import asyncio
import json
import ssl

import httpx
import pytest

from keeper.host.phones import BlankSheet, CardSeat
from keeper.host.views import Dictation, Invitation, MarkedAnswer, MarkedSheet, SceneReveal
from keeper.screens.web import limits
from keeper.screens.web.feed import Feed
from keeper.screens.web.hub import Hub
from keeper.screens.web.routes import make_app
from tests.support.site import SpellingScribe, WireGuest, site_with_phones
from tests.support.views import COVERED, LINES, OBJECTS, SCENE


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def site(folder):
    with site_with_phones(folder) as (site, _):
        yield site


@pytest.fixture(scope="module")
def guests(site):
    return [WireGuest(site.phones.invitation().link, name) for name in ("Ana", "Ben")]


@pytest.fixture
def ana(site, guests):
    for guest in site.phones.guests():
        site.phones.hand(guest.id, BlankSheet("Round 1", 6))
    return guests[0]


def all_that_is_sent_to(guest):
    return guest.http.get("/api/seat").text + guest.http.get("/api/screen").text


def test_the_certificate_is_valid_for_the_address_shown(site, folder):
    trusted = ssl.create_default_context(cafile=folder / "certificate.pem")
    trusted.verify_flags &= ~ssl.VERIFY_X509_STRICT
    reply = httpx.get(site.phones.invitation().link, verify=trusted, trust_env=False)
    assert "Take a seat" in reply.text
    assert "default-src 'self'" in reply.headers["content-security-policy"]
    assert reply.headers["cache-control"] == "no-store"


def test_a_covered_card_is_in_no_reply(site, ana):
    site.screen.show(SCENE)
    site.screen.caption(LINES[1])
    site.screen.heard("what was that about a kite")
    assert "kite" in all_that_is_sent_to(ana)
    site.screen.show(COVERED)
    assert "kite" not in all_that_is_sent_to(ana)


def test_a_sheet_and_a_hand_reach_only_their_own_seat(site, guests, ana):
    ana.write({"0": "a purple walrus"})
    assert "walrus" in all_that_is_sent_to(ana)
    assert "walrus" not in all_that_is_sent_to(guests[1])
    site.phones.hand(site.phones.guests()[0].id, CardSeat("Your turn", ("red square 2",), (("",),)))
    assert "red square" in all_that_is_sent_to(ana)
    assert "red square" not in all_that_is_sent_to(guests[1])


def test_what_is_dictated_out_of_earshot_is_in_no_reply(site, ana):
    site.screen.show(Dictation("Cal", ("a copper otter",), private=True))
    site.screen.heard("a copper otter")
    site.screen.caption("I heard: a copper otter.")
    assert "otter" not in all_that_is_sent_to(ana)
    site.screen.show(COVERED)
    assert "otter" not in all_that_is_sent_to(ana)


def test_at_the_reveal_a_phone_learns_only_the_points_of_the_others(site, ana):
    sheet = MarkedSheet("Ben", 0, (MarkedAnswer("a tartan yak", "wrong"),))
    site.screen.show(SceneReveal("Round 1", LINES, (sheet,)))
    assert ana.state()["view"]["sheets"] == [{"who": "Ben", "points": 0, "answers": []}]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "keeper.example"}, 400),
        ({"origin": "https://keeper.example"}, 403),
        ({"origin": "null"}, 403),
        ({"authorization": "Bearer guess"}, 401),
        ({"authorization": ""}, 401),
    ],
)
def test_another_site_or_a_wrong_token_gets_nothing(ana, headers, status):
    reply = ana.http.get("/api/seat", headers=headers)
    assert (reply.status_code, set(reply.json())) == (status, {"error", "reason"})


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 5000,
        b'{"sheet": "1"}',
        b'{"sheet": 1, "boxes": {"x": ""}}',
        b'{"done": 1}',
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_malformed_request_is_refused_in_words(ana, body):
    reply = ana.http.post("/api/seat/draft", content=body)
    assert reply.status_code == 400
    assert "request" in reply.json()["error"]


def test_half_a_character_does_not_spoil_the_sheet(ana):
    body = json.dumps({"sheet": ana.state()["handed"], "boxes": {"0": "kite \ud83e"}})
    assert ana.http.post("/api/seat/draft", content=body).json()["draft"]["boxes"][0] == "kite"


def test_a_box_takes_only_what_the_sheet_offers(site, ana):
    assert ana.write({"6": "a seventh"}).status_code == 400
    site.phones.hand(site.phones.guests()[0].id, BlankSheet("Round 2", 5, OBJECTS))
    assert ana.write({"0": "bell or key"}).status_code == 400
    assert ana.write({"0": "bell"}).json()["draft"]["boxes"] == ["bell", "", "", "", ""]


def test_each_size_limit_is_stated_in_its_refusal(ana):
    refusals = {
        "200 letters": ana.write({"0": "x" * (limits.TEXT_LETTERS + 1)}),
        "8192 bytes": ana.say("x" * limits.JSON_BYTES),
        "30 seconds": ana.dictate(bytes(2 * 8000 * limits.RECORDING_SECONDS + 2), rate=8000),
    }
    for limit, reply in refusals.items():
        assert reply.status_code == 413
        assert limit in reply.json()["error"]


def test_one_guests_flood_is_refused_and_costs_the_others_nothing(site, ana):
    cal = WireGuest(site.phones.invitation().link, "Cal")
    statuses = [cal.say("keeper repeat").status_code for _ in range(limits.REPLIES[0] + 1)]
    assert statuses == [200] * limits.REPLIES[0] + [429]
    assert ana.say("keeper repeat").status_code == 200


@pytest.fixture
def from_the_room():
    """Calls the application directly, as a device that is not this computer."""
    feed = Feed()
    hub = Hub(
        Invitation("https://localhost:8766/#CDF347", "", "CDF347"),
        SpellingScribe(),
        lambda heard: None,
        feed.wake,
    )
    app = make_app(feed, hub, "CDF347", {"localhost"}, lambda heard: None)

    async def call(method, address, **more):
        transport = httpx.ASGITransport(app, client=("192.0.2.7", 1))
        async with httpx.AsyncClient(transport=transport, trust_env=False) as client:
            return await client.request(method, address, **more)

    return lambda method, address, **more: asyncio.run(call(method, address, **more))


def test_a_screen_in_the_room_needs_the_code(from_the_room):
    for code, status in (("", 403), ("CDF349", 403), ("cdf 347", 200)):
        reply = from_the_room(
            "GET", "http://localhost/api/screen", headers={"authorization": f"Bearer {code}"}
        )
        assert reply.status_code == status


def test_a_phone_in_the_room_is_sent_to_https(from_the_room):
    assert from_the_room("GET", "http://localhost:8765/").headers["location"] == "https://localhost:8766/"
    reply = from_the_room("POST", "http://localhost/api/join", json={"code": "CDF347", "name": "Ana"})
    assert reply.status_code == 403


def test_the_code_cannot_be_found_by_trying(from_the_room):
    def join(code):
        return from_the_room("POST", "https://localhost/api/join", json={"code": code, "name": "Ana"})

    assert {join(f"CDF{number}").status_code for number in range(limits.WRONG_CODES[0])} == {403}
    assert "10 in 60 seconds" in join("CDF347").json()["error"]
