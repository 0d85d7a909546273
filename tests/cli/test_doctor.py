from contextlib import closing

import pytest

from keeper.cli.main import main
from keeper.tables.spoken.doctor import TEST_LINE, Doctor, SeatReport
from keeper.tables.spoken.voicing import Voicing
from tests.support.player import Player, spoken
from tests.support.room import Acoustics, EchoControl, Room
from tests.support.sound_card import SoundCard
from tests.support.spoken_table import WatchedScreen, ears, narrator, on_the_sound_card


@on_the_sound_card
def test_the_doctor_lists_devices_and_reports_level_noise_and_words():
    choices = ("--speaker", "HEAD", "--mic", "default")
    with SoundCard() as card, Player(card, "doctor", "--seats", 1, *choices) as player:
        card.hiss(0.002)
        headset = card.record("headset")
        opening = player.prompt()
        player.say(f"{TEST_LINE}.")
        assert player.exit_status() == 0
    assert "Using headset to speak" in opening and headset.sounds()
    assert "Room noise: -5" in opening and "does not hear the speaker" in opening
    assert "silver key under the basket" in player.wait_for("Seat 1 level: -2. dB, 3. dB above").lower()


@pytest.mark.parametrize(
    ("report", "advice"),
    [
        (SeatReport(voice=-40, noise=-50, clipped=False, understood=True), "Move the laptop closer"),
        (SeatReport(voice=-25, noise=-33, clipped=False, understood=True), "The room is noisy"),
        (SeatReport(voice=-55, noise=-90, clipped=False, understood=True), "level up"),
        (SeatReport(voice=-4, noise=-50, clipped=True, understood=True), "level down"),
        (SeatReport(voice=-25, noise=-60, clipped=False, understood=False), "I misheard"),
    ],
)
def test_advice_fits_the_fault(report, advice):
    assert advice in " ".join(report.advice)


@on_the_sound_card
def test_a_wrong_device_name_lists_the_right_ones_and_no_device_offers_typing(monkeypatch, capsys):
    with SoundCard() as card:
        for name, value in card.variables.items():
            monkeypatch.setenv(name, value)
        assert main(["read", "RR-01", "--speaker", "gramophone"]) == 1
        assert "none is called 'gramophone'; there is 'headset', 'default'" in capsys.readouterr().err
        card.kill_server()
        assert main(["play"]) == 1
        assert "no speaker" in (error := capsys.readouterr().err) and "--typed" in error


def test_without_portaudio_the_package_is_named(tmp_path, monkeypatch, capsys):
    (tmp_path / "sitecustomize.py").write_text(
        "import ctypes.util\nctypes.util.find_library = lambda name: None"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert main(["doctor"]) == 1
    assert "libportaudio2" in capsys.readouterr().err


def examined(room, line):
    """All that the doctor shows, when one seat says this on cue."""
    screen = WatchedScreen(room.now)
    screen.listening = lambda on: on and room.say(line, room.now() + 1, metres=0.4)
    with closing(Doctor(screen, Voicing(narrator()), room.speaker, room.microphone, ears)) as doctor:
        doctor.examine(seats=1)
    return " ".join(screen.values("caption"))


@pytest.mark.slow
def test_processed_sound_is_noticed_and_the_setting_is_named():
    plain, processed = (
        examined(Room(Acoustics(processing=each)), spoken(TEST_LINE)) for each in (None, EchoControl())
    )
    assert "you may interrupt" in plain and "alters" not in plain and "narrow" not in plain
    assert "alters the microphone's sound" in processed and "without echo cancellation" in processed


@pytest.mark.slow
def test_a_headsets_narrow_sound_is_noticed_whatever_rate_it_claims():
    assert "Bluetooth" in examined(Room(Acoustics(noise=-90)), spoken(TEST_LINE).at_rate(8000))
