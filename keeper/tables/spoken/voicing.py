"""How lines sound. The speaker and `keeper read --out` both go through it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from keeper.host.table import Line
from keeper.language.written_forms import aloud
from keeper.prose import respelt
from keeper.speech.audio import Audio, silence
from keeper.speech.voices.narrator import Narrator, Sentence
from keeper.speech.voices.pronunciation import sentences

READING_PACE = 0.68
BREATH = 0.35
SHORT_GAP = 3.0  # too short to render a line in, or to chime


class Sound(NamedTuple):
    gap: float  # the silence before it
    audio: Audio
    asks: bool = False


class Voicing:
    def __init__(self, narrator: Narrator, waits: bool = True) -> None:
        self.narrator = narrator
        self.rate = 1.0
        self.respellings: Callable[[], Mapping[str, str]] = dict
        self.waits = waits
        self._coming: dict[Line, None] = {}

    def check(self) -> None:
        """Raises VoiceFailed if there is no voice at all."""
        self.narrator.rendered(("Hi.", 1.0))

    def pause(self, seconds: float | None) -> float:
        if seconds is None:
            return BREATH / self.rate
        return seconds if self.waits else min(seconds, BREATH)

    def prepare(self, lines: Iterable[Line], first: bool = False) -> None:
        self.narrator.prepare([sentence for line in lines for sentence in self._sentences(line)], first)

    def foresee(self, lines: list[Line]) -> None:
        self.prepare(lines)
        if reading := [line for line in lines if line.reading and (line.after or 0) < SHORT_GAP]:
            self._coming = dict.fromkeys(reading)

    def sounds(self, line: Line) -> Iterator[Sound]:
        """Each sentence. A line to be remembered comes in one piece, once the rest of its card is ready."""
        if not line.reading:
            yield from self._rendered(line)
            return
        coming, self._coming = self._coming, {}
        for each in coming:  # a slow computer would otherwise stretch the pauses between them
            list(self._rendered(each))
        if whole := list(self._rendered(line)):
            yield Sound(whole[0].gap, _in_a_row(whole))

    def recording(self, lines: list[Line]) -> Audio:
        self.prepare(lines)
        return _in_a_row([sound for line in lines for sound in self.sounds(line)])

    def _rendered(self, line: Line) -> Iterator[Sound]:
        gap = self.pause(line.after)
        for text, pace in self._sentences(line):
            yield Sound(gap, self.narrator.rendered((text, pace)), text.endswith("?"))
            gap = self.pause(None) * (1 if text[-1] in ".!?" else 0.5)

    def _sentences(self, line: Line) -> list[Sentence]:
        pace = round(self.rate * (READING_PACE if line.reading else 1), 3)
        return [(text, pace) for text in sentences(aloud(respelt(line.text, self.respellings())))]


def _in_a_row(sounds: list[Sound]) -> Audio:
    rate = sounds[0].audio.rate
    parts = [part for gap, audio, _ in sounds for part in (silence(gap, rate), audio.at_rate(rate).samples)]
    return Audio(np.concatenate(parts[1:]), rate)
