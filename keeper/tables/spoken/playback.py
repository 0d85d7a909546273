"""Saying lines: their sound, the silences between them, and their captions as they start."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from keeper.host.table import Line
from keeper.host.views import View
from keeper.screens.screen import Screen
from keeper.speech.audio import Audio, silence
from keeper.speech.devices.speaker import Clip, Speaker
from keeper.speech.voices.narrator import Narrator, Sentence
from keeper.speech.voices.pronunciation import sentences
from keeper.speech.voices.voice import VoiceFailed

READING_PACE = 0.68
BREATH = 0.35
_SECONDS_TO_READ_A_WORD = 0.35
POLL_SECONDS = 0.01


class Voicing:
    """How lines sound. The speaker and `keeper read --out` both go through it."""

    def __init__(self, narrator: Narrator, waits: bool = True) -> None:
        self.narrator = narrator
        self.rate = 1.0
        self.names: dict[str, Audio] = {}  # clips that stand in for labels such as "Player 2"
        self.waits = waits

    def check(self) -> None:
        """Raises VoiceFailed if there is no voice at all."""
        self.narrator.rendered(("Hi.", 1.0))

    def pause(self, seconds: float | None) -> float:
        if seconds is None:
            return BREATH / self.rate
        return seconds if self.waits else min(seconds, BREATH)

    def prepare(self, lines: Iterable[Line], first: bool = False) -> None:
        pieces = [piece for line in lines for _, piece in self._sentences(line)]
        self.narrator.prepare([piece for piece in pieces if not isinstance(piece, Audio)], first)

    def sounds(self, line: Line) -> Iterator[tuple[float, Audio]]:
        """Each sentence and the silence before it. A line to be remembered comes in one piece."""
        sounds = (
            (gap, piece if isinstance(piece, Audio) else self.narrator.rendered(piece))
            for gap, piece in self._sentences(line)
        )
        if line.reading and (whole := list(sounds)):
            return iter([(whole[0][0], _in_a_row(whole))])
        return sounds

    def recording(self, lines: list[Line]) -> Audio:
        self.prepare(lines)
        return _in_a_row([sound for line in lines for sound in self.sounds(line)])

    def _sentences(self, line: Line) -> Iterator[tuple[float, Sentence | Audio]]:
        pace = round(self.rate * (READING_PACE if line.reading else 1), 3)
        labels = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        parts = re.split(rf"(?<!\w)({labels})(?!\w)(?:['’]s)?", line.text) if labels else [line.text]
        gap = self.pause(line.after)
        for index, part in enumerate(parts):
            name = self.names.get(part) if index % 2 else None
            for piece in [name] if name else [(sentence, pace) for sentence in sentences(part)]:
                yield gap, piece
                ended = not isinstance(piece, Audio) and piece[0][-1] in ".!?"
                gap = self.pause(None) * (1 if ended else 0.5)


def _in_a_row(sounds: list[tuple[float, Audio]]) -> Audio:
    rate = sounds[0][1].rate
    parts = [part for gap, audio in sounds for part in (silence(gap, rate), audio.at_rate(rate).samples)]
    return Audio(np.concatenate(parts[1:]), rate)


@dataclass(frozen=True)
class Cue:
    """Lets a line that is planned for later be called off, before it starts or while it sounds."""

    called_off: Callable[[], bool] = lambda: False
    started: Callable[[], None] = lambda: None


class _CalledOff(Exception):
    pass


class Playback:
    def __init__(self, voicing: Voicing, speaker: Speaker, screen: Screen) -> None:
        self.voicing = voicing
        self.view: View | None = None
        self.last_line: Line | None = None
        self.last: Clip | float = time.monotonic()  # the last speech, from which pauses are counted
        self.spoke_until = 0.0
        self._speaker, self._screen = speaker, screen
        self._mute = False

    @property
    def quiet_since(self) -> float:
        return self._speaker.time_of(self.last)

    def show(self, view: View) -> None:
        self.view = view
        self._screen.show(view)

    def say(self, *lines: Line, cue: Cue | None = None) -> bool:
        """False if the speaker failed on the way. The captions appear whatever happens."""
        cue, failures, before = cue or Cue(), self._speaker.failures, self.last
        self.voicing.prepare(lines, first=True)
        clips: list[Clip] = []
        try:
            for line in lines:
                self._start(line, cue, clips)
                if self._speaker.failures != failures:
                    return False
            self._sleep(cue, lambda: self._is_over(clips))
        except _CalledOff:
            for clip in clips:
                self._speaker.stop(clip)
            if not any(clip.seconds for clip in clips):
                self.last = before
        if self.last is not before:
            self.spoke_until = self.quiet_since
        return self._speaker.failures == failures

    def _start(self, line: Line, cue: Cue, clips: list[Clip]) -> None:
        """Returns once the line's last sentence has begun, so that the next is planned in good time."""
        shown = False
        for gap, audio in self._sounds(line) if self._speaker.working else ():
            self.last = clip = self._speaker.play(audio, self.last, gap)
            clips.append(clip)
            self._sleep(cue, lambda: self._has_begun(clips[-1]))
            if self._speaker.was_lost(clip):
                self.last = time.monotonic()
                return
            if not shown:
                self._put_up(line, cue)
                shown = True
        if not shown:
            self._mime(line, cue)

    def _sounds(self, line: Line) -> Iterator[tuple[float, Audio]]:
        try:
            yield from self.voicing.sounds(line)
        except VoiceFailed as failure:
            if not self._mute:
                self._screen.caption(f"{failure} Until then, read what I say here.")
            self._mute = True

    def _mime(self, line: Line, cue: Cue) -> None:
        """With no sound, a line keeps its place and stays up long enough to be read."""
        start = self.quiet_since + self.voicing.pause(line.after)
        self._sleep(cue, lambda: time.monotonic() >= start)
        self._put_up(line, cue)
        end = time.monotonic() + (len(line.text.split()) * _SECONDS_TO_READ_A_WORD if line.reading else 0)
        self._sleep(cue, lambda: time.monotonic() >= end)
        self.last = end

    def _put_up(self, line: Line, cue: Cue) -> None:
        cue.started()
        if line.view:
            self.show(line.view)
        if line.text:
            self._screen.caption(line.text)
            self.last_line = line

    def _has_begun(self, clip: Clip) -> bool:
        return self._speaker.was_lost(clip) or (clip.begun and time.monotonic() >= clip.start)

    def _is_over(self, clips: list[Clip]) -> bool:
        if clips and self._speaker.was_lost(clips[-1]):
            self.last = time.monotonic()
        return time.monotonic() >= self.quiet_since

    def _sleep(self, cue: Cue, until: Callable[[], bool]) -> None:
        while not until():
            if cue.called_off():
                raise _CalledOff
            time.sleep(POLL_SECONDS)
