import pytest
from hypothesis import given
from hypothesis import strategies as st

from keeper.language.commands import COMMAND_PHRASES, Command, read_command
from keeper.language.replies import (
    NUMBER_PHRASES,
    YES_NO_PHRASES,
    leans_yes_no,
    numbers_in,
    read_choice,
    read_number,
    read_yes_no,
)


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("Keeper, repeat.", Command("repeat")),
        ("hey keeper could you say that again please", Command("repeat")),
        ("keeper repeat the third line", Command("repeat", "the third line")),
        ("KEEPER! We’re done", Command("finished")),
        ("Keeper, check: a Red hat, on the bed.", Command("check", "a Red hat, on the bed")),
        ("keeper change a score", Command("change score")),
        ("keeper change two", Command("change", "two")),
        ("keeper, stop the game", Command("quit")),
        ("keeper, stop", Command("pause")),
        ("keeper, hang on a second", Command("pause")),
        ("alright keeper, everyone's finished", Command("finished")),
        ("keeper, let's keep going", Command("continue")),
        ("keeper, a bit louder", Command("louder")),
        ("keeper, I didn't catch that", Command("repeat")),
        ("keeper, how do you spell thimble", Command("spell", "thimble")),
    ],
)
def test_commands(said, command):
    assert read_command(said) == command


@pytest.mark.parametrize(
    "said",
    [
        "repeat", "key", "keeper", "the goalkeeper finished early", "ask the keeper to pause",
        "keeper's help was no use", "keeper scored a goal",
        "keeper finished last in that race", "keepers pause",
    ],
)  # fmt: skip
def test_table_talk_is_no_command(said):
    assert read_command(said) is None


def test_every_phrase_that_the_ears_expect_is_understood():
    assert all(map(read_command, COMMAND_PHRASES))
    assert None not in map(read_yes_no, YES_NO_PHRASES)
    assert list(map(read_number, NUMBER_PHRASES)) == list(range(len(NUMBER_PHRASES)))


@pytest.mark.parametrize(
    ("said", "answer"),
    [("Yes, that's right, thanks.", True), ("um, okay", True), ("No, not quite.", False), ("yes no", None),
     ("no idea what she means", None), ("", None)],
)  # fmt: skip
def test_yes_and_no(said, answer):
    assert read_yes_no(said) is answer


@pytest.mark.parametrize(
    ("said", "number"),
    [("There are seven of us.", 7), ("she got 3 out of 6", 3), ("for", 4), ("the second one", 2),
     ("none", 0),
     ("four, sorry, five", 5),
     ("twenty four", 24), ("four or five", None), ("one moment", None), ("-1", None)],
)  # fmt: skip
def test_numbers(said, number):
    assert read_number(said) == number


@pytest.mark.parametrize(
    ("said", "choice"), [("let's have 3 readings", "three"), ("gentle", "gentle"), ("not gentle", None),
                         ("gentle or three readings", None)],
)  # fmt: skip
def test_choices(said, choice):
    assert read_choice(said, {"three": ["three readings"], "gentle": ["gentle"]}) == choice


@given(st.text() | st.text().map("keeper check {}".format))
def test_any_text_is_read_without_a_crash(text):
    command = read_command(text)
    assert command is None or command.rest.casefold() in text.casefold()
    assert read_number(text) is None or read_yes_no(text) is None
    assert all(number >= 0 for number in numbers_in(text))


@pytest.mark.parametrize(
    ("said", "answer"),
    [
        ("yes, that's the lot", True),
        ("no, we know it", False),
        ("yes, it is bad", None),
        ("no, it is good", None),
    ],
)
def test_a_reply_that_only_begins_with_yes_or_no(said, answer):
    assert leans_yes_no(said) is answer
