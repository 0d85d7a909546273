"""Whole evenings by voice on the virtual clock, with the real recogniser.

A player is a generator. It yields the words that it says, and is sent what keeper then shows.
"""

import functools
import re
from contextlib import closing, suppress

from keeper.host.setup.choices import SetupChoices
from keeper.host.table import InputEnded
from keeper.speech.voices.narrator import Narrator
from keeper.tables.inbox import Inbox
from keeper.tables.spoken.table import SpokenTable
from keeper.tables.spoken.voicing import Voicing
from tests.support.player import spoken
from tests.support.room import HEADPHONES, Humming, Room
from tests.support.spoken_table import SlowEars, WatchedScreen
from tests.support.table import evening_at

PACES = (1.0, 0.85, 0.7, 1.1)
_BREATH, _PATIENCE = 0.8, 6


def reply(words, until):
    """Say it again, a little differently, until keeper's answer shows that it understood."""
    for pace in PACES:
        if re.search(until, answer := (yield spoken(words, pace)), re.M):
            return answer
    raise AssertionError(f"keeper never understood {words!r}")


def keep_quiet(until, said=""):
    while until not in said:
        assert "Take your time" not in said
        said += "\n" + (yield None)
    return said


class _Seat(WatchedScreen):
    """Gives the player a go whenever keeper starts to listen, or has let their words pass."""

    def __init__(self, room, player):
        super().__init__(room.now)
        self.lines, self._room, self._player, self._read, self._goes = [], room, player, 0, 0
        next(player)

    def caption(self, text):
        self.lines.append(text)

    def heard(self, text):
        self.lines.append(f"Heard: {text}")

    def listening(self, on):
        self._goes += 1
        if on:
            self._plan(self.now() + _BREATH)

    def _plan(self, moment):
        self._room.at(moment, functools.partial(self._go, self._goes))

    def _go(self, goes):
        if goes != self._goes:
            return
        news, self._read = "\n".join(self.lines[self._read :]), len(self.lines)
        try:
            audio = self._player.send(news)
        except StopIteration:
            raise InputEnded from None
        if audio:
            self._plan(self._room.say(audio, self.now()) + _PATIENCE)


def play_aloud(player, background=None, **choices):
    """Until goodbye, or until the player has no more to say. Gives all that was shown, and the game."""
    room = Room(HEADPHONES)
    if background:
        for start in range(0, 300, round(background.seconds)):
            room.say(background, start, level=-50, metres=3)
    seat, ears = _Seat(room, player), SlowEars(room, 0.3)
    devices = {"speaker": room.speaker, "microphone": room.microphone}
    table = SpokenTable(
        seat, Inbox(), voicing=Voicing(Narrator(Humming())), load_ears=lambda: ears, **devices
    )
    evening = evening_at(table, SetupChoices(seed=5, **choices))
    try:
        with closing(table), suppress(InputEnded):
            evening.host()
    finally:
        print(*seat.lines, sep="\n")  # shown only if the test fails
    return "\n".join(seat.lines), evening.session.game
