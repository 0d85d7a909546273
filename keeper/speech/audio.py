"""Sound in memory, and the files that it comes from and goes to."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from keeper.problem import Problem

Samples = NDArray[np.float32]

RATE = 16_000  # what the detector and the recognisers take
LONGEST_SECONDS = 60.0
_RATES = range(4_000, 384_001)
_BLOCK = 1 << 14
_FORMATS = "Use WAV, FLAC, Ogg or MP3."


@dataclass(frozen=True, eq=False)
class Audio:
    """One channel, with full scale at 1."""

    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at_rate(self, rate: int) -> "Audio":
        if rate == self.rate:
            return self
        import soxr

        return Audio(soxr.resample(np.ascontiguousarray(self.samples, np.float32), self.rate, rate), rate)


def silence(seconds: float, rate: int) -> Samples:
    return np.zeros(max(0, round(seconds * rate)), np.float32)


def decibels(samples: Samples) -> float:
    """The mean power, where 0 is full scale and -120 is nothing."""
    power = float(np.square(samples).mean()) if len(samples) else 0.0
    return float(10 * np.log10(power + 1e-12))


def one_channel(frames: Samples) -> Samples:
    """The channels' mean; or the loudest alone, if the rest are dead, stuck or would cancel it."""
    if frames.shape[1] == 1 or not len(frames):
        return np.ascontiguousarray(frames[:, 0])
    mean: Samples = frames.mean(axis=1)
    loudest: Samples = np.ascontiguousarray(frames[:, frames.var(axis=0).argmax()])
    return mean if decibels(mean - mean.mean()) > decibels(loudest - loudest.mean()) - 5 else loudest


def read_audio(path: Path | str, longest: float = LONGEST_SECONDS) -> Audio:
    """Read any rate and any number of channels. The format comes from the bytes, not the name."""
    try:
        with Path(path).open("rb") as file:
            # A pipe cannot seek, which the decoders need.
            source = file if file.seekable() else io.BytesIO(file.read(1 << 27))
            return decode_audio(source, str(path), longest)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. Name a recording. {_FORMATS}") from error


def decode_audio(source: BinaryIO, name: str, longest: float = LONGEST_SECONDS) -> Audio:
    import soundfile

    if not source.read(1):
        raise Problem(f"{name} is empty. Record it again.")
    source.seek(0)
    blocks, frames = [], 0
    try:
        with soundfile.SoundFile(_Nameless(source)) as sound:
            rate = int(sound.samplerate)
            if rate not in _RATES:
                raise Problem(f"{name} has {rate} samples a second. Record it at 4,000 to 384,000.")
            # Headers lie about length, so count what is really there.
            while len(block := sound.read(_BLOCK, dtype="float32", always_2d=True)):
                blocks.append(block)
                frames += len(block)
                if frames > longest * rate:
                    raise Problem(f"{name} is longer than {longest:g} seconds. Cut it down to one reply.")
    except soundfile.SoundFileError as error:
        raise Problem(f"{name} is not audio that keeper can read, or is damaged. {_FORMATS}") from error
    if not frames:
        raise Problem(f"{name} holds no sound. Record it again.")
    return Audio(one_channel(_within_full_scale(np.concatenate(blocks))), rate)


def wav_bytes(audio: Audio) -> bytes:
    import soundfile

    file = io.BytesIO()
    soundfile.write(file, np.clip(audio.samples, -1, 1), audio.rate, format="WAV", subtype="PCM_16")
    return file.getvalue()


def write_wav(path: Path | str, audio: Audio) -> None:
    try:
        Path(path).write_bytes(wav_bytes(audio))
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}. Choose a folder you can write to.") from error


def _within_full_scale(frames: Samples) -> Samples:
    frames = np.nan_to_num(frames, nan=0, posinf=0, neginf=0)
    peak = float(np.abs(frames).max())
    return frames / np.float32(peak) if peak > 1 else frames


class _Nameless:
    """Hides a file's name, from which soundfile would guess the format."""

    def __init__(self, file: BinaryIO) -> None:
        self.read, self.tell = file.read, file.tell
        self._file = file

    def seek(self, offset: int, whence: int = 0) -> int:
        try:
            return self._file.seek(offset, whence)
        except (OSError, ValueError):  # a damaged header can point before the start
            return self._file.tell()
