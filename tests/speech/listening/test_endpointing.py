import numpy as np
import pytest

from keeper.speech.audio import RATE, Audio
from keeper.speech.listening.endpointing import find_utterances
from tests.support.player import spoken

pytestmark = pytest.mark.slow
NEWS = (
    "The keeper dived to his left, and the match finished level.",
    "Rain will spread from the west, with a pause around noon.",
    "You can see a repeat of that programme on Sunday.",
)


def room(seconds, *sounds, noise=0.0005):
    """Each sound is a start, some audio and a gain. They ring for 0.4 s, as in a hard room."""
    chance = np.random.default_rng(3)
    ringing = chance.normal(size=6400) * 10 ** (-3 * np.arange(6400) / 6400)
    ringing *= 0.5 / np.linalg.norm(ringing)
    ringing[0] = 1
    mix = chance.normal(0, noise, round(seconds * RATE))
    for start, audio, gain in sounds:
        dry = audio.at_rate(RATE).samples
        size = len(dry) + len(ringing)
        wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(ringing, size), size)
        part = mix[round(start * RATE) :][:size]
        part += gain * wet[: len(part)]
    return mix.astype(np.float32)


@pytest.mark.parametrize("word", ["No.", "Six.", "Cup."])
def test_a_soft_short_word_is_found_with_a_lead_in(word):
    (found,) = find_utterances(Audio(room(4, (2, spoken(word), 0.03), noise=0.0001), RATE))
    assert found.start - found.lead_in < 1.9 < found.end < 2.3 + spoken(word).seconds


def test_noise_and_a_murmur_of_voices_are_not_utterances_but_a_player_over_them_is():
    murmur = [(start * 0.45 + start % 2 / 7, spoken(NEWS[start % 3]), 0.04) for start in range(40)]
    samples = room(16, *murmur, (11, spoken("A paper boat."), 1))[3 * RATE :]
    assert [round(each.end) for each in find_utterances(Audio(samples, RATE)) if each.start > 2] == [9]
    assert find_utterances(Audio(room(5, noise=0.05), RATE)) == []


def test_a_player_who_speaks_over_a_distant_voice_is_heard_from_the_first_sound():
    talk = [(1.5 + 0.4 * index, spoken(line), 0.04) for index, line in enumerate(NEWS)]
    samples = room(8, *talk, (3.6, spoken("A paper boat on the table."), 1))
    (found,) = [each for each in find_utterances(Audio(samples, RATE)) if each.start < 4.2 < each.end]
    assert found.start == pytest.approx(3.65, abs=0.15) and found.lead_in > 0.4


def test_a_long_quiet_does_not_dull_the_detector():
    def voiced_after(seconds):
        sound = room(seconds + 2, (seconds, spoken("Yes."), 0.3), noise=0.003)
        return sum(found.voiced for found in find_utterances(Audio(sound, RATE)))

    assert voiced_after(40) >= 0.7 * voiced_after(2) > 0
