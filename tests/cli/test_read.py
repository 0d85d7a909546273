from unittest.mock import Mock

import numpy as np
import pytest

from keeper.cli.main import main
from keeper.host.table import Line
from keeper.speech.audio import read_audio
from keeper.storage.decks import load_deck
from keeper.tables.ears import vocabulary_of
from keeper.tables.spoken.voicing import Voicing
from tests.support.decks import saved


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


def test_a_word_is_spoken_as_its_writer_says_but_only_on_the_cards(tmp_path):
    lines = "A lead [say led] soldier by Niamh's [say Neeve] bed\nA red mug on the mat\nA tin hat on the peg"
    deck, voicing = load_deck(saved(tmp_path, "a.txt", lines)), Voicing(narrator := Mock())
    voicing.respellings = lambda: deck.respellings
    voicing.prepare([Line(str(deck.scenes[0].lines[0])), Line("Niamh is in the lead.")])
    spoken = [text for text, _ in narrator.prepare.call_args.args[0]]
    assert spoken == ["A led soldier by Neeve's bed.", "Neeve is in the lead."]
    assert "neeve's bed" in vocabulary_of(deck).deck_words()
