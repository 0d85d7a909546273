"""The sound check: a tone, the room's noise, and a test line from each seat."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from keeper.host.table import Heard, Line
from keeper.language.expect import Expect, Kind
from keeper.language.text import plain_words
from keeper.screens.screen import Screen
from keeper.speech.audio import decibels
from keeper.speech.devices import chimes
from keeper.speech.devices.microphone import Block, Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.speech.listening.listener import Speech
from keeper.tables.spoken.faults import SILENT
from keeper.tables.spoken.playback import Playback, Voicing
from keeper.tables.spoken.transcriber import Hearing, Transcriber

_QUIET_VOICE_DB = -45
_CLEAR_MARGIN_DB = 15
_NOISY_ROOM_DB = -42

TEST_LINE = "A silver key under the basket"
_KEY_WORDS = {"silver", "key", "under", "basket"}
_PATIENCE_SECONDS = 10
_NOISE_SECONDS = 1.5


@dataclass(frozen=True)
class SeatReport:
    voice: float  # decibels below full scale
    noise: float
    clipped: bool
    understood: bool

    @property
    def margin(self) -> float:
        return self.voice - self.noise

    @property
    def advice(self) -> list[str]:
        """Empty when all is well."""
        if self.clipped:
            return ["The microphone is overloaded. Turn its level down, or move the laptop further away."]
        advice = []
        if self.margin < _CLEAR_MARGIN_DB:
            advice.append("Move the laptop closer to this seat.")
            if self.noise > _NOISY_ROOM_DB:
                advice.append("The room is noisy: turn off music, fans and the television.")
        elif self.voice < _QUIET_VOICE_DB:
            advice.append("The voice is faint. Move the laptop closer, or turn the microphone's level up.")
        if not (advice or self.understood):
            advice.append(
                "The level is good, but I misheard. Move the laptop closer, and speak a little slower."
            )
        return advice


class Doctor:
    def __init__(
        self,
        screen: Screen,
        voicing: Voicing,
        speaker: Speaker,
        microphone: Microphone,
        load_ears: Callable[[], Hearing],
    ) -> None:
        self._screen, self._speaker, self._microphone = screen, speaker, microphone
        self._playback = Playback(voicing, speaker, screen)
        self._transcriber = Transcriber(microphone, speaker, load_ears)
        self._blocks: deque[Block] = deque(maxlen=200)
        microphone.on_block = self._take

    def examine(self, seats: int | None) -> bool:
        """Whether all is well. Without `seats`, it goes round the table until nobody speaks."""
        self._screen.caption(f"Using {self._speaker.name} to speak and {self._microphone.name} to listen.")
        self._transcriber.load_ears()
        self._screen.caption("Playing a tone.")
        self._speaker.play_through(chimes.tones(chimes.NOTES[0], each=0.8), is_chime=True)
        self._say("That was the speaker. Now be quiet for a moment, while I listen to the room.")
        noise = self._noise()
        self._screen.caption(f"Room noise: {noise:.0f} dB, where 0 is the loudest that can be recorded.")
        self._report_echo()
        reports = self._go_round(seats, noise)
        well = bool(reports) and all(report and not report.advice for report in reports)
        self._say("All is well. Enjoy the game." if well else "Put that right, then run the doctor again.")
        return well

    def close(self) -> None:
        self._transcriber.close()

    def _take(self, block: Block) -> None:
        self._blocks.append(block)
        self._transcriber.listener.take(block)

    def _say(self, *texts: str) -> None:
        self._playback.say(*map(Line, texts))

    def _noise(self) -> float:
        start = time.monotonic() + self._transcriber.listener.own_sound.delay + 0.4
        time.sleep(start + _NOISE_SECONDS - time.monotonic())
        levels = [decibels(block.samples) for block in tuple(self._blocks) if block.start >= start]
        return float(np.median(levels or [-120]))

    def _report_echo(self) -> None:
        own = self._transcriber.listener.own_sound
        if own.hears_itself:
            self._screen.caption(
                f"The microphone hears the speaker, {own.delay * 1000:.0f} ms late. That is fine."
            )
        else:
            self._screen.caption(
                "The microphone does not hear the speaker. That is fine if you heard the tone; "
                "if not, turn the volume up or choose another speaker with --speaker."
            )

    def _go_round(self, seats: int | None, noise: float) -> list[SeatReport | None]:
        reports: list[SeatReport | None] = []
        while len(reports) < (seats or 12):
            seat = len(reports) + 1
            optional = "If that was everyone, stay quiet. " if seats is None and seat == 2 else ""
            reply = self._ask(f"{optional}Seat {seat}, after the chime, say: {TEST_LINE}.")
            if reply is None and seats is None and reports:
                break
            reports.append(self._report(seat, *reply, noise) if reply else None)
            if reply is None:
                self._say(self._why_nothing(seat))
                if seats is None:
                    break
        return reports

    def _ask(self, question: str) -> tuple[Heard, Speech] | None:
        self._say(question)
        self._transcriber.expect(Expect(Kind.ENTRY), self._playback.spoke_until)
        self._speaker.play(chimes.LISTENING, self._playback.spoke_until, 0.15, is_chime=True)
        self._screen.listening(True)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (reply := self._transcriber.take()):
            overdue = time.monotonic() - deadline
            if overdue > 0 and not (self._microphone.working and self._transcriber.pending_before(deadline)):
                break
            time.sleep(0.02)
        self._screen.listening(False)
        return reply

    def _report(self, seat: int, heard: Heard, speech: Speech, noise: float) -> SeatReport:
        understood = heard.sure and set(plain_words(heard.text)) >= _KEY_WORDS
        report = SeatReport(decibels(speech.utterance.spoken_part.samples), noise, speech.clipped, understood)
        self._screen.heard(heard.text or "no words")
        self._screen.caption(
            f"Seat {seat} level: {report.voice:.0f} dB, {report.margin:.0f} dB above the noise."
        )
        self._say(*report.advice or [f"Seat {seat} is clear."])
        return report

    def _why_nothing(self, seat: int) -> str:
        if not self._microphone.working:
            return "The microphone has stopped working. Check its plug or its connection."
        if (self._microphone.last_sound or 0) < time.monotonic() - _PATIENCE_SECONDS / 2:
            return SILENT
        return f"I heard nothing from seat {seat}. Move the laptop closer, or choose another microphone."
