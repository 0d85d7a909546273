"""A table with a voice and ears. Typed lines and phones count just as speech does."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from keeper.host.controls import Pages
from keeper.host.phones import Phones
from keeper.host.table import Heard, Interruption, Line, Said, Tapped, Wanted
from keeper.host.views import View
from keeper.language.expect import Expect, Kind
from keeper.language.phrasings.remark import Remark
from keeper.screens.screen import Screen
from keeper.speech.audio import Audio
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.speech.listening.listener import Listener
from keeper.tables.inbox import Inbox
from keeper.tables.spoken.barge_in import OVER_ITS_VOICE, BargeIn
from keeper.tables.spoken.faults import Faults
from keeper.tables.spoken.loop import Loop
from keeper.tables.spoken.playback import Cue, Playback
from keeper.tables.spoken.reply_queue import ReplyQueue
from keeper.tables.spoken.transcriber import Hearing, Transcriber
from keeper.tables.spoken.voicing import Voicing
from keeper.tables.spoken.waits import Waits


class SpokenTable:
    has_voice = True

    def __init__(
        self,
        screen: Screen,
        inbox: Inbox,
        phones: Phones | None = None,
        pages: Pages | None = None,
        *,
        voicing: Voicing,
        speaker: Speaker,
        microphone: Microphone,
        load_ears: Callable[[], Hearing],
    ) -> None:
        self.phones, self.pages = phones, pages
        self._screen, self._speaker, self._voicing = screen, speaker, voicing
        self._transcriber = Transcriber(Listener(microphone, speaker), speaker.clock, load_ears)
        self._loop = Loop(speaker.clock, self._transcriber.tick)
        self._playback = Playback(self._loop, voicing, speaker, screen)
        self._queue = ReplyQueue(self._loop, self._transcriber, inbox, self._playback, screen)
        self._faults = Faults(
            self._loop,
            microphone,
            speaker,
            self._playback,
            screen,
            typed=self._queue.has_typed_line,
            nobody_can_type=lambda: inbox.keyboard_ended and not phones,
        )
        self._waits = Waits(self._loop, self._queue, self._playback, self._faults, screen)

    @property
    def breaks(self) -> int:
        return self._faults.breaks

    @property
    def waits(self) -> bool:
        return self._voicing.waits

    def say(self, *lines: Line, wanted: Wanted | None = None) -> Interruption | None:
        self._voicing.prepare(lines, first=True)
        self._queue.let_a_player_finish()
        if not self._speaker.working:
            self._faults.mind()
        self._transcriber.expect(OVER_ITS_VOICE)
        barge_in = BargeIn(self._loop, self._queue, self._playback, wanted or (lambda _: False))
        cue = Cue(lambda: wanted and barge_in.must_halt(), self._transcriber.load_ears)
        while lines:
            failures = self._speaker.failures
            lines = self._playback.say(*lines, cue=cue)
            barge_in.hear_out(halted=bool(lines))
            if barge_in.heard:
                return Interruption(self._shown(barge_in.heard), lines)
            if self._speaker.failures != failures:
                self._faults.mind()
                if lines and lines[0].reading and lines[0] is self._playback.last_line:
                    lines = lines[1:]  # it is not said twice: `breaks` tells the host
        return None

    def prepare(self, lines: Iterable[Line]) -> None:
        self._voicing.foresee(list(lines))

    def show(self, view: View) -> None:
        self._playback.show(view)

    def listen(self, expect: Expect, seconds: float | None = None) -> Heard | None:
        heard = self._listen(expect, seconds)
        return heard and self._shown(heard, among_talk=expect.kind is Kind.COMMAND)

    def wait(
        self, seconds: float, expect: Expect, wanted: Wanted, then: Line, timer: bool = False
    ) -> Heard | None:
        heard = self._waits.wait(replace(then, after=seconds), expect, wanted, timer)
        return heard and self._shown(heard)

    def clock(self) -> float:
        return self._loop.now()

    def adjust_voice(self, rate: float, volume: float) -> None:
        self._voicing.rate, self._speaker.volume = rate, volume

    def check_the_sound(self) -> None:
        self._faults.follow_the_defaults()

    def hear_recording(self, audio: Audio, expect: Expect) -> Said:
        """For phones, from any thread."""
        return self._transcriber.ears.result().hear(audio, expect)

    def close(self) -> None:
        self._faults.close()
        self._transcriber.close()

    def _listen(self, expect: Expect, seconds: float | None) -> Heard | None:
        queue = self._queue
        began = queue.open(expect)

        def has_timed_out() -> bool:
            nonlocal began
            if self._faults.mind() or self._mind_silence(began):
                self._ask_again()
                began = queue.open(expect)
            return seconds is not None and queue.nobody_spoke_by(began + seconds)

        try:
            heard = self._loop.until(lambda: queue.next_reply() or has_timed_out())
        finally:
            self._screen.listening(False)
        if not isinstance(heard, Heard):
            queue.chime_closed()
            return None
        speech = queue.speech
        if speech and speech.clipped:
            self._faults.mind_clipping()
        ended = speech.utterance.end if speech else self.clock()
        is_a_reply = heard.text if isinstance(heard, Said) else isinstance(heard, Tapped)
        if is_a_reply and ended > self._playback.quiet_since:
            self._playback.last = ended
        return heard

    def _mind_silence(self, began: float) -> bool:
        """Not while a reply is being decoded: speaking would throw it away."""
        return not self._transcriber.pending_before(self.clock()) and self._faults.mind_silence(began)

    def _ask_again(self) -> None:
        question = self._playback.last_line
        if question and not question.reading and not self._queue.has_typed_line():
            self._screen.listening(False)
            self._playback.say(Line(question.text))

    def _shown(self, heard: Heard, among_talk: bool = False) -> Heard:
        # A phone's words may be a secret.
        if isinstance(heard, Said) and heard.text and not heard.guest:
            is_table_talk = among_talk and not (heard.typed or Remark.of(heard.text).to_keeper)
            if not is_table_talk:
                self._screen.heard(heard.text)
        return heard
