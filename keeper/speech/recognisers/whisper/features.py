"""The log-mel spectrogram that Whisper was trained on."""

from functools import cache

import numpy as np

from keeper.speech.audio import RATE
from keeper.speech.recognisers.recogniser import Floats

_WINDOW, _HOP, _BANDS = 400, 160, 80
_RANGE_IN_BELS = 8


def log_mel(samples: Floats, seconds: float) -> Floats:
    """Bands by frames, with silence added to fill `seconds`."""
    frames = 2 * round(seconds * RATE / _HOP / 2)  # the encoder halves them
    padded = np.zeros(frames * _HOP + _WINDOW, np.float32)
    kept = samples[: frames * _HOP]
    padded[_WINDOW // 2 : _WINDOW // 2 + len(kept)] = kept
    windows = np.lib.stride_tricks.sliding_window_view(padded, _WINDOW)[::_HOP][:frames]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW + 1)[:-1].astype(np.float32))) ** 2
    bels = np.log10(np.maximum(_filters() @ power.T, 1e-10))
    return np.ascontiguousarray((np.maximum(bels, bels.max() - _RANGE_IN_BELS) + 4) / 4, dtype=np.float32)


def loud_frames(samples: Floats) -> Floats:
    """For each of the encoder's frames, 1 if it is about as loud as the speaker gets, or else 0."""
    frames = np.resize(samples, (max(1, len(samples) // (2 * _HOP)), 2 * _HOP))
    power = frames.var(axis=1)
    return np.asarray(power > np.percentile(power, 90) / 10, dtype=np.float32)


@cache
def _filters() -> Floats:
    """Triangles of equal area on Slaney's mel scale: linear below 1 kHz and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, _BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    rising = (hertz - edges[:-2]) / (edges[1:-1] - edges[:-2])
    falling = (edges[2:] - hertz) / (edges[2:] - edges[1:-1])
    triangles = np.maximum(0, np.minimum(rising, falling)) * 2 / (edges[2:] - edges[:-2])
    return np.asarray(triangles, dtype=np.float32)
