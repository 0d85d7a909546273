"""A device's sound as timed blocks, at the rate that the detector and the recognisers take."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from keeper.speech.audio import RATE, Samples

_MOST_WAITING = 1000  # about twenty seconds


@dataclass(frozen=True, eq=False)
class Block:
    samples: Samples
    start: float
    lost: bool = False  # some sound went missing just before it
    clipped: int = 0  # how many samples hit full scale

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE


class Blocks:
    """The device's thread adds, and one other takes."""

    def __init__(self) -> None:
        self._waiting: deque[Block] = deque(maxlen=_MOST_WAITING)

    def begin(self, rate: int) -> None:
        """A new stream, which counts its samples from 0."""
        import soxr

        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="MQ")
        self._rate, self._given = rate, 0
        self._lost, self._clipped = False, 0

    def add(self, samples: Samples, origin: float, lost: bool = False, clipped: int = 0) -> None:
        """`origin` is the time of the stream's first sample."""
        self._lost, self._clipped = self._lost or lost, self._clipped + clipped * RATE // self._rate
        if len(resampled := self._resampler.resample_chunk(samples)):
            self._waiting.append(Block(resampled, origin + self._given / RATE, self._lost, self._clipped))
            self._given += len(resampled)
            self._lost, self._clipped = False, 0

    def take(self, is_due: Callable[[Block], bool]) -> Iterator[Block]:
        while self._waiting and is_due(self._waiting[0]):
            yield self._waiting.popleft()
