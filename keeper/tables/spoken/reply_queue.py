"""Which of the things said in the room, or typed, answer the open question; and the signs of listening."""

import math
from collections import deque
from dataclasses import replace

from keeper.host.table import Heard, PhoneNews, Said, Tapped, Wanted
from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from keeper.language.phrasings.remark import Remark
from keeper.screens.screen import Screen
from keeper.speech.devices import chimes
from keeper.speech.listening.listener import Speech
from keeper.tables.inbox import Inbox, is_typed
from keeper.tables.spoken.loop import Loop
from keeper.tables.spoken.playback import Playback
from keeper.tables.spoken.transcriber import Spoken, Transcriber

_CHIME_AFTER = 0.15
_DEAFNESS_LINGERS = 0.55
_EARLIEST = 1.0  # a reply may end this long before its question does
_AFTERTHOUGHT = 0.9  # words this soon after a reply are the rest of it
_LONGEST_OVERRUN = 8.0
_LONGEST_COURTESY = 4.0
_MOST_TYPED_AHEAD = 1000


class ReplyQueue:
    def __init__(
        self, loop: Loop, transcriber: Transcriber, inbox: Inbox, playback: Playback, screen: Screen
    ) -> None:
        self.transcriber = transcriber
        self.speech: Speech | None = None  # the sound of the last reply, if it was spoken
        self._loop, self._inbox, self._playback, self._screen = loop, inbox, playback, screen
        self._typed: deque[Heard] = deque()
        self._expect = Expect(Kind.COMMAND)
        self._chimed_for = self._opened_at = 0.0
        self._dictating = self._carried = self._misheard = False

    def open(self, expect: Expect, chime: bool = True, visibly: bool = True) -> float:
        """Whatever was said before keeper last spoke answered something else, unless it goes on an entry."""
        playback = self._playback
        self._carried = self._dictating and expect.kind is Kind.ENTRY
        if playback.spoke_from is not None:
            last_reply = self.speech.utterance.end if self.speech else 0.0
            self._opened_at, playback.spoke_from = max(playback.spoke_from, last_reply + _AFTERTHOUGHT), None
        self._expect, self._dictating, self._misheard = expect, False, False
        self.transcriber.load_ears()
        self.transcriber.expect(expect)
        self.transcriber.waiting = [said for said in self.transcriber.waiting if not self._is_stale(said)]
        own_sound = self.transcriber.listener.own_sound
        # The system's echo control would cut the first word of a reply along with the chime.
        if chime and self._chimed_for != playback.spoke_until and not own_sound.is_processed:
            self._chimed_for = playback.spoke_until
            if not own_sound.is_cancelling:
                # Whoever waits for the signs must surely be heard from their first word.
                heard_until = playback.spoke_until + own_sound.reference.delay
                self._loop.until(lambda: self._loop.now() > heard_until + _DEAFNESS_LINGERS)
            playback.chime(chimes.LISTENING, playback.spoke_until, _CHIME_AFTER)
        if visibly:
            self._screen.listening(True)
        return self._loop.now()

    def chime_closed(self) -> None:
        if self._chimed_for == self._playback.spoke_until:
            self._playback.chime(chimes.CLOSED, wait=True)

    def let_a_player_finish(self) -> None:
        """People give entries in pieces, and try again by themselves. keeper must not talk over either."""
        if self._dictating or self._misheard:
            self._loop.until(lambda: not self.transcriber.listener.speaking_since, _LONGEST_COURTESY)

    def has_typed_line(self) -> bool:
        while len(self._typed) < _MOST_TYPED_AHEAD and (heard := self._inbox.take(0)):
            self._typed.append(heard)
        return any(not isinstance(heard, PhoneNews) for heard in self._typed)

    def next_reply(self) -> Heard | None:
        for said in self.transcriber.finished():
            if not said.heard.text and self.transcriber.listener.speaking_since:
                break  # it may have been a cough before the answer
            if heard := self._take(said):
                self.speech, self._misheard = said.speech, not heard.sure
                self._dictating = self._expect.kind is Kind.ENTRY and _is_an_entry(heard.text)
                if heard.sure and (said.to_keeper or self._expect.kind is not Kind.COMMAND):
                    self.transcriber.listener.background.note_a_player(said.speech.utterance.level)
                return heard
        self.has_typed_line()
        self.speech = None if self._typed else self.speech
        return self._typed.popleft() if self._typed else None

    def wanted_reply(self, wanted: Wanted, before: float = math.inf) -> Heard | None:
        """Talk that began `before` and is not wanted is dropped. A typed line waits its turn."""
        for said in self.transcriber.finished():
            if said.start < before and (words := self._take(said)) and wanted(words):
                return words
        self.has_typed_line()
        behind_an_answer = False
        for heard in self._typed:
            in_turn = not (behind_an_answer and is_typed(heard)) or is_pause(heard)
            if in_turn and wanted(heard):
                self._typed.remove(heard)
                return heard
            behind_an_answer = behind_an_answer or (is_typed(heard) and set_command(heard.text) is None)
        self._typed = deque(heard for heard in self._typed if is_typed(heard))
        return None

    def wanted_tap(self, wanted: Wanted) -> Heard | None:
        """Any other tap stays for the next question."""
        self.has_typed_line()
        if tap := next((each for each in self._typed if isinstance(each, Tapped) and wanted(each)), None):
            self._typed.remove(tap)
        return tap

    def nobody_spoke_by(self, deadline: float) -> bool:
        late = self._loop.now() - deadline
        return late > 0.2 and (late > _LONGEST_OVERRUN or not self.transcriber.pending_before(deadline))

    def _is_stale(self, said: Spoken) -> bool:
        """Whether it is neither an early answer, nor the rest of an entry, nor a word to keeper."""
        if self._carried or said.end > self._playback.spoke_until:
            return False
        may_be_to_keeper = said.to_keeper or said.heard_as is None
        return said.end < self._opened_at or not (may_be_to_keeper or self._is_in_turn(said))

    def _is_in_turn(self, said: Spoken) -> bool:
        return self._carried or (
            said.start > self._opened_at and said.end > self._playback.asked_at - _EARLIEST
        )

    def _take(self, said: Spoken) -> Said | None:
        is_last = said is self.transcriber.waiting[-1]
        self.transcriber.waiting.remove(said)
        if self._is_stale(said) or said.is_from_nobody:
            return None
        if not said.heard.text:
            asked = self._expect.kind is not Kind.COMMAND and is_last and said.end > self._playback.asked_at
            return Said("", sure=False) if asked and said.is_plainly_speech else None
        is_whole = not said.speech.lost and (said.to_keeper or self._is_in_turn(said))
        return said.heard if is_whole else replace(said.heard, sure=False, wordings=())


def is_pause(heard: Heard) -> bool:
    command = set_command(heard.text) if isinstance(heard, Said) else None
    return command is not None and command.name == "pause"


def _is_an_entry(text: str) -> bool:
    return not (set_command(text) or Remark.of(text).whole(["yes", "no"]))
