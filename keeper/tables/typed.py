"""A table with no sound: lines are shown, and replies are typed or come from phones."""

import time
from collections import deque
from collections.abc import Iterable

from keeper.host.controls import Pages
from keeper.host.phones import Phones
from keeper.host.table import Heard, InputEnded, Line, Wanted
from keeper.host.views import View
from keeper.language.expect import Expect
from keeper.screens.screen import Screen
from keeper.tables.inbox import Inbox, is_typed

_READING_SECONDS_PER_WORD = 0.4
_POLL_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits


class TypedTable:
    has_voice = False
    breaks = 0

    def __init__(
        self,
        screen: Screen,
        inbox: Inbox,
        phones: Phones | None = None,
        pages: Pages | None = None,
        *,
        waits: bool,
        scripted: bool,
    ) -> None:
        """`scripted` input is piped, so a line that comes too early is kept for the next question."""
        self.phones, self.pages = phones, pages
        self._screen, self._inbox = screen, inbox
        self.waits, self._scripted = waits, scripted
        self._early: deque[Heard] = deque()
        self._launched = self._quiet_since = self.clock()

    def say(self, *lines: Line, wanted: Wanted | None = None) -> None:
        for line in lines:
            self._sleep(self._quiet_since + (line.after or 0) - self.clock())
            if line.view:
                self._screen.show(line.view)
            if line.text:
                self._screen.caption(line.caption)
            if line.reading:
                # It stays up for as long as a voice would take over it.
                self._sleep(len(line.text.split()) * _READING_SECONDS_PER_WORD)
            self._quiet_since = self.clock()

    def prepare(self, lines: Iterable[Line]) -> None:
        """Text needs no rendering."""

    def show(self, view: View) -> None:
        self._screen.show(view)

    def listen(self, expect: Expect, seconds: float | None = None) -> Heard | None:
        self._screen.listening(True)
        try:
            heard = self._early.popleft() if self._early else self._next_reply()
        finally:
            self._screen.listening(False)
        self._quiet_since = self.clock()
        return self._shown(heard)

    def wait(
        self, seconds: float, expect: Expect, wanted: Wanted, then: Line, timer: bool = False
    ) -> Heard | None:
        while self._scripted and (heard := self._inbox.take(self._grace())):
            if not is_typed(heard) and wanted(heard):
                return self._shown(heard)
            self._keep(heard)
        if self._early and wanted(self._early[0]):
            return self._shown(self._early.popleft())
        deadline = self._quiet_since + (seconds if self.waits else 0)
        if timer and self.waits:
            self._screen.countdown(deadline - self.clock())
        heard = self._wanted_before(deadline, wanted)
        if timer and self.waits:
            self._screen.countdown(None)
        if heard:
            return self._shown(heard)
        self.say(Line(then.text, then.view, then.reading))
        return None

    def clock(self) -> float:
        return time.monotonic()

    def check_the_sound(self) -> None: ...

    def adjust_voice(self, rate: float, volume: float) -> None:
        """There is no voice to adjust."""

    def _grace(self) -> float:
        """At launch, piped lines may still be on their way from the keyboard's thread."""
        return 0 if self._inbox.keyboard_ended else max(0.0, self._launched + _POLL_SECONDS - self.clock())

    def _next_reply(self) -> Heard:
        while True:
            ended = self._inbox.keyboard_ended
            if heard := self._inbox.take(0 if ended and not self.phones else _POLL_SECONDS):
                return heard
            if ended and not self.phones:
                raise InputEnded

    def _wanted_before(self, deadline: float, wanted: Wanted) -> Heard | None:
        while (left := deadline - self.clock()) > 0:
            if heard := self._inbox.take(min(left, _POLL_SECONDS)):
                if wanted(heard):
                    return heard
                self._keep(heard)
        return None

    def _keep(self, heard: Heard) -> None:
        if self._scripted and is_typed(heard):
            self._early.append(heard)

    def _shown(self, heard: Heard) -> Heard:
        if is_typed(heard):  # what a phone sends may be its own secret
            self._screen.heard(heard.text)
        return heard

    def _sleep(self, seconds: float) -> None:
        if self.waits and seconds > 0:
            time.sleep(seconds)
