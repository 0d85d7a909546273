"""`keeper` in a virtual room, for a browser to play against. It hums for as long as its words would take.

Its clock races through speech and the pauses of a reading. While it waits for taps, it keeps real time.
"""

import sys
import time
from contextlib import closing, contextmanager
from unittest import mock

from keeper.cli.main import main
from keeper.speech.audio import RATE, decibels
from keeper.speech.listening.listener import Listener
from keeper.speech.voices.narrator import Narrator
from keeper.tables.spoken import opening
from keeper.tables.spoken.voicing import Voicing
from keeper.tables.spoken.waits import Waits
from tests.support.room import BLOCK, HEADPHONES, Humming, Room


class HurriedRoom(Room):
    is_reading = False

    def tick(self):
        super().tick()
        if not (self.is_reading or self.is_sounding):
            time.sleep(BLOCK / RATE)


room = HurriedRoom(HEADPHONES)
wait = Waits.wait


def noting_a_reading(waits, then, *arguments):
    with mock.patch.object(room, "is_reading", then.reading and then.text != "Time."):
        return wait(waits, then, *arguments)


def hearing_nothing(listener):
    """Nobody speaks in this room, and looking for speech is most of what a second of it costs."""
    list(room.speaker.blocks.take(lambda _: True))
    for block in room.microphone.blocks.take(lambda _: True):
        listener.levels.append((block.start, decibels(block.samples)))
        listener.heard_until = block.end
    return ()


@contextmanager
def open_sound(_):
    with closing(Narrator(Humming())) as narrator:
        yield Voicing(narrator), room.speaker, room.microphone


with (
    mock.patch.multiple(opening, open_sound=open_sound, load_ears=lambda *_: mock.Mock(streams=False)),
    mock.patch.object(Waits, "wait", noting_a_reading),
    mock.patch.object(Listener, "catch_up", hearing_nothing),
):
    sys.exit(main())
