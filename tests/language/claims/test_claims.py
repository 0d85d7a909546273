import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.games.memorandom import claims_of
from keeper.language.claims import CLAIM_PHRASES, CLAIM_WORDS, mended, read_claim
from keeper.language.claims.words import Ambiguous, Impossible, Unreadable

FALLING = "diagonal from top left to bottom right"
RISING = "diagonal from top right to bottom left"

RANKS = {
    "blue": ["Blues", "blew", "all blue", "the blue ones", "colour blue", "I've got a set of blues"],
    "red": ["read", "REDS", "Right, red", "red with my two red circles"],
    "circles": ["circle", "cirlces", "the round ones", "shape, circles", "not squares, circles"],
    "triangles": ["um, I think triangles", "I'm going to go for triangles", "four triangles"],
    "ones": ["1s", "1's", "one's", "once", "number one", "the ones", "singles", "one"],
    "twos": ["2s", "to's", "two's", "2", "too", "to", "the number 2", "pairs"],
    "threes": ["3s", "3’s", "trees", "three", "all the threes"],
}
LINES = {
    (2, "top row"): ["on top", "along the top", "first row", "row 1", "upper row", "top left to top right"],
    (2, "bottom row"): ["on the second row", "on the lower line", "in the last row", "on the bottom one"],
    (2, "right column"): ["on the right", "in column two", "up the right-hand side", "in the write column"],
    (3, "top row"): [
        "right across the top",
        "top row, left to right",
        "on the top row, not the bottom",
        "in the third row from the bottom",
        "from the top left going across",
    ],
    (3, "middle row"): [
        "across the middle",
        "on row two",
        "on row to",
        "on row2",
        "centre row",
        "middle, left to right",
        "on the second row down",
        "middle left to middle right",
        "horizontally through the middle",
        "on row number 2",
    ],
    (3, "bottom row"): [
        "on the button row",
        "on the 3rd row",
        "bottom right to bottom left",
        "on the bottom roe",
    ],
    (3, "left column"): [
        "down the left",
        "in the leftmost column",
        "on the far left",
        "on the left row",
        "top left to bottom left",
        "left column from top to bottom",
        "top left going down",
    ],
    (3, "middle column"): [
        "down the middle",
        "right down the middle",
        "up the center",
        "middle, top to bottom",
        "in the second column",
        "top middle to bottom middle",
        "middle vertical row",
        "in the middle column from the top",
    ],
    (3, "right column"): [
        "in the last column",
        "in column 3",
        "down the right edge",
        "top right down to bottom right",
    ],
    (3, FALLING): [
        "top left to bottom right",
        "from the bottom-right corner to the top-left corner",
        "diagonally from the top left",
        "on the main diagonal",
        "top left, middle, bottom right",
        "on the diagonal going down to the right",
        "top left 2 bottom right",
        "upper left to lower right",
        "on the diagonal going down from left to right",
        "on the backslash",
        "left top to right bottom",
    ],
    (3, RISING): [
        "bottom left to top right",
        "on the diagonal starting top right",
        "on the anti-diagonal",
        "diagonally up from the left",
        "on the rising diagonal",
        "on the bottom left diagonal",
        "diagonal, down and to the left",
        "top right through the middle to bottom left",
    ],
    (4, "second row from the top"): [
        "on row two",
        "second from the top",
        "on the upper middle row",
        "on the third row up",
        "in the row below the top",
        "just above the middle",
    ],
    (4, "third row from the top"): [
        "on the second row from the bottom",
        "on the second to last row",
        "one up from the bottom",
        "on the last row but one",
        "second row up from the bottom",
    ],
    (4, "second column from the left"): [
        "in the middle left column",
        "left of centre",
        "second one in from the left",
        "down the second column",
    ],
    (4, "third column from the left"): [
        "in the second column from the right",
        "in column two from the right",
        "on the second row from the right",
        "in the inner right column",
    ],
    (4, "bottom row"): ["on row for", "on row 4", "on the forth row"],
}


@pytest.mark.parametrize("rank", RANKS)
def test_a_rank_is_read_however_it_is_said(rank):
    for said in RANKS[rank]:
        assert str(read_claim(f"{said} on the top row", 3)) == f"{rank} on the top row", said


@pytest.mark.parametrize(("size", "line"), LINES)
def test_a_line_is_read_however_it_is_said_before_or_after_any_kind_of_rank(size, line):
    for said in LINES[size, line]:
        for rank in ("yellow", "squares", "ones", "twos"):
            assert str(read_claim(f"{rank} {said}", size)) == f"{rank} on the {line}", said
            assert str(read_claim(f"{said}: {rank}.", size)) == f"{rank} on the {line}", said


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("twos on row two", "twos on the middle row"),
        ("2 on row 3", "twos on the bottom row"),
        ("row three, two", "twos on the bottom row"),
        ("top row, three", "threes on the top row"),
        ("second column, one", "ones on the middle column"),
        ("right column, blue", "blue on the right column"),
        ("the top three are all red", "red on the top row"),
        ("red on the third row, the bottom one", "red on the bottom row"),
        ("red, third column, on the right", "red on the right column"),
        ("right side, blue", "blue on the right column"),
        ("red on the left and one in my hand", "red on the left column"),
        ("circles on top using a wild", "circles on the top row"),
        ("blue on the top row, no, red", "red on the top row"),
        ("blue on the top row, sorry, bottom", "blue on the bottom row"),
        ("circles, I mean squares, down the left", "squares on the left column"),
        ("ones in the middle row, I mean column", "ones on the middle column"),
        ("ones in the first column, no wait, third", "ones on the right column"),
        ("red, first column from the left, sorry, from the right", "red on the right column"),
        ("red on the top row, or rather the middle", "red on the middle row"),
        ("red, diagonal from the top left, no, top right", f"red on the {RISING}"),
        ("pass, no, actually twos along the top", "twos on the top row"),
        ("blue, not the top row, the bottom row", "blue on the bottom row"),
        ("Keeper, yellow, top row, please", "yellow on the top row"),
    ],
)
def test_numbers_asides_and_second_thoughts(said, meant):
    assert str(read_claim(said, 3)) == meant


