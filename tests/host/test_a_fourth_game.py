"""The recipe in docs/architecture.md, followed for a game that keeper has never heard of."""

import csv
import io
import json
import subprocess
import sys

import pytest

from keeper.host import games
from keeper.places import BUNDLED
from tests.support.add_up import AddUpScript
from tests.support.table import After, play, resume, totals

WITH_THE_GAME = """
import sys
from keeper.cli.main import main
from keeper.host.games import GAMES
from tests.support.add_up import AddUpScript
GAMES.append(AddUpScript)
sys.exit(main())
"""


@pytest.fixture
def listed():
    """The one line in the one list."""
    games.GAMES.append(AddUpScript)
    yield
    games.GAMES.remove(AddUpScript)


def keeper(*arguments, typing="", knowing_the_game=True):
    program = ["-c", WITH_THE_GAME] if knowing_the_game else ["-m", "keeper"]
    command = [sys.executable, *program, *arguments]
    return subprocess.run(command, input=typing, capture_output=True, text=True, cwd=BUNDLED)


def test_it_is_offered_chosen_by_voice_explained_and_scored(listed):
    replies = ("yes", "let's play add up", "two", "yes", "five", "four", "six", "six", "no")
    table = play(None, *replies)
    assert "Which game: Room for Recall, Shift Log, MemoRandom or Add Up?" in table.said
    assert "Add the two numbers" in table.between("Add Up for 2 players: 2 rounds.", "what is 1 and 4?")
    assert "Final scores, out of 4: Player 2, 2; Player 1, 4. Player 1 wins!" in table.said


def test_it_gets_options_commands_and_resuming_for_nothing(listed):
    opening = After("Shall I explain", "options"), "one round", "done", "no"
    play("add-up", *opening, "five", players="Ana,Ben")
    table = resume("keeper, score", "keeper, change Ana's score to one", "five", "no")
    assert "Back to Add Up, in round 1." in table.said and "Ana, what" not in table.said
    assert totals(table) == {"Ana": 1, "Ben": 2} and table.game.ended


def test_it_can_follow_another_game(listed):
    row = "bell key leaf cup star"
    table = play("shift", row, "yes", "add up", "yes", "no", "five", players="Ana", rounds=1)
    assert table.game.setup.game == "add-up" and totals(table) == {"Ana": 2}


def test_the_command_line_plays_it_and_lists_it():
    played = keeper("play", "add-up", "--players", "Ana", "--typed", "--no-waits", typing="5\n6\nno\n")
    assert played.returncode == 0 and "Ana, 4 out of 4" in played.stdout, played
    assert "Add Up: Ana 4" in keeper("history").stdout
    assert json.loads(keeper("history", "--json").stdout)["totals"] == {"Ana": 4}
    assert {row["game"] for row in csv.DictReader(io.StringIO(keeper("history", "--csv").stdout))} == {
        "add-up"
    }


def test_a_keeper_without_it_still_shows_its_scores_and_says_why_it_cannot_go_on():
    keeper("play", "add-up", "--players", "Ana", "--typed", "--no-waits", typing="5\n")
    assert "add-up: Ana 2 (unfinished)" in keeper("history", knowing_the_game=False).stdout
    resumed = keeper("resume", "--typed", knowing_the_game=False)
    assert resumed.returncode == 1 and "no game called 'add-up'" in resumed.stderr
