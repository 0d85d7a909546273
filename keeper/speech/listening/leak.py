"""How much of keeper's voice gets past the canceller, so that another voice can be told from it."""

from collections import deque

import numpy as np

from keeper.speech.audio import Samples
from keeper.speech.listening.canceller import BANDS, REACH, Spectra

_EDGES = np.unique(np.geomspace(8, BANDS + 3, 23).astype(int) - 4)
_WIDTHS = np.diff(_EDGES)
_RINGING = 0.8  # the power that a hard room keeps from frame to frame
_DISTORTION = 0.02  # a loudspeaker spreads some of every band over all the others
_REMEMBERED, _ENOUGH = 1000, 50  # frames of keeper's voice
_GOOD_DB = 10
_MARGIN, _BANDS_OF_A_VOICE = 4, 4
_FAINTEST_VOICE = 0.01  # of all that is heard; less is a loud vowel of keeper's, distorted
_FAINTEST_GAIN = 0.1


class Leak:
    def __init__(self) -> None:
        self.cancelling = 0.0  # decibels
        self.is_small = False  # whether keeper can listen through its own voice
        self._share = self._usual_share = np.ones(len(_WIDTHS), np.float32)
        self._frames: deque[Samples] = deque(maxlen=_REMEMBERED)
        self._measured, self._heard = 0, 0.0
        self._played: deque[Samples] = deque([np.zeros_like(self._share)], maxlen=REACH)
        self._cause, self._left = np.zeros_like(self._share), np.zeros_like(self._share)
        self._noise = np.ones_like(self._share)
        self._echo = np.zeros(BANDS, np.float32)

    @property
    def power(self) -> float:
        """Of what is thought to leak now."""
        return float(self._usual_share @ self._cause)

    def follow(self, played: Spectra, heard: Spectra, left: Spectra) -> None:
        ringing = np.maximum(_in_bands(played), _RINGING * self._played[-1])
        self._played.append(ringing)
        cause = ringing + 0.5 * self._played[0]  # the room rings for longer than the canceller reaches
        self._cause = cause + _DISTORTION * cause.mean()
        self._left = 0.6 * self._left + 0.4 * _in_bands(left)
        self._heard = 0.6 * self._heard + 0.4 * float(_in_bands(heard).sum())
        self._echo = np.maximum(
            np.convolve(_power(heard - left), np.ones(3) / 3, "same"), _RINGING * self._echo
        )
        self._noise = np.minimum(1.01 * self._noise, self._left) + 1e-9

    def measure(self) -> None:
        """On a frame of keeper's voice. Shares are quantiles, since some frames have a player in them too."""
        left = self._left.sum()
        depths = (self._heard / (left + 1e-9), left / self._noise.sum())
        self._frames.append(np.append(self._left / self._cause, depths).astype(np.float32))
        self._measured += 1
        if self._measured % (10 if self._measured < 2 * _ENOUGH else _ENOUGH) == 0:
            middle, high = np.quantile(self._frames, [0.5, 0.8], axis=0)
            self._usual_share, self._share = middle[:-2], high[:-2]
            self.cancelling = float(10 * np.log10(high[-2] + 1e-9))
            is_inaudible = middle[-1] < 2 * _MARGIN
            self.is_small = self._measured >= _ENOUGH and (self.cancelling >= _GOOD_DB or is_inaudible)

    def forget(self) -> None:
        self._frames.clear()
        self._measured, self.is_small = 0, False

    def is_audible(self) -> bool:
        return bool(self._share @ self._cause > self._noise.sum())

    def has_another_voice(self) -> bool:
        explained = _MARGIN * (self._share * self._cause + 2 * self._noise)
        is_loud = self._left.sum() > _FAINTEST_VOICE * self._heard
        return bool(is_loud and np.count_nonzero(self._left > explained) >= _BANDS_OF_A_VOICE)

    def is_most_of_the_sound(self) -> bool:
        return bool(self._left.sum() > self._heard / 4)

    def novelty(self, left: Spectra) -> float:
        """The share that is at pitches where keeper is quiet, which no change in the room could explain."""
        power = _power(left)
        return float(power[power > _MARGIN * self._echo].sum() / (power.sum() + 1e-12))

    def softened(self, left: Spectra) -> Spectra:
        """For frames with no other voice. A recogniser minds holes in a word more than a murmur behind it."""
        leak = 2 * np.maximum(0, self._share * self._cause - self._noise)
        gains = np.clip(1 - leak / (self._left + 1e-12), _FAINTEST_GAIN, 1)
        return np.asarray(left * np.interp(np.arange(BANDS), _EDGES[:-1] + _WIDTHS / 2, gains), np.complex64)


def _in_bands(spectra: Spectra) -> Samples:
    return np.add.reduceat(_power(spectra[: _EDGES[-1]]), _EDGES[:-1])


def _power(spectra: Spectra) -> Samples:
    return np.square(np.abs(spectra))
