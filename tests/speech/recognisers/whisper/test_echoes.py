import numpy as np
import pytest

from keeper.speech.recognisers.whisper.echoes import without_echoes

RATE = 16_000


def bursts():
    """Noise that comes and goes as syllables do."""
    chance = np.random.default_rng(1)
    return (chance.normal(0, 0.1, 4 * RATE) * np.repeat(chance.random(40) < 0.4, RATE // 10)).astype(
        np.float32
    )


def test_an_echo_is_weakened():
    dry = bursts()
    echoing = dry + 0.5 * np.roll(dry, 1024)

    def error_below_4_khz(sound):
        return np.linalg.norm(np.fft.rfft(sound - dry)[: len(dry) // 4])

    assert error_below_4_khz(without_echoes(echoing)) < 0.6 * error_below_4_khz(echoing)


def test_dry_sound_is_left_much_as_it_was():
    dry = bursts()
    assert np.linalg.norm(without_echoes(dry) - dry) < 0.25 * np.linalg.norm(dry)


@pytest.mark.parametrize("length", [1, 100, RATE])
def test_silence_stays_silence(length):
    assert np.array_equal(without_echoes(np.zeros(length, np.float32)), np.zeros(length))
