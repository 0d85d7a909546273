"""What the table is told when sound goes wrong, and holding the game until it comes right."""

import sys
from collections.abc import Callable

from keeper.host.table import InputEnded, Line
from keeper.host.views import Notice
from keeper.screens.screen import Screen
from keeper.speech.devices.device import Device, no_longer_default
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.tables.spoken.loop import Loop
from keeper.tables.spoken.playback import Playback
from keeper.tables.spoken.sleep_watch import SleepWatch

_PERMISSION = {
    "darwin": "Allow this terminal under System Settings, Privacy and Security, Microphone.",
    "win32": "Allow desktop apps under Settings, Privacy, Microphone.",
}
SILENT = " ".join(
    [
        "The microphone is giving no sound at all. Check that it is not muted.",
        _PERMISSION.get(sys.platform, ""),
    ]
).strip()
CLIPPING = "The microphone is overloaded. Turn its level down in the sound settings, or sit further back."
_GONE = "The {} has stopped working. Check its plug or its connection."
_HOLDING = "The game is on hold and the scores are safe. You can also type."
_GRACE_SECONDS = 2.5  # a device that is back this soon needs no announcement
_REOPENING_SECONDS, _ABANDONED_SECONDS = 10.0, 300.0
# How long pure silence may last: before any sound, on a microphone that hisses, and on one that does not.
_SILENT_AT_FIRST, _SILENT_AFTER_HISS, _SILENT_OTHERWISE = 5.0, 8.0, 90.0


class Faults:
    def __init__(
        self,
        loop: Loop,
        microphone: Microphone,
        speaker: Speaker,
        playback: Playback,
        screen: Screen,
        typed: Callable[[], bool],
        nobody_can_type: Callable[[], bool],
    ) -> None:
        """`typed` says whether a typed line is waiting, which ends a hold."""
        self._microphone, self._speaker, self._playback = microphone, speaker, playback
        self._typed, self._nobody_can_type = typed, nobody_can_type
        self._loop, self._screen = loop, screen
        self._sleep = SleepWatch()
        self._sleeps_told = 0
        self._missing: list[Device] = []
        self._silence_told = self._clipping_told = False

    @property
    def breaks(self) -> int:
        return self._speaker.failures + self._sleep.sleeps()

    def mind(self) -> bool:
        """Tell the table of anything new, holding while a device is away. True if time was lost."""
        held = self._hold()
        news = [f"The {device.kind} is back." for device in self._missing if device.working]
        self._missing = [device for device in self._missing if not device.working]
        if (sleeps := self._sleep.sleeps()) != self._sleeps_told:
            self._sleeps_told = sleeps
            news.append("The computer was asleep. The scores are safe.")
        while self._playback.voicing.narrator.news:
            news.append(self._playback.voicing.narrator.news.popleft())
        if news:
            self._tell(*news)
        if self._is_abandoned():
            raise InputEnded
        return held or bool(news)

    def follow_the_defaults(self) -> None:
        looking = self._loop.start(lambda: no_longer_default(self._microphone, self._speaker))
        self._loop.until(looking.done)
        moved = {device: device.failures for device in looking.result()}
        for device in moved:
            device.reopen()
        self._loop.until(lambda: all(d.failures > moved[d] and d.working for d in moved), _REOPENING_SECONDS)
        for device in moved:
            self._screen.caption(f"The {device.kind} is now {device.name}.")

    def mind_silence(self, listening_since: float) -> bool:
        microphone = self._microphone
        last = microphone.last_sound
        limit = (
            _SILENT_AT_FIRST
            if last is None
            else _SILENT_AFTER_HISS
            if microphone.hisses
            else _SILENT_OTHERWISE
        )
        silent_for = self._loop.now() - max(listening_since, last or 0)
        if not microphone.working or silent_for < limit or self._already_told_of_silence():
            return False
        microphone.reopen()  # a sound server may have moved the stream to a dead input
        self._tell(SILENT, "You can also type.")
        self._silence_told, microphone.hisses = True, False
        return True

    def mind_clipping(self) -> None:
        if not self._clipping_told:
            self._clipping_told = True
            self._tell(CLIPPING)

    def close(self) -> None:
        self._sleep.close()

    def _already_told_of_silence(self) -> bool:
        """Some microphones give zeros whenever the room is quiet, and must not be nagged about."""
        return self._silence_told and not self._microphone.hisses

    def _newly_gone(self) -> list[Device]:
        devices = (self._microphone, self._speaker)
        return [device for device in devices if not device.working and device not in self._missing]

    def _hold(self) -> bool:
        if not self._newly_gone():
            return False
        view = self._playback.view
        self._loop.until(lambda: not self._newly_gone(), _GRACE_SECONDS)
        if not (gone := self._newly_gone()):
            return True
        self._missing += gone
        causes = [_GONE.format(device.kind) for device in gone]
        self._playback.show(Notice("On hold", (*causes, _HOLDING)))
        self._tell(*causes, _HOLDING)
        self._loop.until(lambda: all(each.working for each in gone) or self._typed() or self._is_abandoned())
        self._playback.show(view or Notice("keeper"))
        return True

    def _is_abandoned(self) -> bool:
        now = self._loop.now()
        away = max(now - (device.down_since or now) for device in (self._microphone, self._speaker))
        return away > _ABANDONED_SECONDS and self._nobody_can_type()

    def _tell(self, *texts: str) -> None:
        question = self._playback.last_line
        self._screen.listening(False)
        self._screen.countdown(None)
        self._playback.say(*map(Line, texts))
        self._playback.last_line = question
