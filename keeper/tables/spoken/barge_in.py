"""What is said or tapped over keeper's voice, and whether it stops for it."""

from keeper.host.table import Heard, Wanted
from keeper.language.expect import Expect, Kind
from keeper.tables.spoken.loop import Loop
from keeper.tables.spoken.playback import Playback
from keeper.tables.spoken.reply_queue import ReplyQueue, is_pause
from keeper.tables.spoken.transcriber import Spoken

OVER_ITS_VOICE = Expect(Kind.COMMAND, intents=("skip",))
_LONGEST_HALT = 5.0


class BargeIn:
    """For one run of speech. A remark that does not stop it stays for the next question."""

    def __init__(self, loop: Loop, queue: ReplyQueue, playback: Playback, wanted: Wanted) -> None:
        self.heard: Heard | None = None
        self._loop, self._queue, self._playback, self._wanted = loop, queue, playback, wanted
        self._transcriber = queue.transcriber
        self._began = self._halted_at = loop.now()
        self._weighed: set[Spoken] = set()

    def is_requested(self) -> bool:
        for said in self._transcriber.finished():
            if self.heard is None and said not in self._weighed and self._cuts_in(said):
                self._transcriber.waiting.remove(said)
                self.heard = said.heard
                break
            self._weighed.add(said)
        if self.heard is None and not self._is_reading():
            self.heard = self._queue.wanted_tap(self._wanted)
        return self.heard is not None

    def must_halt(self) -> bool:
        """keeper falls silent at its name, as a person would, before it knows what is wanted."""
        self._transcriber.watching_for_its_name = watching = not self._is_reading()
        return self.is_requested() or (watching and self._transcriber.called_at > self._halted_at)

    def hear_out(self, halted: bool) -> None:
        transcriber = self._transcriber
        transcriber.watching_for_its_name = False

        def is_over() -> bool:
            return not transcriber.listener.speaking_since and self._weighed >= {*transcriber.waiting}

        if halted and transcriber.called_at > self._halted_at:
            self._loop.until(lambda: self.is_requested() or is_over(), _LONGEST_HALT)
            self._halted_at = self._loop.now()

    def _cuts_in(self, said: Spoken) -> bool:
        """Only a pause cuts into a reading. Being harmless, it need not be whole."""
        if said.end < self._began or not said.heard.sure:
            return False
        may_cut_in = is_pause(said.heard) or not (said.speech.lost or self._is_reading())
        return may_cut_in and self._wanted(said.heard)

    def _is_reading(self) -> bool:
        return self._playback.last_line is not None and self._playback.last_line.reading
