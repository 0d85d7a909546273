"""A spoken table with the real voice, devices and recogniser, in virtual time or on a virtual sound card."""

import functools
import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace
from unittest import mock

import pytest

from keeper.host.table import Line
from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.speech.voices.narrator import Narrator
from keeper.speech.voices.voice import open_voice
from keeper.storage.decks import builtin_deck
from keeper.tables.ears import open_ears
from keeper.tables.inbox import Inbox
from keeper.tables.spoken.table import SpokenTable
from keeper.tables.spoken.voicing import Voicing
from tests.support.player import spoken
from tests.support.room import Humming, Room
from tests.support.sound_card import SoundCard, available, until


def on_the_sound_card(test):
    needed = pytest.mark.skipif(not available(), reason="needs PulseAudio")
    return pytest.mark.slow(pytest.mark.live(needed(test)))


@functools.cache
def ears():
    return open_ears(builtin_deck())


@functools.cache
def narrator():
    return Narrator(open_voice("piper"))


class WatchedScreen:
    def __init__(self, now=time.monotonic):
        self.now, self.events = now, []
        self.is_listening = False

    def __getattr__(self, name):
        return lambda value: self.events.append((name, value, self.now()))

    def listening(self, on):
        self.is_listening = on

    def values(self, name):
        return [value for event, value, _ in self.events if event == name]

    def wait_for(self, words):
        until(lambda: any(words in text for text in self.values("caption")), what=repr(words))


class SlowEars:
    """The real ears or a `script`. They take `seconds` of the room's time, or else what they do take."""

    def __init__(self, room, seconds):
        self.room, self.seconds, self.script = room, seconds, None

    def __getattr__(self, name):
        return getattr(ears(), name)

    def hear(self, audio, *arguments):
        return self._slowly(lambda: self.script(audio) if self.script else ears().hear(audio, *arguments))

    def partial(self, audio, expect):
        return self._slowly(lambda: self.script(audio).text if self.script else ears().partial(audio, expect))

    def _slowly(self, work):
        began, result = time.monotonic(), work()
        self.room.spend(self.seconds or time.monotonic() - began)
        return result


def is_command(heard):
    return set_command(heard.text) is not None


@contextmanager
def virtual_table(acoustics=None, decoding=0.2, greeting=True, humming=False):
    """The room, with a table in it that has spoken for long enough to know its own echo."""
    room = Room(acoustics)
    room.screen, room.inbox, room.voicing = (
        WatchedScreen(room.now),
        Inbox(),
        Voicing(Narrator(Humming()) if humming else narrator()),
    )
    room.ears = SlowEars(room, decoding)
    devices = {"speaker": room.speaker, "microphone": room.microphone}
    room.table = SpokenTable(
        room.screen, room.inbox, voicing=room.voicing, load_ears=lambda: room.ears, **devices
    )
    with closing(room.table):
        if greeting:
            room.table.say(Line("Hello. I read the cards, listen to your answers and keep the score."))
            room.table.listen(Expect(Kind.COMMAND), 1)
            room.screen.events.clear()
        yield room


@contextmanager
def spoken_table(echo_ms=30, hiss=True):
    with ExitStack() as stack:
        card = stack.enter_context(SoundCard(echo_ms))
        stack.enter_context(mock.patch.dict(os.environ, card.variables))
        speaker, microphone = (stack.enter_context(closing(kind())) for kind in (Speaker, Microphone))
        if hiss:
            card.hiss()
        screen, inbox, voicing, hearing = WatchedScreen(), Inbox(), Voicing(narrator()), ears()
        speaker.require()
        microphone.require()
        table = SpokenTable(
            screen, inbox, voicing=voicing, speaker=speaker, microphone=microphone, load_ears=lambda: hearing
        )
        stack.callback(table.close)
        pool = stack.enter_context(ThreadPoolExecutor())

        def meanwhile(*steps):
            """Each step is words to say in the room, seconds to wait, or a function to call."""
            ready = [spoken(step) if isinstance(step, str) else step for step in steps]
            return pool.submit(lambda: [_do(step, card) for step in ready])

        yield SimpleNamespace(
            table=table,
            card=card,
            screen=screen,
            inbox=inbox,
            microphone=microphone,
            voicing=voicing,
            meanwhile=meanwhile,
        )


def _do(step, card):
    if callable(step):
        step()
    elif isinstance(step, int | float):
        time.sleep(step)
    else:
        card.play(step)