@pytest.mark.parametrize(
    "said",
    [
        "pass",
        "I'll pass, thanks",
        "No claim.",
        "I've got nothing",
        "I don't have one",
        "not this time",
        "red on top, no, I pass",
    ],
)
def test_a_pass(said):
    assert read_claim(said, 3) is None


@pytest.mark.parametrize(
    ("size", "said", "error", "why"),
    [
        (3, "blue on the diagonal", Ambiguous, "two diagonals"),
        (3, "blue, corner to corner", Ambiguous, "two diagonals"),
        (3, "blue diagonally, left to right", Ambiguous, "two diagonals"),
        (3, "blue in the middle", Ambiguous, "a row or a column"),
        (3, "blue on the second line", Ambiguous, "a row or a column"),
        (3, "blue in a row", Ambiguous, "three rows"),
        (3, "blue, top left", Ambiguous, "that corner"),
        (4, "twos down the middle", Ambiguous, "two middle columns"),
        (3, "red squares on the top row", Ambiguous, "red or squares"),
        (3, "red or blue on the top row", Ambiguous, "red or blue"),
        (3, "red on the top or bottom row", Ambiguous, "more than one line"),
        (3, "red on the top row and the left column", Ambiguous, "more than one line"),
        (3, "red on the top row and the middle row", Ambiguous, "more than one line"),
        (3, "red on the top row and the third row", Ambiguous, "more than one line"),
        (3, "red on the top row or the diagonal", Ambiguous, "more than one line"),
        (3, "red on the bottom row, the second one", Ambiguous, "more than one line"),
        (3, "same colour on the top row", Ambiguous, "blue, red or yellow"),
        (2, "twos down the middle", Impossible, "no middle column"),
        (3, "red on the fourth row", Impossible, "no row 4"),
        (4, "red in column 12", Impossible, "no column 12"),
        (3, "green on the top row", Impossible, "no green"),
        (3, "fours on the top row", Impossible, "no fours"),
        (3, "wilds on the top row", Impossible, "stands in for a rank"),
        (3, "circles", Ambiguous, "Which line"),
        (3, "circles anywhere but the top row", Ambiguous, "Which line"),
        (3, "the top row", Ambiguous, "Which colour, shape or number"),
        (3, "", Unreadable, "not a claim"),
        (3, "who left the red wine standing beside our front door", Unreadable, "not a claim"),
        (3, "could you pass the crisps over here when you can", Unreadable, "not a claim"),
        (3, "blue top " * 200, Unreadable, "too long"),
    ],
)
def test_a_claim_that_cannot_stand_says_why(size, said, error, why):
    with pytest.raises(error, match=why):
        read_claim(said, size)


@pytest.mark.parametrize(
    ("size", "first", "reply", "meant"),
    [
        (3, "blue on the diagonal", "from the top right", f"blue on the {RISING}"),
        (3, "blue in the middle", "the column", "blue on the middle column"),
        (3, "blue in the middle", "across", "blue on the middle row"),
        (3, "blue, top left", "the diagonal", f"blue on the {FALLING}"),
        (3, "blue, top left", "row", "blue on the top row"),
        (4, "twos down the middle", "the third", "twos on the third column from the left"),
        (3, "red squares on the left", "squares", "squares on the left column"),
        (3, "red on the top or bottom row", "bottom", "red on the bottom row"),
        (3, "green on the top row", "blue", "blue on the top row"),
        (3, "circles", "bottom row", "circles on the bottom row"),
    ],
)
def test_the_answer_to_an_errors_question_settles_the_claim(size, first, reply, meant):
    assert str(read_claim(mended(first, reply), size)) == meant


@pytest.mark.parametrize("size", [2, 3, 4])
def test_every_read_back_reads_as_the_same_claim(size):
    for claim in claims_of(size):
        assert read_claim(str(claim), size) == claim


def test_every_whole_claim_offered_to_the_recogniser_can_be_read_on_some_grid():
    for phrase in CLAIM_PHRASES:
        if phrase.startswith("threes "):
            assert read_claim(phrase, 3 if "middle" in phrase or "centre" in phrase else 4).rank == "threes"


@given(
    st.text() | st.lists(st.sampled_from(sorted(CLAIM_WORDS)), max_size=12).map(" ".join), st.integers(2, 4)
)
def test_any_words_give_a_claim_on_this_grid_or_a_reason(said, size):
    with contextlib.suppress(Unreadable, Ambiguous, Impossible):
        assert read_claim(said, size) in (None, *claims_of(size))


@given(
    st.sampled_from(claims_of(4)),
    st.sampled_from(claims_of(4)),
    st.sampled_from(["no", "sorry", "I mean", "whoops", "my mistake"]),
)
def test_the_last_whole_claim_wins(first, second, marker):
    assert read_claim(f"{first} {marker} {second}", 4) == second


def test_a_claim_typed_in_full_width_letters_reads_as_a_plain_one():
    assert str(read_claim("blue on ｒｏｗ３", 3)) == "blue on the bottom row"
