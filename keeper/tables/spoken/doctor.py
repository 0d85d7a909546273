"""The sound check: a tone, the room's noise, and a test line from each seat."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from keeper.host.table import Line, Said
from keeper.language.expect import Expect, Kind
from keeper.language.text import plain_words
from keeper.screens.screen import Screen
from keeper.speech.audio import RATE, Samples, decibels
from keeper.speech.devices import chimes
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from keeper.speech.listening.listener import Listener, Speech
from keeper.tables.spoken.faults import SILENT
from keeper.tables.spoken.loop import Loop
from keeper.tables.spoken.playback import Playback
from keeper.tables.spoken.transcriber import Hearing, Spoken, Transcriber
from keeper.tables.spoken.voicing import Voicing

_QUIET_VOICE_DB = -45
_CLEAR_MARGIN_DB = 15
_NOISY_ROOM_DB = -42

TEST_LINE = "A silver key under the basket"
_KEY_WORDS = {"silver", "key", "under", "basket"}
_PATIENCE_SECONDS, _OVERRUN = 10, 20
_NOISE_SECONDS = 1.5
_INTERRUPTIBLE = "I can hear you while I speak, so you may interrupt."
_DEAF = "I cannot hear you while I speak, so wait for the chime. Turning the speaker down may cure that."
_PROCESSED = "This computer alters the microphone's sound, so let me finish before you speak. " + {
    "win32": "Under Settings, System, Sound, choose the microphone and turn Audio enhancements off.",
    "darwin": "In Control Centre, set Mic Mode to Standard.",
}.get(sys.platform, "In the sound settings, choose a microphone without echo cancellation.")
_NARROW = (
    "This is narrow sound, as from a Bluetooth headset whose microphone is in use. "
    "Words will be misheard, so choose the laptop's own microphone with --mic."
)
_NARROW_HERTZ, _NO_TREBLE_DB = 4300, -53


@dataclass(frozen=True)
class SeatReport:
    voice: float  # decibels below full scale
    noise: float
    clipped: bool
    understood: bool
    narrow: bool = False

    @property
    def margin(self) -> float:
        return self.voice - self.noise

    @property
    def advice(self) -> list[str]:
        """Empty when all is well."""
        if self.clipped:
            return ["The microphone is overloaded. Turn its level down, or move the laptop further away."]
        advice = [_NARROW] if self.narrow else []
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
        self._listener = Listener(microphone, speaker)
        self._transcriber = Transcriber(self._listener, speaker.clock, load_ears)
        self._loop = Loop(speaker.clock, self._transcriber.tick)
        self._playback = Playback(self._loop, voicing, speaker, screen)

    def examine(self, seats: int | None) -> bool:
        """Whether all is well. Without `seats`, it goes round the table until nobody speaks."""
        self._screen.caption(f"Using {self._speaker.name} to speak and {self._microphone.name} to listen.")
        if any(device.is_a_headset for device in (self._speaker, self._microphone)):
            self._screen.caption(_NARROW)
        self._transcriber.load_ears()
        self._screen.caption("Playing a tone.")
        self._playback.chime(chimes.tones(chimes.NOTES[0], each=0.8), wait=True)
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

    def _say(self, *texts: str) -> None:
        self._playback.say(*map(Line, texts))

    def _noise(self) -> float:
        start = self._loop.now() + self._listener.own_sound.reference.delay + 0.4
        self._loop.until(lambda: self._loop.now() > start + _NOISE_SECONDS)
        return float(np.median([level for at, level in self._listener.levels if at >= start] or [-120]))

    def _report_echo(self) -> None:
        own = self._listener.own_sound
        if own.is_processed:
            self._screen.caption(_PROCESSED)
        elif own.hears_itself:
            late = f"The microphone hears the speaker, {max(0, own.reference.delay) * 1000:.0f} ms late."
            self._screen.caption(f"{late} That is fine.")
            self._screen.caption(_INTERRUPTIBLE if own.is_cancelling else _DEAF)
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
            reports.append(self._report(seat, reply.heard, reply.speech, noise) if reply else None)
            if reply is None:
                self._say(self._why_nothing(seat))
                if seats is None:
                    break
        return reports

    def _ask(self, question: str) -> Spoken | None:
        transcriber, loop = self._transcriber, self._loop
        transcriber.expect(Expect(Kind.ENTRY))
        self._say(question)
        transcriber.waiting.clear()
        self._playback.chime(chimes.LISTENING, self._playback.spoke_until, 0.15)
        self._screen.listening(True)
        deadline = loop.now() + _PATIENCE_SECONDS

        def reply() -> Spoken | None:
            return next((said for said in transcriber.finished() if said.is_plainly_speech), None)

        loop.until(lambda: reply() or loop.now() > deadline + _OVERRUN * transcriber.pending_before(deadline))
        self._screen.listening(False)
        return reply()

    def _report(self, seat: int, heard: Said, speech: Speech, noise: float) -> SeatReport:
        understood = heard.sure and set(plain_words(heard.text)) >= _KEY_WORDS
        voice = speech.utterance.spoken_part.samples
        report = SeatReport(decibels(voice), noise, speech.clipped, understood, _has_no_treble(voice))
        self._screen.heard(heard.text or "no words")
        self._screen.caption(
            f"Seat {seat} level: {report.voice:.0f} dB, {report.margin:.0f} dB above the noise."
        )
        self._say(*report.advice or [f"Seat {seat} is clear."])
        return report

    def _why_nothing(self, seat: int) -> str:
        if not self._microphone.working:
            return "The microphone has stopped working. Check its plug or its connection."
        if (self._microphone.last_sound or 0) < self._loop.now() - _PATIENCE_SECONDS / 2:
            return SILENT
        return f"I heard nothing from seat {seat}. Move the laptop closer, or choose another microphone."


def _has_no_treble(voice: Samples) -> bool:
    """A sound server may hide a headset's rate, but cannot put back what it lacks."""
    power = np.square(np.abs(np.fft.rfft(voice * np.hanning(len(voice)))))
    treble = power[np.fft.rfftfreq(len(voice), 1 / RATE) > _NARROW_HERTZ]
    return bool(treble.sum() < power.sum() * 10 ** (_NO_TREBLE_DB / 10))
