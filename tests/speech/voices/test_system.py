"""The voice's process on pyttsx3's real Windows and macOS drivers, with only the system under them faked."""

import io
import sys
import threading
from unittest import mock

import numpy as np
import pytest
import soxr  # noqa: F401  (loaded here, since it aborts if `reply` unloads it and it is loaded again)

from keeper.speech.audio import Audio
from keeper.speech.voices import process as voice_process
from keeper.speech.worker import Channel
from keeper.tables.spoken.voicing import READING_PACE
from tests.support.fake_mac import Mac
from tests.support.fake_windows import PITCH, Token, Windows, token

PACES = (0.6, 0.7, 0.8, 0.85, 0.9, 1.0, 1.1, 1.2, 1.3, 1.4)
DAVID, ZIRA, HEDDA = token("David", "409"), token("Zira", "409"), token("Hedda", "407")
OLD = "com.apple.speech.synthesis.voice"
AMELIE, DANIEL = "com.apple.voice.compact.fr-CA.Amelie", "com.apple.voice.compact.en-GB.Daniel"
SAMANTHA = "com.apple.voice.compact.en-US.Samantha"
MAC_VOICES = {
    f"{OLD}.Albert": "en_US",
    AMELIE: "fr_CA",
    f"{OLD}.BadNews": "en_US",
    "com.apple.eloquence.en-GB.Grandpa": "en_GB",
    DANIEL: "en_GB",
    SAMANTHA: "en_US",
    f"{OLD}.Zarvox": "en_US",
}
on_both_systems = pytest.mark.parametrize(
    "system", [Windows(DAVID), Mac(MAC_VOICES, SAMANTHA)], ids=["Windows", "macOS"]
)


def reply(system, name="", pace=1.0):
    job, answer = io.BytesIO(), io.BytesIO()
    Channel(io.BytesIO(), job).send(text="A tin whistle on the shelf.", pace=pace)
    job.seek(0)
    with (
        mock.patch.dict(sys.modules, system.modules),
        mock.patch.object(sys, "platform", system.platform),
        mock.patch.object(voice_process, "channel_to_parent", lambda: Channel(job, answer)),
        mock.patch("os._exit"),
    ):
        voice_process.main("system", name)
    answer.seek(0)
    return Channel(answer, io.BytesIO()).read()


def sound(system, name="", pace=1.0):
    message = reply(system, name, pace)
    assert "error" not in message.fields
    return Audio(message.samples, message["rate"])


def speaker(system, name=""):
    sound(system, name)
    return system.speakers[-1]


@on_both_systems
def test_no_sentence_waits_for_a_signal_that_never_comes(system):
    in_vain = []
    with mock.patch.object(threading.Event, "wait", lambda event, _: event.is_set() or in_vain.append(event)):
        assert sound(system).seconds > 1
    assert not in_vain


@on_both_systems
@pytest.mark.parametrize("manner", [1, READING_PACE], ids=["talking", "reading"])
def test_every_step_of_pace_changes_the_speed_by_that_much(system, manner):
    usual = sound(system).seconds
    speeds = [usual / sound(system, pace=pace * manner).seconds for pace in PACES]
    assert speeds == pytest.approx([pace * manner for pace in PACES], rel=0.01)


@pytest.mark.parametrize("pace", [*PACES, PACES[0] * READING_PACE])
def test_no_pace_moves_the_pitch_of_a_windows_voice_by_a_semitone(pace):
    audio = sound(Windows(DAVID), pace=pace)
    pitch = np.abs(np.fft.rfft(audio.samples)).argmax() / audio.seconds
    assert abs(12 * np.log2(pitch / PITCH)) < 1


@pytest.mark.parametrize(
    "odd", [token("Anna", "409;9"), token("Anna", ""), Token("Anna", Language="409"), Token("Anna")],
    ids=["two languages", "a blank language", "no age or gender", "no attributes"],
)  # fmt: skip
def test_one_odd_windows_voice_costs_none_of_them(odd):
    windows = Windows(DAVID, odd, ZIRA)
    assert [speaker(windows, name) for name in ("", "zira", "anna")] == ["David", "Zira", "Anna"]


@pytest.mark.parametrize(
    ("voices", "expected"),
    [
        ((HEDDA, ZIRA), "Zira"),
        ((HEDDA, token("Anna", "409;9")), "Anna"),
        ((token("Karen", "406"), ZIRA), "Zira"),
        ((HEDDA, token("Hortense", "40C")), "Hedda"),
    ],
)
def test_windows_in_another_language_speaks_in_an_english_voice_if_it_has_one(voices, expected):
    assert speaker(Windows(*voices)) == expected


def test_a_windows_voice_that_fails_is_not_blamed_on_the_disk():
    assert reply(Windows(DAVID, fault="Class not registered"))["error"] == "Class not registered"


@pytest.mark.parametrize(
    "current", [AMELIE, f"{OLD}.Zarvox", None], ids=["French", "a novelty", "one that is not listed"]
)
def test_the_default_mac_voice_is_plain_english_whatever_the_system_is_set_to(current):
    assert speaker(Mac(MAC_VOICES, current)) == "Daniel"


def test_an_older_mac_has_its_plain_voices_among_the_novelties():
    voices = {f"{OLD}.{name}": "en_US" for name in ("Albert", "Bells", "Fred", "samantha")}
    assert speaker(Mac(voices, None)) == "samantha"


def test_the_plain_english_voice_that_the_owner_chose_is_kept():
    assert speaker(Mac(MAC_VOICES, SAMANTHA)) == "Samantha"


def test_a_novelty_voice_can_still_be_asked_for():
    assert speaker(Mac(MAC_VOICES, SAMANTHA), "zarvox") == "Zarvox"


@on_both_systems
def test_a_voice_that_is_not_there_is_named(system):
    assert "no voice called 'Marvin'" in reply(system, "Marvin")["error"]
