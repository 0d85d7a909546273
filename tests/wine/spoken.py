"""The steps that speak and listen."""

import json

from keeper.speech.audio import read_audio, write_wav
from keeper.speech.models.store import fetch_all
from keeper.speech.recognisers.choice import models_needed
from keeper.speech.voices.voice import DEFAULT_PIPER
from tests.support.player import PLAYER_VOICE, spoken
from tests.test_spoken_games import play_recall

READ = ["read", "RR-01", "--readings", "1", "--out", "card.wav"]


class NotPossible(Exception):
    """Wine lacks something that Windows has."""


def piper(laptop):
    fetch_all([DEFAULT_PIPER])
    _read(laptop, "piper")


def system_voice(laptop):
    probe = laptop.run(
        "-c", "from comtypes.client import CreateObject as new; new('SAPI.SpVoice').GetVoices()[0]"
    )
    if probe.returncode == 0:
        return _read(laptop, "system")
    refusal = laptop.run("-m", "keeper", *READ).stderr
    assert "The voice does not work" in refusal and "--voice" in refusal, refusal
    raise NotPossible("this Wine has no SAPI voice; keeper says so, and names the cure")


def hear(laptop):
    fetch_all([PLAYER_VOICE, *models_needed(None)])
    write_wav(laptop.folder / "réponse.wav", spoken("A striped scarf on the stairs."))
    heard = json.loads(laptop.keeper("hear", "réponse.wav"))["heard"]
    assert "striped scarf on the stairs" in heard.lower(), heard


def devices(laptop):
    listed = laptop.keeper("doctor", "--list")
    microphones, speakers = listed.split("Speakers")
    assert "PulseAudio" in microphones and "PulseAudio" in speakers, listed


def spoken_game(laptop):
    fetch_all([DEFAULT_PIPER, PLAYER_VOICE, *models_needed(None)])
    laptop.card.hiss()
    speaker = laptop.card.record()
    with laptop.player("--rounds", 1, "--seed", 5, "--voice", "piper") as player:
        play_recall(player)
    assert laptop.totals() == [{"Player 1": 2}]
    pauses = speaker.pauses(1.2)
    assert sum(abs(pause - 1.5) <= 0.05 for pause in pauses) >= 13, pauses


def _read(laptop, voice):
    laptop.keeper(*READ, "--voice", voice)
    audio = read_audio(laptop.folder / "card.wav")
    assert audio.seconds > 12 and audio.samples.max() > 0.1, f"{audio.seconds} s"
