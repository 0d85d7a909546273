import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from keeper.speech.mixer import Mixer

WORD = np.full(100, 0.5, np.float32)


def sounding(mixer, frames, block):
    out = np.concatenate([mixer.next_block(block)[0] for _ in range(frames // block + 1)])
    return list(np.flatnonzero(out > 0.1))


@given(st.integers(0, 900), st.integers(0, 900), st.integers(16, 700))
def test_clips_sound_at_their_very_sample_whatever_the_block_size(start, gap, block):
    mixer = Mixer()
    mixer.add(1, start, WORD)
    mixer.add(2, start + 100 + gap, WORD)
    assert sounding(mixer, 2000, block) == [
        *range(start, start + 100),
        *range(start + 100 + gap, start + 200 + gap),
    ]


def test_a_late_clip_is_played_whole_and_says_when():
    mixer = Mixer()
    mixer.next_block(500)
    mixer.add(7, 450, WORD)
    block, begun = mixer.next_block(500)
    assert begun == [(7, 500)]
    assert np.count_nonzero(block > 0.1) == 100


def test_a_dropped_clip_stops_at_once():
    mixer = Mixer()
    mixer.add(1, 0, WORD)
    mixer.next_block(30)
    mixer.drop(1)
    assert sounding(mixer, 200, 30) == []


def test_time_lost_by_the_device_shortens_a_pause_but_never_a_word():
    mixer = Mixer()
    mixer.add(1, 300, WORD)
    mixer.skip(250)
    assert sounding(mixer, 0, 60) == list(range(50, 60))
    mixer.skip(250)
    assert sounding(mixer, 200, 50) == list(range(90))


def test_silence_is_faint_hiss_that_keeps_an_output_awake():
    assert 0 < np.abs(Mixer().next_block(960)[0]).max() < 1e-4
