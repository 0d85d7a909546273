import io

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from keeper.problem import Problem
from keeper.speech.audio import Audio, decibels, decode_audio, read_audio, wav_bytes, write_wav


def note(rate, seconds=0.5):
    return (0.4 * np.sin(2 * np.pi * 440 * np.arange(round(rate * seconds)) / rate)).astype(np.float32)


def pitch(audio):
    return np.abs(np.fft.rfft(audio.samples)).argmax() / audio.seconds


@pytest.mark.parametrize(
    ("kind", "rate", "channels"),
    [
        ("WAV", 8000, 1),
        ("WAV", 96000, 6),
        ("FLAC", 44100, 2),
        ("OGG", 22050, 2),
        ("MP3", 48000, 2),
        ("AIFF", 11025, 1),
    ],
)
def test_any_format_rate_and_channels_whatever_the_name(tmp_path, kind, rate, channels):
    path = tmp_path / "réponse.raw"
    soundfile.write(path, np.tile(note(rate)[:, None], channels), rate, format=kind)
    audio = read_audio(path).at_rate(16000)
    assert audio.seconds == pytest.approx(0.5, abs=0.06)
    assert pitch(audio) == pytest.approx(440, abs=4)


@pytest.mark.parametrize("other", [0, -1], ids=["dead", "opposed"])
def test_a_faulty_second_channel_costs_no_level(tmp_path, other):
    soundfile.write(tmp_path / "a.wav", np.stack([other * note(8000), note(8000)], axis=1), 8000)
    assert decibels(read_audio(tmp_path / "a.wav").samples) == pytest.approx(decibels(note(8000)), abs=0.1)


def test_wild_float_samples_are_tamed(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.array([np.nan, 30000, -15000, np.inf]), 8000, subtype="FLOAT")
    assert list(read_audio(tmp_path / "a.wav").samples) == [0, 1, -0.5, 0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"Dear Aunt Vi, thank you for the socks.", "not audio"),
        (wav_bytes(Audio(note(8000, 0), 8000)), "holds no sound"),
        (wav_bytes(Audio(note(8000, 61), 8000)), "longer than 60 seconds"),
    ],
    ids=["empty", "text", "header only", "too long"],
)
def test_refusals_name_the_file_and_the_cause(tmp_path, content, message):
    (tmp_path / "reply.wav").write_bytes(content)
    with pytest.raises(Problem, match=f"reply.wav .*{message}"):
        read_audio(tmp_path / "reply.wav")


def test_a_channel_that_is_stuck_is_passed_over(tmp_path):
    sound = note(8000)
    soundfile.write(tmp_path / "two.wav", np.column_stack([np.full_like(sound, 0.9), sound]), 8000)
    assert np.corrcoef(read_audio(tmp_path / "two.wav").samples, sound)[0, 1] > 0.99


def test_missing_files_and_folders_are_refused(tmp_path):
    for path in (tmp_path / "absent.wav", tmp_path):
        with pytest.raises(Problem, match="Cannot read"):
            read_audio(path)
    with pytest.raises(Problem, match="Cannot write"):
        write_wav(tmp_path, Audio(note(8000), 8000))


@given(st.integers(0, 60), st.binary(max_size=8), st.integers(0, 900))
def test_a_damaged_file_gives_sound_or_a_refusal(place, damage, length):
    whole = wav_bytes(Audio(note(8000, 0.05), 8000))
    try:
        audio = decode_audio(
            io.BytesIO((whole[:place] + damage + whole[place + len(damage) :])[:length]), "it"
        )
    except Problem as problem:
        assert str(problem).startswith("it ")
    else:
        assert np.abs(audio.samples).max() <= 1
