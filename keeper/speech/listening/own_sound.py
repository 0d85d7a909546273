"""Taking keeper's own voice and chimes out of what the microphone hears.

It is deaf under its voice until it has measured that it cancels well, and again whenever it stops doing so.
"""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from keeper.speech.audio import RATE, Samples, silence
from keeper.speech.devices.blocks import Block
from keeper.speech.devices.chimes import NOTES
from keeper.speech.listening.canceller import BANDS, HOP, LEAD, WINDOW, Canceller, Spectra, delayed
from keeper.speech.listening.leak import Leak
from keeper.speech.listening.reference import Reference

_TAPER = np.hanning(WINDOW + 1)[:-1].astype(np.float32)
_OVERLAP_GAIN = 1.5
_IN_A_CHIME = np.abs(np.subtract.outer(np.arange(BANDS) * RATE / WINDOW, NOTES)).min(axis=1) <= 100
_FULL_SCALE = float(np.square(_TAPER).sum()) * WINDOW / 2  # a spectrum's power
_NOTHING_PLAYED = 1e-7 * _FULL_SCALE
_COMPARED = 0.8  # seconds in which keeper's voice is looked for
_SAME_PATH, _ENOUGH_TO_COMPARE = 80, RATE // 8  # samples
_HARDLY_NOVEL = 0.03
_NOTHING_TO_CANCEL_DB = 1
_PLAIN, _UNMISTAKABLE = 11, 15
# In frames, which are a hundredth of a second.
_BETWEEN_LOOKS = 10
_DEAF_AFTER, _CHIME_RINGS, _VOICE_GOES_ON, _STILL_MANGLED = 10, 50, 20, 30
_LONG_SILENCE, _SETTLING = 1500, 30


@dataclass(frozen=True, eq=False)
class Frame:
    samples: Samples
    start: float
    masking: float  # how loud keeper's voice still is in it, in decibels; infinite when deaf
    novelty: float  # see Leak.novelty
    only_keeper: bool  # nothing in it shows that anyone else is speaking
    mangled: bool  # the system was holding the microphone down
    upset: bool  # what passed for another voice just before it was keeper's own


