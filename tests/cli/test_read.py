import numpy as np
import pytest

from keeper.cli.main import main
from keeper.speech.audio import read_audio


@pytest.mark.slow
def test_a_shift_log_card_has_its_study_time_update_gaps_and_answer_time(tmp_path):
    assert main(["read", "sl-02", "--out", str(tmp_path / "card.wav")]) == 0
    audio = read_audio(tmp_path / "card.wav", longest=300)
    silences = np.diff(np.flatnonzero(np.abs(audio.samples) > 0.002)) / audio.rate
    assert silences[silences > 3] == pytest.approx([15, 8, 8, 8, 8, 8, 45], abs=0.02)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["RR-99"], "no card"),
        (["RR-01", "--out", "a.mp3"], "ends in .wav"),
        (["RR-01", "--rate", "nan"], "--rate"),
    ],
)
def test_bad_requests_are_refused(capsys, arguments, message):
    assert main(["read", *arguments]) == 1
    assert message in capsys.readouterr().err
