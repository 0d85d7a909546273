import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.speech.devices.mixer import Mixer

WORD = np.full(100, 0.5, np.float32)


def sounding(mixer, frames, block):
    out = np.concatenate([mixer.next_block(block)[0] for _ in range(frames // block + 1)])
    return list(np.flatnonzero(out > 0.1))


@given(st.integers(0, 900), st.integers(0, 900), st.integers(16, 700))
def test_clips_sound_at_their_very_sample_whatever_the_block_size(start, gap, block):
    mixer = Mixer(1000)
    mixer.add(1, start, WORD)
    mixer.add(2, start + 100 + gap, WORD)
    assert sounding(mixer, 2000, block) == [
        *range(start, start + 100),
        *range(start + 100 + gap, start + 200 + gap),
    ]


def test_a_late_clip_is_played_whole_and_says_when():
    mixer = Mixer(1000)
    mixer.next_block(500)
    mixer.add(7, 450, WORD)
    block, begun = mixer.next_block(500)
    assert begun == [(7, 500)]
    assert np.count_nonzero(block > 0.1) == 100


def test_a_dropped_clip_stops_at_once():
    mixer = Mixer(1000)
    mixer.add(1, 0, WORD)
    mixer.next_block(30)
    mixer.drop(1)
    assert sounding(mixer, 200, 30) == []


def heard_at(start, samples, stall_at, lost):
    """The clock time of each loud sample, on a device with a jittery clock that once runs dry."""
    mixer, times = Mixer(1000), []
    mixer.add(1, start, samples)
    for block in range(150):
        clock = 20 * block + (lost if block >= stall_at else 0)
        mixer.keep_time(clock + (-4, 0, 4)[block % 3] + (120 if block == stall_at else 0))
        times += list(clock + np.flatnonzero(mixer.next_block(20)[0] > 0.1))
    return times


@pytest.mark.parametrize("lost", [0, 60, 700])
def test_time_lost_by_the_device_counts_towards_a_pause(lost):
    assert heard_at(2000, WORD, 30, lost)[0] == pytest.approx(2000, abs=8)


def test_time_lost_in_the_middle_of_speech_cuts_nothing():
    assert len(heard_at(400, np.tile(WORD, 10), 30, 700)) == 1000


def test_silence_is_faint_hiss_that_keeps_an_output_awake():
    assert 0 < np.abs(Mixer(1000).next_block(960)[0]).max() < 1e-4
