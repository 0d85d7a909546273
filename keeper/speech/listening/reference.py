"""What the speaker played, lined up with the microphone to the sample."""

import numpy as np

from keeper.speech.audio import RATE, Samples, silence
from keeper.speech.devices.blocks import Block

_KEPT = 3 * RATE
_USUAL_DELAY = 0.1
_EARLIEST, _LATEST = -0.1, 0.7  # devices misjudge their own delay, and Bluetooth adds a third of a second
_JUMP_SECONDS = 0.08
_SIZE = 1 << 15
_SPEECH_BINS = slice(200 * _SIZE // RATE, 6000 * _SIZE // RATE)


class Reference:
    """Positions are counts of the microphone's samples. Timestamps are too rough for more than a start."""

    def __init__(self) -> None:
        self.delay = _USUAL_DELAY
        self.played_until = 0.0
        self._samples = silence(_KEPT / RATE, RATE)
        self._count = 0
        self._lag = self._lag_by_the_clock = 0

    def add(self, played: Block) -> None:
        self._samples = np.concatenate([self._samples, played.samples])[-_KEPT:]
        self._count += len(played.samples)
        self.played_until = played.end

    def keep_time(self, position: int, moment: float) -> bool:
        """The microphone reached `position` at this moment. False if either stream has jumped."""
        self._lag_by_the_clock = position - self._count + round((self.played_until - moment) * RATE)
        expected = self._lag_by_the_clock + round(self.delay * RATE)
        if steady := abs(self._lag - expected) < _JUMP_SECONDS * RATE:
            return steady
        self._lag = expected
        return False

    def until(self, position: int, length: int) -> Samples:
        """The sound whose echo ends at `position`."""
        end = _KEPT - (self._count - (position - self._lag))
        known = self._samples[max(0, end - length) : max(0, end)]
        before = min(length, max(0, length - end))
        return np.pad(known, (before, length - before - len(known))) if len(known) < length else known

    def find_in(self, sound: Samples, position: int, plainly: float) -> int | None:
        """How many samples later than expected it comes in a sound that ends at `position`, if at all.

        The best match must be `plainly` times the spread of all the others.
        """
        first, last = (round((limit - self.delay) * RATE) for limit in (_EARLIEST, _LATEST))
        played = self.until(position - first, len(sound) + last - first)
        heard = np.fft.rfft(sound * np.minimum(1, 100 * np.hanning(len(sound))), _SIZE)
        shared, phases = np.fft.rfft(played, _SIZE) * heard.conj(), np.zeros_like(heard)
        # By phase alone, so that the direct path stands out from a voice's pitch and a room's ringing.
        phases[_SPEECH_BINS] = np.exp(1j * np.angle(shared[_SPEECH_BINS]))
        likeness = np.abs(np.fft.irfft(phases)[: last - first])
        is_plain = likeness.max() > plainly * np.sqrt(np.square(likeness).mean())
        return last - int(likeness.argmax()) if is_plain and played.any() and sound.any() else None

    def move(self, samples: int) -> None:
        self._lag += samples
        self.delay = float(np.clip((self._lag - self._lag_by_the_clock) / RATE, _EARLIEST, _LATEST))
