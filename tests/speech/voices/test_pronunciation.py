import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.speech.voices.pronunciation import sentences


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Card SL-03.", ["Card S L, 3."]),
        ("Card GEN-482-917.", ["Card gen, 482, 917."]),
        ("Update 2. Swap shelves 1 and 4.", ["Update 2.", "Swap shelves 1 and 4."]),
        ("Ben has -1, on a 3×3 grid.", ["Ben has minus 1, on a 3 by 3 grid."]),
        ("4/6, for 2-12 players", ["4 out of 6, for 2 to 12 players"]),
        ("bell: B, E, L, L.", ["bell: B, E, L, L."]),
        ("Shift Log: together, 3 players, 4 rounds.", ["Shift Log", "together, 3 players, 4 rounds."]),
        ("A polka-dot tie on Mrs. Day's hook.", ["A polka-dot tie on Mrs. Day's hook."]),
        ("Hello [[h@loU]] <b>\x1b🎉", ["Hello h@loU b"]),
        ("... ?", []),
    ],
)
def test_what_the_voice_is_given(written, spoken):
    assert sentences(written) == spoken


@given(
    st.lists(st.text("abc", min_size=1, max_size=200), max_size=20), st.sampled_from([" ", ", ", ". ", ": "])
)
def test_long_text_is_cut_into_short_pieces_and_loses_no_letter(words, between):
    pieces = sentences(between.join(words))
    assert all(len(piece) <= 160 for piece in pieces)
    assert "".join(filter(str.isalpha, "".join(pieces))) == "".join(words)
