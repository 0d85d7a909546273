"""A linear echo canceller: in each band, the microphone is fitted to the last moments of what was played.

The fit is least squares, weighted against whatever it cannot explain, so a player's words pass untouched.
"""

import numpy as np
from numpy.typing import NDArray

from keeper.speech.audio import RATE

Spectra = NDArray[np.complex64]  # bands last

WINDOW, HOP = 640, 160
BANDS = WINDOW // 2 + 1
LEAD = 3 * HOP  # what was played is handed over this much early, since an echo has no sharp beginning
REACH = 28  # frames
_FRAMES_A_STEP, _STEPS_A_FIT = 10, 4
_KEPT_A_STEP = 0.985  # it remembers about seven seconds of speech
_FIRST_STEPS = 15
_WIDEST_SLIP, _SLIP_STEPS = 24, 16  # samples, and parts of one
_FASTEST_DRIFT = 1e-3
_TURN = -2j * np.pi * np.arange(BANDS) / WINDOW


def delayed(spectra: Spectra, samples: float) -> Spectra:
    return np.asarray(spectra * np.exp(_TURN * samples), np.complex64)


class Canceller:
    """Two devices' clocks drift apart, by a whole treble cycle in a second or two, so it follows that too."""

    def __init__(self, drift: float = 0.0) -> None:
        self.slip = 0.0  # samples by which the caller must delay what was played
        self.drift = drift  # the slip for each sample
        self._played = np.zeros((BANDS, REACH), np.complex64)
        self._filter = np.zeros((BANDS, REACH), np.complex64)
        self._covariance = np.zeros((BANDS, REACH, REACH + 1), np.complex64)
        self._lesson: list[Spectra] = []
        self._steps = 0
        self._followed_for = self._since_followed = 0

    @property
    def is_fitted(self) -> bool:
        return self._steps >= _FIRST_STEPS

    def cancel(self, heard: Spectra, played: Spectra) -> Spectra:
        self.slip += self.drift * HOP
        self._since_followed += HOP
        if not (played.any() or self._played.any()):
            return heard
        self._played = np.column_stack([played, self._played[:, :-1]])
        left: Spectra = heard - (self._played * self._filter).sum(axis=1)
        self._lesson.append(np.column_stack([self._played, heard]))
        if len(self._lesson) == _FRAMES_A_STEP:
            self._learn(np.stack(self._lesson, axis=1))
            self._lesson = []
        return left if np.linalg.norm(left) < 2 * np.linalg.norm(heard) else heard

    def _learn(self, lesson: Spectra) -> None:
        """Bands by frames by taps, with what was heard as one more tap."""
        played, heard = lesson[..., :-1], lesson[..., -1]
        echo = (played @ self._filter[..., None])[..., 0]
        slip = self._follow_the_clocks(heard, echo, _weights(heard, echo))
        heard[:] = delayed(heard.T, -slip).T
        weighted = played.conj() * _weights(heard, echo)[..., None]
        self._covariance = _KEPT_A_STEP * self._covariance + weighted.transpose(0, 2, 1) @ lesson
        self._steps += 1
        if self._steps % _STEPS_A_FIT == 0 or not self.is_fitted:
            square = self._covariance[..., :-1]
            ridge = 1e-4 * square[:, 0, :1, None].real + 1e-6
            steadied = square + ridge * np.eye(REACH, dtype=np.float32)
            self._filter = np.linalg.solve(steadied, self._covariance[..., -1:])[..., 0]

    def _follow_the_clocks(self, heard: Spectra, echo: Spectra, weights: NDArray[np.float32]) -> float:
        """How much later than expected the echo came."""
        shared = (heard * echo.conj() * weights).sum(axis=1)
        fit = np.fft.irfft(shared, WINDOW * _SLIP_STEPS) * WINDOW * _SLIP_STEPS / 2
        tried = np.arange(-_WIDEST_SLIP * _SLIP_STEPS, _WIDEST_SLIP * _SLIP_STEPS)
        best = tried[fit[tried].argmax()]
        most = np.sqrt((np.abs(heard) ** 2 * weights).sum() * (np.abs(echo) ** 2 * weights).sum())
        if self._steps < 4 or fit[best] <= 0.6 * most:
            return 0.0
        slip = float(best / _SLIP_STEPS)
        self._followed_for = min(self._followed_for + self._since_followed, 5 * RATE + self._since_followed)
        self._since_followed = 0
        self.slip += slip
        self.drift = float(np.clip(self.drift + slip / self._followed_for, -_FASTEST_DRIFT, _FASTEST_DRIFT))
        self._played = delayed(self._played.T, slip).T
        return slip


def _weights(heard: Spectra, echo: Spectra) -> NDArray[np.float32]:
    left = np.abs(heard - echo) ** 2
    floor = 0.3 * left.mean(axis=1, keepdims=True) + 1e-3 * (np.abs(echo) ** 2).mean(axis=1, keepdims=True)
    return np.asarray(1 / (left + floor + 1e-9), np.float32)
