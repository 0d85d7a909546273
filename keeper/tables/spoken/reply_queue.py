"""Where replies come from, the room or the inbox, and the signs that keeper is listening for one."""

import time
from collections import deque
from collections.abc import Callable

from keeper.host.table import Heard
from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from keeper.language.intents.remark import Remark
from keeper.screens.screen import Screen
from keeper.speech.devices import chimes
from keeper.speech.devices.speaker import Speaker
from keeper.speech.listening.listener import Speech
from keeper.tables.inbox import Inbox
from keeper.tables.spoken.playback import POLL_SECONDS, Playback
from keeper.tables.spoken.transcriber import Transcriber

_CHIME_AFTER = 0.15
_LONGEST_OVERRUN = 8.0
_LONGEST_COURTESY = 4.0
_MOST_TYPED_AHEAD = 1000


class ReplyQueue:
    def __init__(
        self, transcriber: Transcriber, inbox: Inbox, playback: Playback, speaker: Speaker, screen: Screen
    ) -> None:
        self.transcriber = transcriber
        self.speech: Speech | None = None  # the sound of the last reply, if it was spoken
        self._inbox, self._playback, self._speaker, self._screen = inbox, playback, speaker, screen
        self._early: deque[Heard] = deque()
        self._expect = Expect(Kind.COMMAND)
        self._chimed_for = 0.0
        self._dictating = False

    def open(self, expect: Expect, chime: bool = True, visibly: bool = True) -> float:
        """Whatever was said before keeper last spoke answered something else, unless it goes on an entry."""
        carried = self._dictating and expect.kind is Kind.ENTRY
        self.transcriber.expect(expect, 0.0 if carried else self._playback.spoke_until)
        self._expect, self._dictating = expect, False
        if chime and self._chimed_for != self._playback.spoke_until:
            self._chimed_for = self._playback.spoke_until
            self._speaker.play(chimes.LISTENING, self._playback.spoke_until, _CHIME_AFTER, is_chime=True)
        if visibly:
            self._screen.listening(True)
        return time.monotonic()

    def chime_closed(self) -> None:
        if self._chimed_for == self._playback.spoke_until:
            self._speaker.play_through(chimes.CLOSED, is_chime=True)

    def let_an_entry_finish(self) -> None:
        """People give entries in pieces, and keeper must not talk over the next piece."""
        limit = time.monotonic() + _LONGEST_COURTESY
        while self._dictating and self.transcriber.listener.speaking_since and time.monotonic() < limit:
            time.sleep(POLL_SECONDS)

    def has_typed_line(self) -> bool:
        while len(self._early) < _MOST_TYPED_AHEAD and (heard := self._inbox.take(0)):
            self._early.append(heard)
        return any(heard.text for heard in self._early)

    def next_reply(self) -> Heard | None:
        if spoken := self.transcriber.take():
            heard, self.speech = spoken
            is_entry = not (set_command(heard.text) or Remark.of(heard.text).whole(["yes", "no"]))
            self._dictating = self._expect.kind is Kind.ENTRY and is_entry
            return heard
        self.speech = None
        return self._early.popleft() if self._early else self._inbox.take(POLL_SECONDS)

    def wanted_reply(self, wanted: Callable[[Heard], bool]) -> Heard | None:
        """Talk that is not wanted is dropped, but a typed line is kept for the next question."""
        while spoken := self.transcriber.take():
            if wanted(spoken[0]):
                return spoken[0]
        self.has_typed_line()
        behind_an_answer = False
        for heard in self._early:
            command = set_command(heard.text)
            in_turn = not (behind_an_answer and heard.typed) or (command and command.name == "pause")
            if in_turn and wanted(heard):
                self._early.remove(heard)
                return heard
            behind_an_answer = behind_an_answer or (heard.typed and command is None)
        self._early = deque(heard for heard in self._early if heard.typed)
        return None

    def nobody_spoke_by(self, deadline: float) -> bool:
        late = time.monotonic() - deadline
        return late > 0.15 and (late > _LONGEST_OVERRUN or not self.transcriber.pending_before(deadline))
