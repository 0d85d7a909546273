"""Timed silences: they end on time whatever is said, unless it is a reply that the host wants."""

import time
from collections.abc import Callable

from keeper.host.table import Heard, Line
from keeper.language.expect import Expect
from keeper.screens.screen import Screen
from keeper.tables.spoken.faults import Faults
from keeper.tables.spoken.playback import POLL_SECONDS, Cue, Playback
from keeper.tables.spoken.reply_queue import ReplyQueue

Wanted = Callable[[Heard], bool]

_SHORT_GAP = 3.0  # shorter gaps have no chime, and may be stretched for someone who has begun to speak
_LONGEST_STRETCH = 2.5
_MOST_IDLE_STRETCHES = 2
_PLANNING_SECONDS = 0.3  # a line is handed to the speaker this long before it is due


class Waits:
    def __init__(self, queue: ReplyQueue, playback: Playback, faults: Faults, screen: Screen) -> None:
        self._queue, self._playback, self._faults, self._screen = queue, playback, faults, screen
        self._idle_stretches = 0
        self._timer = False

    def wait(self, then: Line, expect: Expect, wanted: Wanted, timer: bool) -> Heard | None:
        self._playback.voicing.prepare([then], first=True)
        self._timer = timer
        try:
            heard = self._keep_quiet(then, expect, wanted)
            return heard or (self._say_unless(then, wanted) if then.text else self._hear_out(then, wanted))
        finally:
            self._close()

    def _close(self) -> None:
        self._screen.listening(False)
        if self._timer:
            self._screen.countdown(None)

    def _time_left(self, then: Line) -> float:
        return self._playback.quiet_since + self._playback.voicing.pause(then.after) - time.monotonic()

    def _keep_quiet(self, then: Line, expect: Expect, wanted: Wanted) -> Heard | None:
        """Until just before `then` is due."""
        seconds, last = self._playback.voicing.pause(then.after), self._playback.last_line
        short = seconds < _SHORT_GAP
        # A chime beside something to be remembered would only get in its way.
        chime = not (short or then.reading or (last and last.reading))

        def begin() -> None:
            self._queue.open(expect, chime, visibly=not short)
            if self._timer:
                self._screen.countdown(self._time_left(then))

        begin()
        while (left := self._time_left(then)) > _PLANNING_SECONDS:
            if heard := self._queue.wanted_reply(wanted):
                return heard
            if self._faults.mind():
                self._playback.last = time.monotonic() - (seconds - left)
                begin()
            time.sleep(POLL_SECONDS)
        return self._stretch(wanted) if short and then.text else None

    def _stretch(self, wanted: Wanted) -> Heard | None:
        """Let someone finish. Talk that fills gap after gap is a television, and holds nothing up."""
        began, transcriber = time.monotonic(), self._queue.transcriber
        self._idle_stretches = self._idle_stretches + 1 if transcriber.pending_before(began) else 0
        while 0 < self._idle_stretches <= _MOST_IDLE_STRETCHES:
            if heard := self._queue.wanted_reply(wanted):
                self._idle_stretches = 0
                return heard
            now = time.monotonic()
            if now > began + _LONGEST_STRETCH or not transcriber.pending_before(now):
                break
            time.sleep(POLL_SECONDS)
        return None

    def _say_unless(self, then: Line, wanted: Wanted) -> Heard | None:
        found: list[Heard] = []
        starts: list[float] = []

        def called_off() -> bool:
            if not found and (heard := self._queue.wanted_reply(wanted)):
                found.append(heard)
            return bool(found)

        def started() -> None:
            starts.append(time.monotonic())
            self._close()

        while not self._playback.say(then, cue=Cue(called_off, started)) and not found:
            self._faults.mind()
            if then.reading and starts:
                return None  # it is not said twice: `breaks` tells the host
            then = Line(then.text, then.view, then.reading)
        # A reply made in time counts, even if `then` was over before it was decoded.
        limit = time.monotonic() + 1
        while starts and self._queue.transcriber.pending_before(starts[0]) and time.monotonic() < limit:
            if called_off():
                break
            time.sleep(POLL_SECONDS)
        return found[0] if found else None

    def _hear_out(self, then: Line, wanted: Wanted) -> Heard | None:
        """With nothing to say at the end of a wait, whoever has begun may finish."""
        deadline = time.monotonic() + self._time_left(then)
        while not (heard := self._queue.wanted_reply(wanted)):
            if self._queue.nobody_spoke_by(deadline):
                self._queue.chime_closed()
                self._playback.last = time.monotonic()
                if then.view:
                    self._playback.show(then.view)
                break
            time.sleep(POLL_SECONDS)
        return heard
