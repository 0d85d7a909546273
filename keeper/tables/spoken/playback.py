"""Saying lines: the silences between them, and their captions as they start."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from keeper.host.table import Line
from keeper.host.views import View
from keeper.screens.screen import Screen
from keeper.speech.audio import Audio
from keeper.speech.devices.speaker import Clip, Speaker
from keeper.speech.voices.voice import VoiceFailed
from keeper.tables.spoken.loop import Loop
from keeper.tables.spoken.voicing import Sound, Voicing

_SECONDS_TO_READ_A_WORD = 0.35
_LONGEST_AFTERTHOUGHT = 6.0  # a question that is followed by more than this was not the point


@dataclass(frozen=True)
class Cue:
    """Lets lines be called off, before they start or while they sound."""

    called_off: Callable[[], object] = lambda: False
    started: Callable[[], None] = lambda: None


class _CalledOff(Exception):
    pass


class Playback:
    def __init__(self, loop: Loop, voicing: Voicing, speaker: Speaker, screen: Screen) -> None:
        self.voicing = voicing
        self.view: View | None = None
        self.last_line: Line | None = None
        self.last: Clip | float = loop.now()  # the last speech, from which pauses are counted
        self.spoke_until = self.asked_at = 0.0  # when its last words ended, and its last question
        self.spoke_from: float | None = None  # when it began; whoever listens clears this
        self._loop, self._speaker, self._screen = loop, speaker, screen
        self._question: Clip | None = None
        self._mute = False

    @property
    def quiet_since(self) -> float:
        return self._speaker.time_of(self.last)

    def show(self, view: View) -> None:
        self.view = view
        self._screen.show(view)

    def chime(self, chime: Audio, since: float = 0.0, gap: float = 0.0, wait: bool = False) -> None:
        clip = self._speaker.play(chime, since, gap)
        self._loop.until(lambda: not wait or self._speaker.is_over(clip))

    def say(self, *lines: Line, cue: Cue | None = None) -> tuple[Line, ...]:
        """Those that were not heard out, if they were called off or the speaker failed on the way."""
        cue, failures, before = cue or Cue(), self._speaker.failures, self.last
        self.voicing.prepare(lines, first=True)
        clips: list[Clip] = []
        ends: list[Clip | float] = []
        try:
            for line in lines:
                self._start(line, cue, clips)
                ends.append(self.last)
                if self._speaker.failures != failures:
                    break
            self._sleep(cue, lambda: self._is_over(clips))
        except _CalledOff:
            heard_out = sum(self._speaker.time_of(end) <= self._loop.now() for end in ends)
            self._stop(clips, before)
        else:
            shown = next((at for at, line in enumerate(lines) if line is self.last_line), 0)
            heard_out = len(lines) if self._speaker.failures == failures else shown
        if self.last is not before:
            self.spoke_until = self.asked_at = self.quiet_since
            if self._question in clips and self._question.end > self.spoke_until - _LONGEST_AFTERTHOUGHT:
                self.asked_at = self._question.end
        return lines[heard_out:]

    def _start(self, line: Line, cue: Cue, clips: list[Clip]) -> None:
        """Returns once the line's last sentence has begun, so that the next is planned in good time."""
        shown = False
        for sound in self._sounds(line, cue) if self._speaker.working else ():
            self.last = clip = self._speaker.play(sound.audio, self.last, sound.gap)
            self._question = clip if sound.asks else self._question
            clips.append(clip)
            self._sleep(cue, lambda: self._has_begun(clips[-1]))
            if self._speaker.was_lost(clip):
                self.last = self._loop.now()
                return
            if not shown:
                self._put_up(line, cue)
                shown = True
        if not shown:
            self._mime(line, cue)

    def _sounds(self, line: Line, cue: Cue) -> Iterator[Sound]:
        sounds = self.voicing.sounds(line)
        try:
            while True:
                rendering = self._loop.start(lambda: next(sounds, None))
                self._sleep(cue, rendering.done)
                if (sound := rendering.result()) is None:
                    return
                yield sound
        except VoiceFailed as failure:
            if not self._mute:
                self._screen.caption(f"{failure} Until then, read what I say here.")
            self._mute = True

    def _stop(self, clips: list[Clip], before: Clip | float) -> None:
        for clip in clips:
            self._speaker.stop(clip)
        self.last = next((clip for clip in reversed(clips) if clip.seconds), before)

    def _mime(self, line: Line, cue: Cue) -> None:
        """With no sound, a line keeps its place and stays up long enough to be read."""
        start = self.quiet_since + self.voicing.pause(line.after)
        self._sleep(cue, lambda: self._loop.now() >= start)
        self._put_up(line, cue)
        end = self._loop.now() + (len(line.text.split()) * _SECONDS_TO_READ_A_WORD if line.reading else 0)
        self._sleep(cue, lambda: self._loop.now() >= end)
        self.last = end

    def _put_up(self, line: Line, cue: Cue) -> None:
        cue.started()
        if line.view:
            self.show(line.view)
        if line.text:
            self._screen.caption(line.caption)
            self.last_line, self.spoke_from = line, self.spoke_from or self._loop.now()

    def _has_begun(self, clip: Clip) -> bool:
        return self._speaker.was_lost(clip) or (clip.begun and self._loop.now() >= clip.start)

    def _is_over(self, clips: list[Clip]) -> bool:
        if clips and self._speaker.was_lost(clips[-1]):
            self.last = self._loop.now()
        return self._loop.now() >= self.quiet_since

    def _sleep(self, cue: Cue, done: Callable[[], bool]) -> None:
        self._loop.until(lambda: done() or cue.called_off())
        if not done():
            raise _CalledOff
