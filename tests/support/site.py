"""keeper's web site on loopback, with the test as its host, and guests who use no browser."""

import queue
import threading
from contextlib import contextmanager

import httpx

from keeper.host.table import Said
from keeper.language.intents.interpreter import set_command
from keeper.screens.web.certificate import new_certificate
from keeper.screens.web.site import Seating, open_site


class SpellingScribe:
    """Takes a recording's bytes for its words. It hears nothing until `may_hear` is set."""

    can_hear = True

    def __init__(self):
        self.may_hear = threading.Event()
        self.may_hear.set()

    def hear(self, recording, sheet):
        self.may_hear.wait()
        return Said(recording.samples.decode("utf-16-le").strip())

    def command_in(self, text):
        return (command := set_command(text)) and command.name

    def fill(self, sheet, boxes, text):
        return (*filter(None, boxes), text), False


@contextmanager
def site_with_phones(folder):
    """Yields the site, and a queue of what the table hears from it."""
    certificate = folder / "certificate.pem"
    certificate.write_bytes(new_certificate(["127.0.0.1"]))
    heard = queue.Queue()
    with open_site(["127.0.0.1"], 0, heard.put, Seating(certificate, SpellingScribe())) as site:
        yield site, heard


class WireGuest:
    def __init__(self, link, name):
        address, _, code = link.partition("/#")
        self.http = httpx.Client(base_url=address, verify=False, trust_env=False, timeout=60)
        joined = self.http.post("/api/join", json={"code": code, "name": name}).raise_for_status()
        self.http.headers["authorization"] = f"Bearer {joined.json()['token']}"

    def state(self, after=""):
        return self.http.get("/api/seat", params={"after": after}).raise_for_status().json()

    def wait_for(self, wanted):
        state = self.state()
        while not wanted(state):
            state = self.state(after=state["version"])
        return state

    def write(self, boxes, **more):
        return self.http.post(
            "/api/seat/draft", json={"sheet": self.state()["handed"], "boxes": boxes, **more}
        )

    def dictate(self, samples, rate=16000, take=1):
        query = {"sheet": self.state()["handed"], "take": take, "rate": rate}
        return self.http.post("/api/seat/voice", params=query, content=samples)

    def say(self, text):
        return self.http.post("/api/seat/say", json={"text": text})
