import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.speech.recognisers.whisper.letters import ALPHABET, Letters


def sounding(frames):
    logits = np.zeros((len(frames), len(ALPHABET)), np.float32)
    logits[range(len(frames)), [ALPHABET.index(letter) for letter in frames]] = 5
    return Letters(logits, worst=10)


def fit(letters, text):
    return letters.extend([letters.start], [[ALPHABET.index(letter) for letter in text]])[0]


def test_only_the_text_that_was_sounded_fits_perfectly():
    letters = sounding("__bbe_l_ll__")
    assert fit(letters, "bell").whole == 0
    assert [fit(letters, text).whole for text in ("ball", "bel")] == [-5, -5]
    assert fit(letters, "bellbell").whole < -15


def test_a_beginning_fits_so_far_but_not_as_the_whole():
    beginning = fit(sounding("_key__cup_"), "key")
    assert (beginning.so_far, beginning.whole) == (0, -15)


@given(st.integers(0, 10**6), st.lists(st.lists(st.integers(1, 2), max_size=3), min_size=1, max_size=4))
def test_a_fit_is_the_best_of_all_the_ways_to_spell_a_text(seed, texts):
    logits = np.random.default_rng(seed).normal(size=(5, 3)).astype(np.float32)
    costs, best = logits - logits.max(axis=1, keepdims=True), {}
    for path in itertools.product(range(3), repeat=5):
        text = tuple(symbol for symbol, _ in itertools.groupby(path) if symbol)
        best[text] = max(best.get(text, -np.inf), costs[range(5), path].sum())
    letters = Letters(logits, worst=99)
    firsts = letters.extend([letters.start] * len(texts), [text[:1] for text in texts])
    wholes = [each.whole for each in letters.extend(firsts, [text[1:] for text in texts])]
    assert wholes == pytest.approx([best[tuple(text)] for text in texts], abs=1e-4)
