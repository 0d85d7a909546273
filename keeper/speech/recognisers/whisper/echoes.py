"""Takes some of a room's echo out of speech, by weighted prediction error (Nakatani and others, 2010).

In each frequency band, whatever can be predicted from the sound of a moment ago is echo.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from keeper.speech.recognisers.recogniser import Floats

_WINDOW, _HOP = 512, 128
_DELAY, _MOST_TAPS = 3, 24  # frames: echoes from 24 to 210 ms late
_FRAMES_A_TAP = 16  # with fewer to learn from, the speech itself is predicted and taken out
_BANDS = 160  # up to 5 kHz, above which rooms echo little
_BANDS_AT_ONCE = 16  # all together, a long utterance would take hundreds of megabytes
_ROUNDS = 2
_HANN = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
_OVERLAP_GAIN = 1.5


def without_echoes(samples: Floats) -> Floats:
    level = np.pad(samples / (samples.std() + 1e-9), _WINDOW)
    spectra = np.fft.rfft(sliding_window_view(level, _WINDOW)[::_HOP] * _HANN).astype(np.complex64)
    for first in range(0, _BANDS, _BANDS_AT_ONCE):
        bands = spectra[:, first : first + _BANDS_AT_ONCE]
        bands[:] = _direct_sound(np.ascontiguousarray(bands.T)).T
    frames = len(spectra)
    pieces = (np.fft.irfft(spectra) * _HANN).reshape(frames, -1, _HOP)
    mended = np.zeros((frames + _WINDOW // _HOP, _HOP), np.float32)
    for offset in range(_WINDOW // _HOP):
        mended[offset : offset + frames] += pieces[:, offset]
    return mended.ravel()[_WINDOW : _WINDOW + len(samples)] * np.float32(samples.std() / _OVERLAP_GAIN)


def _direct_sound(heard: NDArray[np.complex64]) -> NDArray[np.complex64]:
    """Bands by frames."""
    frames = heard.shape[1]
    taps = min(_MOST_TAPS, 1 + frames // _FRAMES_A_TAP)
    earlier = sliding_window_view(np.pad(heard, ((0, 0), (_DELAY + taps - 1, 0))), taps, axis=1)
    earlier = np.ascontiguousarray(earlier[:, :frames])  # bands by frames by taps
    direct = heard
    for _ in range(_ROUNDS):
        power = np.square(np.abs(direct))
        weights = 1 / (np.maximum(power, power.mean(axis=1, keepdims=True) / 100) + 1e-6)
        weighted = (earlier.conj() * weights[..., None]).transpose(0, 2, 1)
        steadied = weighted @ earlier + np.eye(taps, dtype=np.float32) / 100
        direct = heard - (earlier @ np.linalg.solve(steadied, weighted @ heard[..., None]))[..., 0]
    return direct
