"""wav2vec2 in eight bits, on synthetic speech."""

from itertools import groupby

import numpy as np
import pytest

from keeper.speech.audio import RATE
from keeper.speech.models.store import fetch
from keeper.speech.recognisers.whisper.letters import ALPHABET
from keeper.speech.recognisers.whisper.wav2vec2 import Wav2Vec2
from tests.support.player import spoken

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wav2vec2():
    return Wav2Vec2(fetch("wav2vec2"))


def spelt(wav2vec2, samples):
    columns = wav2vec2.logits(samples.astype(np.float32)).argmax(axis=1)
    return "".join(ALPHABET[column] for column, _ in groupby(columns) if column)


def test_a_word_is_spelt_however_quiet_the_room(wav2vec2):
    word = np.pad(spoken("Finished.").at_rate(RATE).samples, (9000, 3500))
    chance = np.random.default_rng(0)
    heard = {
        down: spelt(wav2vec2, word + chance.normal(0, word.std() * 10 ** (-down / 20), len(word)))
        for down in range(30, 50, 4)
    }
    assert all("ini" in letters for letters in heard.values()), heard


def test_hiss_alone_spells_no_word(wav2vec2):
    assert len(spelt(wav2vec2, np.random.default_rng(0).normal(0, 0.001, 2 * RATE))) < 2
