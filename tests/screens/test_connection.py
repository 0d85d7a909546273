"""Requests that never finish, over real connections on loopback."""

import socket
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import httpx
import pytest

from keeper.screens.web import limits
from tests.support.site import site_with_phones

HALVES = {
    "nothing": b"",
    "half a header": b"GET /screen HTTP/1.1\r\nHost: 127.0.0.1\r\n",
    "half a body": b'POST /api/join HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 90\r\n\r\n{"na',
}


@pytest.fixture
def address(tmp_path):
    with site_with_phones(tmp_path) as (site, _):
        yield site.screen_address


def send(address, start):
    connection = socket.create_connection(("127.0.0.1", urlsplit(address).port), timeout=60)
    connection.sendall(start)
    return connection


@pytest.mark.parametrize("half", HALVES)
def test_a_half_sent_request_is_dropped(address, monkeypatch, half):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.2)
    with send(address, HALVES[half]) as connection, suppress(ConnectionResetError):
        assert connection.recv(1) == b""


@pytest.mark.parametrize("half", HALVES)
def test_a_crowd_of_them_locks_nobody_out(address, half):
    with ExitStack() as crowd:
        for _ in range(260):
            crowd.enter_context(send(address, HALVES[half]))
        assert httpx.get(address, trust_env=False, timeout=60).status_code == 200


def test_a_page_that_is_waiting_for_news_is_left_alone(address, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 1.5)
    monkeypatch.setattr("keeper.screens.web.feed.POLL_SECONDS", 2)
    with httpx.Client(base_url=address.removesuffix("/screen"), trust_env=False, timeout=60) as page:
        version = page.get("/api/screen").json()["version"]
        assert page.get("/api/screen", params={"after": version}).status_code == 200
