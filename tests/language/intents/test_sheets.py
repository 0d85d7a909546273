import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.language.intents import question as questions
from keeper.language.intents.rules.entries import without_stumbles
from keeper.language.text import plain_words
from tests.support.meaning import intent_of
from tests.support.table import kit_for

JUDGE = kit_for("").judge
KITE, CLOWN, MUG = "a kite on the roof", "a paper clown on the beach", "a blue mug by the floor"
SHEET = (KITE, CLOWN, MUG)


def after(said, read_back=False, sheet=SHEET):
    intent = intent_of(said, questions.sheet(sheet, JUDGE, read_back))
    return intent.sheet if intent and intent.name != "maybe-entry" and intent.sheet is not None else sheet


@pytest.mark.parametrize("read_back", [False, True])
@pytest.mark.parametrize(
    ("said", "sheet"),
    [
        ("door, not floor", (KITE, CLOWN, "a blue mug by the door")),
        ("not clown, crown", (KITE, "a paper crown on the beach", MUG)),
        ("you wrote beach but I said bench", (KITE, "a paper clown on the bench", MUG)),
        ("number two, it's bench not beach", (KITE, "a paper clown on the bench", MUG)),
        ("swap blue for orange", (KITE, CLOWN, "an orange mug by the floor")),
        ("oh, and the kite was purple", ("a purple kite on the roof", CLOWN, MUG)),
        ("the mug was under the floor, not by it", (KITE, CLOWN, "a blue mug under the floor")),
        ("sorry, the kite was on the shed", ("a kite on the shed", CLOWN, MUG)),
        ("change one to a wooden duck in the bin", ("a wooden duck in the bin", CLOWN, MUG)),
        ("switch clown to crown", (KITE, "a paper crown on the beach", MUG)),
        ("it's bench, as in the seat", (KITE, "a paper clown on the bench", MUG)),
        (
            "crown, not clown, and the mug was green",
            (KITE, "a paper crown on the beach", "a green mug by the floor"),
        ),
        ("I jotted down a red hat in the bin", (*SHEET, "a red hat in the bin")),
        ("pop down a red hat in the bin", (*SHEET, "a red hat in the bin")),
        ("cross out the kite one", (CLOWN, MUG)),
        ("take the second one off", (KITE, MUG)),
        ("there wasn't a mug", (KITE, CLOWN)),
        ("scratch that", (KITE, CLOWN)),
        ("let's start the list again", ()),
        ("a red hat in the bin", (*SHEET, "a red hat in the bin")),
        ("I think there was a red hat on the bed", (*SHEET, "I think there was a red hat on the bed")),
        ("Joan, can you pass the blue mug on the side", SHEET),
        ("my grandad used to fly a kite on the beach at Filey", SHEET),
        ("who left the front door open", SHEET),
    ],
)
def test_what_a_remark_does_to_the_sheet(said, sheet, read_back):
    assert after(said, read_back) == sheet


def test_an_entry_said_again_mends_it_only_at_the_read_back():
    assert after("a paper crown on the beach", read_back=True) == (KITE, "a paper crown on the beach", MUG)
    assert after("a paper crown on the beach") == (*SHEET, "a paper crown on the beach")


def test_an_entry_that_is_there_twice_loses_its_copy():
    assert after("the kite is on there twice", sheet=(KITE, MUG, KITE)) == (KITE, MUG)


def test_talk_that_reached_the_sheet_can_be_quoted_off_it():
    assert after("delete sit down please", sheet=("sit down please", KITE)) == (KITE,)


def test_an_entry_is_not_glued_to_the_comment_on_the_one_before():
    first, second = "a red hat in the bin, I liked that one", "a green boot on the shed"
    assert after(second, sheet=(first,)) == (first, second)


def test_an_answer_in_a_roundabout_order_is_taken_or_asked_about():
    said = "lift the lid of the bin and there's a red hat inside"
    assert intent_of(said, questions.sheet((), JUDGE, False)).name in ("entry", "maybe-entry")


def test_a_forgotten_word_fills_its_gap():
    assert after("a teapot", sheet=("a green something on the piano",)) == ("a green teapot on the piano",)


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Um, a red, er, hat on on the the bed", "a red hat on the bed"),
        ("a b-b-bucket by the door", "a bucket by the door"),
        ("a red hat, a red hat on the bed", "a red hat on the bed"),
        ("let's see, a yo-yo and pom-poms in a t-shirt", "let's see, a yo-yo and pom-poms in a t-shirt"),
    ],
)
def test_stumbles_are_left_out(said, kept):
    assert without_stumbles(said, JUDGE.lexicon) == kept


@given(st.lists(st.sampled_from(["a", "um", "red", "re-red", "hat", "hat,", "that's", "s", "see", "on"])))
def test_and_no_word_is_ever_changed_or_moved(words):
    said = iter(plain_words(" ".join(words)))
    assert all(word in said for word in plain_words(without_stumbles(" ".join(words), JUDGE.lexicon)))
