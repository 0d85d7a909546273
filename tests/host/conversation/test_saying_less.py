"""An instruction is given in full once an evening."""

import re

from keeper.games.setup import Privacy
from tests.support.memorandom import called_by, game
from tests.support.recall import DONE, SCARF, solo
from tests.support.table import After, play

ON_PAPER = ("keeper, finished", "three", "four")
WRITERS = {"players": "Ana,Ben", "dictating": ()}


def test_later_rounds_have_brief_cues_and_help_has_the_rest():
    table = play("recall", *ON_PAPER, "keeper, help", *ON_PAPER, **WRITERS)
    for instruction in ("sheets face down", "Pass your sheet", "Tell me each score", "To query"):
        assert table.said.count(instruction) == 1
    second = table.between("Round 2 of 2", "Final scores")
    for cue in ("Covered.", "Write.", "When everyone is done", "Sheets to the left."):
        assert cue in second


def test_playing_again_is_the_same_evening():
    table = solo(SCARF, *DONE, "yes", SCARF, *DONE, rounds=1)
    assert table.said.count("Your answers?") == table.said.count("what you said") == 2
    assert table.said.count("Tell me when you've finished.") == table.said.count("To query") == 1


def test_the_table_is_told_once_how_to_end_a_dictation():
    table = play("recall", *DONE * 4, players="Ana,Ben", dictating=(0, 1), privacy=Privacy.OPEN)
    assert [line for line in table.lines if "your answers?" in line] == [
        "No reactions, please. Ana, your answers? Tell me when you've finished.",
        "Ben, your answers?",
        "Ben, your answers?",
        "Ana, your answers?",
    ]


def test_an_instruction_that_a_cancelled_round_never_reached_is_still_given():
    table = play("shift", After("Update 2", "keeper, cancel the round"), "yes", players="Ana")
    assert table.said.count("to answer early") == 1


def test_a_ruling_is_given_again_only_when_it_changes():
    a_game = called_by("one", "yes")
    table = game(*a_game, "yes", *a_game, "yes", players="Ana,Ben")
    assert re.findall(r"The bottom is (\w+)", table.said) == ["Ana", "Ben", "Ana"]
    for instruction in ("A set is", "To call", "Deal two each", "Or I can check"):
        assert table.said.count(instruction) == 1