class OwnSound:
    def __init__(self) -> None:
        self.reference, self.leak = Reference(), Leak()
        self.hears_itself = False
        self.is_processed = False  # by the system's own echo control, which leaves only scraps to cancel
        self._canceller = Canceller()
        self._heard, self._others = silence(_COMPARED, RATE), silence(_COMPARED, RATE)
        self._overlapping = silence(WINDOW / RATE, RATE)
        self._novelties: deque[float | None] = deque(maxlen=round(_COMPARED * RATE / HOP))
        self._spare = silence(0, RATE)
        self._count = 0  # frames
        self._last_voice = self._last_chime = self._last_other_voice = self._settled_at = -_LONG_SILENCE

    @property
    def needs_until(self) -> float:
        """How far the microphone can be followed with what the speaker has reported."""
        return self.reference.played_until + self.reference.delay - LEAD / RATE - 0.02

    @property
    def is_cancelling(self) -> bool:
        return self._canceller.is_fitted and self.leak.is_small and self._count >= self._settled_at

    def remove_from(self, block: Block) -> Iterator[Frame]:
        samples = np.concatenate([self._spare, block.samples])
        whole = len(samples) // HOP * HOP
        self._spare = samples[whole:]
        if not self.reference.keep_time(self._count * HOP + len(samples), block.end) and self.hears_itself:
            self._start_afresh()
        for at in range(0, whole, HOP):
            yield self._frame(samples[at : at + HOP], block.end - (len(samples) - at + WINDOW - HOP) / RATE)

    def _frame(self, samples: Samples, start: float) -> Frame:
        self._count += 1
        self._heard = np.concatenate([self._heard[HOP:], samples])
        left = self._cancelled(_spectra(self._heard[-WINDOW:]), self._voice_played())
        deaf = self._since(self._last_voice) < _DEAF_AFTER and not self.is_cancelling
        if not deaf and self.leak.has_another_voice():
            self._last_other_voice = self._count
        since_another = self._since(self._last_other_voice)
        alone = since_another > _VOICE_GOES_ON
        # Frames with another voice count for little, but enough that a leak cannot pass for one for ever.
        if self._last_voice == self._count >= self._settled_at and (alone or self._count % 8 == 0):
            self.leak.measure()
            if self.leak.is_small:
                self.is_processed = self.hears_itself and self.leak.cancelling < _NOTHING_TO_CANCEL_DB
        kept = left if since_another < _BETWEEN_LOOKS else self.leak.softened(left)
        sound, novelty = self._as_sound(kept * (not deaf)), self.leak.novelty(left)
        is_suspect = since_another < 4 and self.leak.is_most_of_the_sound()
        self._others = np.concatenate([self._others[HOP:], sound * is_suspect])
        self._novelties.append(None if since_another else novelty)
        masking = math.inf if deaf else 10 * math.log10(self.leak.power / _FULL_SCALE + 1e-12)
        only_keeper = deaf or (alone and self.leak.is_audible())
        mangled = self.is_processed and self._since(self._last_voice) < _STILL_MANGLED
        return Frame(sound, start, masking, novelty, only_keeper, mangled, upset=self._look_for_its_voice())

    def _cancelled(self, heard: Spectra, played: Spectra) -> Spectra:
        was_fitted, left = self._canceller.is_fitted, self._canceller.cancel(heard, played)
        if self._since(self._last_chime) < _CHIME_RINGS:
            heard, left = heard * ~_IN_A_CHIME, left * ~_IN_A_CHIME
        if was_fitted != self._canceller.is_fitted:
            self.leak.forget()
        self.leak.follow(played, heard, left)
        return left

    def _as_sound(self, spectra: Spectra) -> Samples:
        self._overlapping = np.pad(self._overlapping[HOP:], (0, HOP))
        self._overlapping += np.fft.irfft(spectra) * _TAPER / _OVERLAP_GAIN
        return self._overlapping[:HOP]

    def _voice_played(self) -> Spectra:
        """A chime counts for nothing here, since its notes are simply filtered out."""
        slip = round(self._canceller.slip)
        self._canceller.slip -= slip
        if slip:
            self.reference.move(slip)
        sound = self.reference.until(self._count * HOP + LEAD, WINDOW)
        played = delayed(_spectra(sound), self._canceller.slip)
        power = np.square(np.abs(played))
        if power[~_IN_A_CHIME].sum() > max(_NOTHING_PLAYED, 1e-3 * power.sum()):
            if self._since(self._last_voice) > _LONG_SILENCE and self.hears_itself:  # the clocks have drifted
                self._settled_at = self._count + _SETTLING
            self._last_voice = self._count
            return played
        if power[_IN_A_CHIME].sum() > _NOTHING_PLAYED:
            self._last_chime = self._count
        return np.zeros_like(played)

    def _look_for_its_voice(self) -> bool:
        """True if it has got past: someone has turned the volume up, say, or pulled out the headphones."""
        if self._count % _BETWEEN_LOOKS or self._since(self._last_voice) > _COMPARED * RATE / HOP:
            return False
        if not self.is_cancelling:
            return self._line_up()
        upset = self._since(self._last_other_voice) < _BETWEEN_LOOKS and self._is_the_other_voice_its_own()
        if upset:
            self._start_afresh()
        return upset

    def _is_the_other_voice_its_own(self) -> bool:
        """A small change leaves nothing novel. After a large one, what was played can be found in it."""
        novelties = [novelty for novelty in self._novelties if novelty is not None]
        if len(novelties) > _SETTLING and np.mean(novelties) < _HARDLY_NOVEL:
            return True
        position = self._count * HOP - WINDOW + HOP
        is_enough = np.count_nonzero(self._others) > _ENOUGH_TO_COMPARE
        return bool(is_enough) and self.reference.find_in(self._others, position, _UNMISTAKABLE) is not None

    def _line_up(self) -> bool:
        late = self.reference.find_in(self._heard, self._count * HOP, _PLAIN)
        if late is None or (self.hears_itself and abs(late) <= _SAME_PATH):
            return False
        self.hears_itself = True
        self.reference.move(late)
        self._start_afresh()
        return True

    def _start_afresh(self) -> None:
        self._canceller = Canceller(self._canceller.drift)
        self.leak.forget()
        self._others[:] = 0
        self._novelties.clear()

    def _since(self, frame: int) -> int:
        return self._count - frame


def _spectra(window: Samples) -> Spectra:
    return np.asarray(np.fft.rfft(window * _TAPER), np.complex64)
