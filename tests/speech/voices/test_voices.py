import os
import signal
import sys
from contextlib import closing

import numpy as np
import pytest

from keeper.problem import Problem
from keeper.speech.audio import decibels
from keeper.speech.models.store import fetch
from keeper.speech.voices import narrator as narrator_module
from keeper.speech.voices.narrator import Narrator
from keeper.speech.voices.voice import Voice, VoiceFailed, open_voice, voice_model

pytestmark = pytest.mark.slow


@pytest.fixture
def closed_after(request):
    def keep(thing):
        request.addfinalizer(thing.close)
        return thing

    return keep


@pytest.mark.parametrize("name", ["system", "piper"])
def test_a_line_is_trimmed_levelled_repeatable_and_slower_on_request(closed_after, name):
    voice = closed_after(open_voice(name))
    first, again, slow = (voice.render("A tin whistle on the shelf.", pace) for pace in (1, 1, 0.7))
    edge = first.rate // 50
    assert min(decibels(first.samples[:edge]), decibels(first.samples[-edge:])) > -62
    assert decibels(first.samples) == pytest.approx(-21, abs=3)
    assert np.array_equal(first.samples, again.samples)
    assert slow.seconds > 1.2 * first.seconds


def test_the_system_voice_still_speaks_its_tenth_line(closed_after):
    voice = closed_after(open_voice("system"))
    assert all(voice.render(f"Line {number}.").seconds > 0.3 for number in range(10))


@pytest.mark.skipif(sys.platform == "win32", reason="freezes a process with a signal")
def test_a_voice_that_hangs_is_started_afresh(closed_after):
    voice = open_voice("system")
    voice.patience = 3
    os.kill(voice._worker._process.pid, signal.SIGSTOP)
    assert closed_after(Narrator(voice)).rendered(("Hello.", 1)).seconds > 0.2


def test_a_corrupt_piper_voice_gives_way_to_the_system_voice(closed_after, tmp_path):
    for name in ("mine.onnx", "mine.onnx.json"):
        (tmp_path / name).write_text("not a voice")
    narrator = closed_after(Narrator(open_voice(str(tmp_path / "mine.onnx"))))
    assert narrator.rendered(("Hello.", 1)).seconds > 0.2
    assert "stopped working" in narrator.news[0]


def test_a_system_voice_that_does_not_exist_is_named(closed_after):
    with pytest.raises(VoiceFailed, match="no voice called 'Marvin'"):
        closed_after(Narrator(Voice("system", "Marvin"))).rendered(("Hello.", 1))


def test_an_unknown_voice_lists_the_choices():
    with pytest.raises(Problem, match=r"Choose from system.*piper-john"):
        voice_model("marvin")


def test_old_renderings_are_forgotten(closed_after, monkeypatch):
    monkeypatch.setattr(narrator_module, "_MOST_SECONDS_KEPT", 2)
    narrator = closed_after(Narrator(open_voice("system")))
    rendered = sum(narrator.rendered((f"This is line {number}.", 1)).seconds for number in range(3))
    assert narrator.seconds_kept <= 2 < rendered


def test_a_voice_in_halves_sounds_as_it_does_whole():
    whole = str(next(fetch("piper-john").glob("*.onnx")))
    sounds = []
    for name in ("piper-john", whole):
        with closing(open_voice(name)) as voice:
            sounds.append(voice.render("A checkered blanket lay over the rail of the long verandah.").samples)
    assert len(sounds[0]) > 50_000 and np.allclose(*sounds, atol=1e-3)
