import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keeper.games.shift import OBJECTS
from keeper.language.dictation.turn import READ_BACK, Piece, Turn
from keeper.language.rows import ShelfReading, read_row, read_shelf, row_sheet

ALL = (1, 2, 3, 4, 5)


def row(boxes):
    return tuple(None if name == "-" else name for name in boxes.split())


@pytest.mark.parametrize(
    "said",
    [
        "Key; Bell; Cup; Star; Leaf",
        "right, it went key, erm, bell, then a cup, a star and finally the leaf",
        "One, key. Two, bell. Three, cup. Four, star. Five, leaf.",
        "Key, one. Bell, two. Cup, three. Star, four. Leaf, five.",
        "leaf on the last shelf, cup in the centre, key first, bell 2nd, star last but one",
        "backwards: leaf star cup bell key",
        "the last two are star and leaf, the first three are key bell cup",
        "key for one, bell for two, cup for three, star for four, leaf for five",
        "one is key, to is bell, three is cup, for is star, five is leaf",
        "quay, belle, cupp, stsr, leef",
        "key, star, my bad, bell, cup, star, leaf",
        "key, bell, wait, let me see, cup, star, leaf",
        "cup bell, hang on, from the top, key bell cup star leaf",
        "key bell cup leaf star, no, swap the last two",
        "1 key 2 bell 3 leaf 4 star 5 leaf, sorry, three should be the cup",
        "I'm not sure, key bell cup star leaf",
        "k b c s l",
    ],
)
def test_a_whole_row_in_any_form(said):
    assert (read_row(said).row, read_row(said).unsettled) == (row("key bell cup star leaf"), ())


@pytest.mark.parametrize(
    ("said", "boxes"),
    [
        ("key, I forget, cup, -, leaf", "key - cup - leaf"),
        ("bell, two blanks, star, pass", "bell - - star -"),
        ("cup, key, and no idea about the others", "cup key - - -"),
        ("bell on one and three, cup on two, nothing on four, leave five empty", "bell cup bell - -"),
        ("key, same again, cup, another cup, star", "key key cup cup star"),
        ("leaf on all five", "leaf leaf leaf leaf leaf"),
    ],
)
def test_blanks_and_repeats_are_settled_answers(said, boxes):
    assert (read_row(said).row, read_row(said).unsettled) == (row(boxes), ())


@pytest.mark.parametrize(
    ("said", "boxes", "unsettled"),
    [
        ("1 key 2 bell 3 cup 4 star", "key bell cup star -", (5,)),
        ("key bell cup star", "key bell cup star -", ALL),
        ("key bell cup star leaf key", "key bell cup star leaf", ALL),
        ("key, ball, cup, star, leaf", "key - cup star leaf", (2,)),
        ("key, bell or cup, cup, star, leaf", "key - cup star leaf", (2,)),
        ("star on one, no, on five", "- - - - star", (1, 2, 3, 4)),
        ("bell on three or four", "- - - - -", ALL),
        ("lovely weather", "- - - - -", ALL),
    ],
)
def test_what_is_short_or_ambiguous_is_asked_and_never_guessed(said, boxes, unsettled):
    assert (read_row(said).row, read_row(said).unsettled) == (row(boxes), unsettled)


@pytest.mark.parametrize(
    ("said", "boxes", "wrong"),
    [
        ("Change 2 to star.", "key star cup star leaf", ()),
        ("change for to bell", "key bell cup bell leaf", ()),
        ("no, the first is blank", "- bell cup star leaf", ()),
        ("switch the key and the leaf", "leaf bell cup star key", ()),
        ("no, it was bell, key, cup, star, leaf", "bell key cup star leaf", ()),
        ("change three", "key bell cup star leaf", (3,)),
        ("has anyone seen my key?", "key bell cup star leaf", ()),
    ],
)
def test_a_row_can_be_mended_at_the_read_back(said, boxes, wrong):
    sheet = row_sheet(Turn(row("key bell cup star leaf"), (READ_BACK, Piece(said))))
    assert (tuple(name or None for name in sheet.entries), sheet.wrong) == (row(boxes), wrong)


@pytest.mark.parametrize(
    ("said", "reading"),
    [
        ("That one's the quay, I think.", ShelfReading(True, "key")),
        ("star, no, cup", ShelfReading(True, "cup")),
        ("leave it", ShelfReading(True, None)),
        ("star or cup", ShelfReading(False)),
        ("teapot", ShelfReading(False)),
    ],
)
def test_one_shelf(said, reading):
    assert read_shelf(said) == reading


@given(
    st.lists(st.sampled_from([*OBJECTS, None]), min_size=5, max_size=5),
    st.permutations(ALL),
    st.sampled_from(["{0} {1}", "shelf {0} is {1}", "{1} on {0}", "{1} {0}"]),
    st.sampled_from([", ", " ", " and "]),
)
def test_numbered_shelves_may_come_in_any_order(boxes, order, shape, between):
    said = between.join(shape.format(shelf, boxes[shelf - 1] or "blank") for shelf in order)
    assert (read_row(said).row, read_row(said).unsettled) == (tuple(boxes), ())


TALK = "cup key blank one two five to for on no not or and , swap change last first backwards rest twice"


@given(st.text() | st.lists(st.sampled_from(TALK.split()), max_size=12).map(" ".join))
@settings(max_examples=200)
def test_any_text_gives_five_boxes(text):
    reading = read_row(text)
    assert len(reading.row) == 5 and set(reading.row) <= {*OBJECTS, None}
    assert set(reading.unsettled) <= set(ALL)
    assert read_shelf(text).object in (*OBJECTS, None)


def test_a_word_that_cannot_be_read_keeps_its_shelf_and_is_asked_about():
    reading = read_row("shelf 1 kyx, shlef 2 cup")
    assert (reading.row[:2], reading.unsettled) == ((None, "cup"), (1, 3, 4, 5))


def test_a_choice_that_is_then_settled_is_an_answer():
    assert read_shelf("it was the key or the bell, I'll stick with the bell").object == "bell"
