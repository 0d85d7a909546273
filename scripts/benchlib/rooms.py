"""Simulated ways from a mouth to a microphone."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from keeper.speech.audio import Samples, decibels

RATE = 16_000
ROOMS = ("close", "table")
_MARGIN = 0.4  # seconds before and after the speech
_ROOM_VOLUME = 50  # cubic metres
_MOUTH_DIRECTIVITY = 2


def recorded(speech: Samples, room: str, chatter: Sequence[Samples], chance: Generator) -> Samples:
    """ "close" is a headset. "table" is an arm's length away, in an echoing room with babble."""
    sound = np.pad(speech, round(_MARGIN * RATE))
    if room == "table":
        echo_seconds = chance.uniform(0.3, 0.5)
        sound = convolved(sound, response(chance.uniform(0.6, 1.1), echo_seconds, chance))
        babble = convolved(_babble(chatter, len(sound), chance), response(2.5, echo_seconds, chance))
        sound += _at(babble, decibels(sound) - chance.uniform(15, 25))
    sound += _at(chance.normal(size=len(sound)).astype(np.float32), decibels(sound) - 40)
    return _at(sound, chance.uniform(-34, -22))


def response(metres: float, echo_seconds: float, chance: Generator) -> Samples:
    """The direct sound, then echoes that thicken and die away, as loud as Sabine's formula says."""
    times = np.arange(round(echo_seconds * RATE)) / RATE
    arrives = (times > 0.002) & (chance.random(len(times)) < 0.02 + (times / 0.06) ** 2)
    echoes = chance.normal(size=len(times)) * arrives * 10 ** (-3 * times / echo_seconds)
    echoes = np.convolve(echoes, [0.65, 0.35], "same")  # walls take more of the treble
    critical_metres = 0.057 * np.sqrt(_MOUTH_DIRECTIVITY * _ROOM_VOLUME / echo_seconds)
    echoes *= metres / critical_metres / np.linalg.norm(echoes)
    echoes[0] = 1
    return echoes.astype(np.float32)


def _babble(chatter: Sequence[Samples], length: int, chance: Generator) -> Samples:
    talkers = [np.resize(chatter[index], 2 * length) for index in chance.choice(len(chatter), 4)]
    starts = chance.integers(length, size=len(talkers))
    mixed: Samples = np.sum(
        [talk[at : at + length] for talk, at in zip(talkers, starts, strict=True)], axis=0
    )
    return mixed


def convolved(sound: Samples, response: Samples) -> Samples:
    size = 1 << (len(sound) + len(response)).bit_length()
    whole = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))
    return whole[: len(sound)].astype(np.float32)


def _at(sound: Samples, level: float) -> Samples:
    return sound * np.float32(10 ** ((level - decibels(sound)) / 20))
