"""A table with a voice and ears. Typed lines and phones count just as speech does."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from keeper.host.phones import Phones
from keeper.host.table import Heard, Line
from keeper.host.views import View
from keeper.language.commands import addressed, read_command
from keeper.language.expect import Expect, Kind
from keeper.screens.screen import Screen
from keeper.speech import chimes
from keeper.speech.audio import Audio
from keeper.speech.listener import Speech
from keeper.speech.microphone import Microphone
from keeper.speech.speaker import Speaker
from keeper.speech.voices import tidied
from keeper.tables.inbox import Inbox
from keeper.tables.spoken_faults import Faults
from keeper.tables.spoken_lines import Cue, Mouth, Voicing
from keeper.tables.spoken_replies import Hearing, Replies

_POLL_SECONDS = 0.01
_SHORT_GAP = 3.0  # shorter gaps have no chime, and may be stretched for someone who has begun to speak
_LONGEST_STRETCH = 2.5
_PLANNING_SECONDS = 0.3  # a line is handed to the speaker this long before it is due
_LONGEST_OVERRUN = 8.0
_NAME_SECONDS, _LONGEST_NAME = 5.0, 3.0


class SpokenTable:
    has_voice = True

    def __init__(
        self,
        screen: Screen,
        inbox: Inbox,
        phones: Phones | None = None,
        *,
        voicing: Voicing,
        speaker: Speaker,
        microphone: Microphone,
        load_ears: Callable[[], Hearing],
    ) -> None:
        self.phones = phones
        self._screen, self._inbox, self._speaker = screen, inbox, speaker
        self._mouth = Mouth(voicing, speaker, screen)
        self._replies = Replies(microphone, speaker, load_ears)
        self._faults = Faults(
            microphone,
            speaker,
            self._mouth,
            self._has_typed_line,
            lambda: inbox.keyboard_ended and not phones,
        )
        self._early: deque[Heard] = deque()
        self._speech: Speech | None = None  # the sound of the last reply, if it was spoken
        self._chimed_for = 0.0
        self._idle_stretches = 0

    @property
    def breaks(self) -> int:
        return self._faults.breaks

    @property
    def waits(self) -> bool:
        return self._mouth.voicing.waits

    def say(self, *lines: Line) -> None:
        if not self._speaker.working or self._mouth.voicing.narrator.news:
            self._faults.mind()
        while lines and not self._mouth.say(*lines):
            lines = self._still_to_say(lines)
            self._faults.mind()

    def prepare(self, lines: Iterable[Line]) -> None:
        self._mouth.voicing.prepare(lines)

    def show(self, view: View) -> None:
        self._mouth.show(view)

    def listen(self, expect: Expect, seconds: float | None = None) -> Heard | None:
        heard = self._listen(expect, seconds)
        return heard and self._shown(heard, expect)

    def _listen(self, expect: Expect, seconds: float | None) -> Heard | None:
        began = self._open(expect, chime=True)
        try:
            while not (heard := self._next_reply()):
                if self._faults.mind() or self._faults.mind_silence(began):
                    began = self._ask_again(expect)
                elif seconds is not None and self._nobody_spoke_by(began + seconds):
                    self._speaker.play_through(chimes.CLOSED, is_chime=True)
                    return None
        finally:
            self._screen.listening(False)
        if self._speech and self._speech.clipped:
            self._faults.mind_clipping()
        elif heard.text:
            ended = self._speech.utterance.end if self._speech else self.clock()
            self._mouth.last = max(ended, self._mouth.quiet_since)
        return heard

    def wait(
        self, seconds: float, expect: Expect, wanted: Callable[[Heard], bool], then: Line, timer: bool = False
    ) -> Heard | None:
        then = replace(then, after=seconds)
        self._mouth.voicing.prepare([then], first=True)
        try:
            heard = self._keep_quiet(then, expect, wanted, timer)
            heard = heard or (self._say_unless if then.text else self._hear_out)(then, wanted, timer)
        finally:
            self._close(timer)
        return heard and self._shown(heard, expect)

    def clock(self) -> float:
        return time.monotonic()

    def acknowledge(self) -> None:
        self._speaker.play(chimes.GOT_THAT, is_chime=True)

    def adjust_voice(self, rate: float, volume: float) -> None:
        self._mouth.voicing.rate, self._speaker.volume = rate, volume

    def record_name(self, label: str) -> bool:
        # A name is no reply to anything, so the ears are asked only whether it was a command.
        heard = self._listen(Expect(Kind.ENTRY), _NAME_SECONDS)
        if heard is None or self._speech is None or read_command(heard.text):
            return False
        name = tidied(self._speech.utterance.spoken_part)
        if not 0.1 < name.seconds < _LONGEST_NAME:
            return False
        self._mouth.voicing.names[label] = name
        return True

    def forget_name(self, label: str) -> None:
        self._mouth.voicing.names.pop(label, None)

    def hear_recording(self, audio: Audio, expect: Expect) -> Heard:
        """For phones, from any thread."""
        return self._replies.ears().hear(audio, expect)

    def close(self) -> None:
        self._faults.close()
        self._replies.close()

    def _open(self, expect: Expect, chime: bool, visibly: bool = True) -> float:
        self._replies.expect(expect, self._mouth.spoke_until)
        if chime and self._chimed_for != self._mouth.spoke_until:
            self._chimed_for = self._mouth.spoke_until
            self._speaker.play(chimes.LISTENING, self._mouth.spoke_until, 0.15, is_chime=True)
        if visibly:
            self._screen.listening(True)
        return self.clock()

    def _close(self, timer: bool) -> None:
        self._screen.listening(False)
        if timer:
            self._screen.countdown(None)

    def _ask_again(self, expect: Expect) -> float:
        question = self._mouth.last_line
        if question and not question.reading and not self._has_typed_line():
            self._screen.listening(False)
            self._mouth.say(Line(question.text))
        return self._open(expect, chime=True)

    def _still_to_say(self, lines: tuple[Line, ...]) -> tuple[Line, ...]:
        """From the line that was cut off. One to be remembered is not said twice: `breaks` tells the host."""
        cut = next((index for index, line in enumerate(lines) if line is self._mouth.last_line), None)
        return lines if cut is None else lines[cut + lines[cut].reading :]

    def _has_typed_line(self) -> bool:
        while heard := self._inbox.take(0):
            self._early.append(heard)
        return any(heard.text for heard in self._early)

    def _next_reply(self) -> Heard | None:
        if spoken := self._replies.take():
            heard, self._speech = spoken
            return heard
        self._speech = None
        return self._early.popleft() if self._early else self._inbox.take(_POLL_SECONDS)

    def _nobody_spoke_by(self, deadline: float) -> bool:
        late = self.clock() - deadline
        return late > 0.15 and (late > _LONGEST_OVERRUN or not self._replies.pending_before(deadline))

    def _wanted_reply(self, wanted: Callable[[Heard], bool]) -> Heard | None:
        """Talk that is not wanted is dropped, but a typed line is kept for the next question."""
        while spoken := self._replies.take():
            if wanted(spoken[0]):
                return spoken[0]
        self._has_typed_line()
        for heard in self._early:
            if wanted(heard):
                self._early.remove(heard)
                return heard
            if heard.typed and read_command(heard.text) is None:
                break  # what was typed after an answer belongs after it
        self._early = deque(heard for heard in self._early if heard.typed)
        return None

    def _keep_quiet(
        self, then: Line, expect: Expect, wanted: Callable[[Heard], bool], timer: bool
    ) -> Heard | None:
        """Until just before `then` is due."""
        seconds = self._mouth.voicing.pause(then.after)
        short = seconds < _SHORT_GAP
        # A chime beside something to be remembered would only get in its way.
        reading = then.reading or (self._mouth.last_line is not None and self._mouth.last_line.reading)
        self._open(expect, chime=not (short or reading), visibly=not short)
        left = self._time_left(seconds, timer)
        while left > _PLANNING_SECONDS:
            if heard := self._wanted_reply(wanted):
                return heard
            if self._faults.mind():
                self._mouth.last = self.clock() - (seconds - left)
                self._open(expect, chime=False, visibly=not short)
                self._time_left(seconds, timer)
            time.sleep(_POLL_SECONDS)
            left = self._time_left(seconds, timer=False)
        return self._stretch(wanted) if short and then.text else None

    def _time_left(self, seconds: float, timer: bool) -> float:
        left = self._mouth.quiet_since + seconds - self.clock()
        if timer:
            self._screen.countdown(left)
        return left

    def _stretch(self, wanted: Callable[[Heard], bool]) -> Heard | None:
        """Let someone finish. Talk that fills gap after gap is a television, and holds nothing up."""
        now = self.clock()
        if not self._replies.pending_before(now):
            self._idle_stretches = 0
            return None
        self._idle_stretches += 1
        while self._idle_stretches <= 2 and self.clock() < now + _LONGEST_STRETCH:
            if heard := self._wanted_reply(wanted):
                self._idle_stretches = 0
                return heard
            if not self._replies.pending_before(self.clock()):
                break
            time.sleep(_POLL_SECONDS)
        return None

    def _say_unless(self, then: Line, wanted: Callable[[Heard], bool], timer: bool) -> Heard | None:
        found: list[Heard] = []
        starts: list[float] = []

        def called_off() -> bool:
            if not found and (heard := self._wanted_reply(wanted)):
                found.append(heard)
            return bool(found)

        def begun(start: float) -> None:
            starts.append(start)
            self._close(timer)

        if not self._mouth.say(then, cue=Cue(called_off, begun)) and not found:
            self.say(*self._still_to_say((then,)))
        # A reply made in time counts, even if `then` was over before it was decoded.
        limit = self.clock() + 1
        while (
            starts and self._replies.pending_before(starts[0]) and self.clock() < limit and not called_off()
        ):
            time.sleep(_POLL_SECONDS)
        return found[0] if found else None

    def _hear_out(self, then: Line, wanted: Callable[[Heard], bool], timer: bool) -> Heard | None:
        """With nothing to say at the end of a wait, whoever has begun may finish."""
        deadline = self.clock() + self._time_left(self._mouth.voicing.pause(then.after), timer=False)
        while not (heard := self._wanted_reply(wanted)) and not self._nobody_spoke_by(deadline):
            time.sleep(_POLL_SECONDS)
        if heard is None:
            if self._chimed_for == self._mouth.spoke_until:
                self._speaker.play_through(chimes.CLOSED, is_chime=True)
            self._mouth.last = self.clock()
            if then.view:
                self.show(then.view)
        return heard

    def _shown(self, heard: Heard, expect: Expect) -> Heard:
        private = expect.kind is Kind.COMMAND and not heard.typed and addressed(heard.text) is None
        if heard.text and not private:
            self._screen.heard(heard.text)
        return heard
