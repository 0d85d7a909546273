"""Timed silences: they end on time whatever is said, unless it is a reply that the host wants."""

import math

from keeper.host.table import Heard, Line, Wanted
from keeper.language.expect import Expect
from keeper.screens.screen import Screen
from keeper.tables.spoken.barge_in import BargeIn
from keeper.tables.spoken.faults import Faults
from keeper.tables.spoken.loop import Loop
from keeper.tables.spoken.playback import Cue, Playback
from keeper.tables.spoken.reply_queue import ReplyQueue, is_pause
from keeper.tables.spoken.voicing import SHORT_GAP

_PLANNING_SECONDS = 0.4  # a line is handed to the speaker this long before it is due
_LONGEST_DECODING = 1.0


class Waits:
    def __init__(
        self, loop: Loop, queue: ReplyQueue, playback: Playback, faults: Faults, screen: Screen
    ) -> None:
        self._loop, self._queue, self._playback = loop, queue, playback
        self._faults, self._screen = faults, screen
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
        return self._playback.quiet_since + self._playback.voicing.pause(then.after) - self._loop.now()

    def _keep_quiet(self, then: Line, expect: Expect, wanted: Wanted) -> Heard | None:
        """Until just before `then` is due."""
        seconds, last = self._playback.voicing.pause(then.after), self._playback.last_line
        short = seconds < SHORT_GAP
        # A chime beside something to be remembered would only get in its way.
        chime = not (short or then.reading or (last and last.reading))

        def begin() -> None:
            self._queue.open(expect, chime, visibly=not short)
            if self._timer:
                self._screen.countdown(self._time_left(then))

        def is_due() -> bool:
            left = self._time_left(then)
            if left > _PLANNING_SECONDS and self._faults.mind():
                self._playback.last = self._loop.now() - (seconds - left)
                begin()
            return left <= _PLANNING_SECONDS

        begin()
        return _reply(self._loop.until(lambda: is_due() or self._queue.wanted_reply(wanted)))

    def _say_unless(self, then: Line, wanted: Wanted) -> Heard | None:
        transcriber = self._queue.transcriber
        barge_in = BargeIn(
            self._loop, self._queue, self._playback, lambda said: is_pause(said) and wanted(said)
        )
        in_time: Heard | None = None
        began = math.inf

        def called_off() -> object:
            nonlocal in_time
            in_time = in_time or barge_in.heard or self._queue.wanted_reply(wanted, before=began)
            return in_time or barge_in.is_requested()

        def started() -> None:
            nonlocal began
            began = self._loop.now()
            self._close()

        while self._playback.say(then, cue=Cue(called_off, started)) and not called_off():
            self._faults.mind()
            if then.reading and began < math.inf:
                return None  # it is not said twice: `breaks` tells the host
            then = Line(then.text, then.view, then.reading)
        # A reply made in time counts, even if `then` was over before it was decoded.
        self._loop.until(lambda: called_off() or not transcriber.pending_before(began), _LONGEST_DECODING)
        return in_time or barge_in.heard

    def _hear_out(self, then: Line, wanted: Wanted) -> Heard | None:
        """With nothing to say at the end of a wait, whoever has begun may finish."""
        queue, deadline = self._queue, self._loop.now() + self._time_left(then)
        if heard := _reply(
            self._loop.until(lambda: queue.wanted_reply(wanted) or queue.nobody_spoke_by(deadline))
        ):
            return heard
        queue.chime_closed()
        self._playback.last = self._loop.now()
        if then.view:
            self._playback.show(then.view)
        return None


def _reply(outcome: object) -> Heard | None:
    return outcome if isinstance(outcome, Heard) else None
