import csv
import io
import os
import signal
import subprocess
import sys

import pytest

from keeper.cli.main import main
from tests.support.command import KEEPER, TYPED, history, keeper, keeper_process

ANA = ["play", "recall", *TYPED, "--players", "Ana", "--rounds", "1", "--cards", "RR-01"]
ONE_POINT = "stripy scarf on the steps\nkeeper finished\nyes\n"


def listening(*arguments):
    """A game that has got as far as asking for answers."""
    process = subprocess.Popen(
        [*KEEPER, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    assert "Listening.\n" in iter(process.stdout.readline, "")
    return process


def test_a_typed_game_is_played_to_its_end_in_plain_lines():
    done = keeper_process(*ANA, typing=ONE_POINT)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Final score: Ana, 1 out of 6." in done.stdout.splitlines() and "\x1b" not in done.stdout
    assert [(game["totals"], game["finished"]) for game in history()] == [({"Ana": 1}, True)]


def test_input_that_ends_too_soon_leaves_a_game_to_resume():
    cut_short = keeper(*ANA, typing="stripy scarf on the steps")
    assert cut_short.returncode == 1 and "keeper resume" in cut_short.stderr
    assert keeper("resume", *TYPED, typing="keeper finished\r\nyes\r\n").returncode == 0
    assert history()[0]["totals"] == {"Ana": 1}


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is not a signal that a pipe can send there")
def test_ctrl_c_says_how_to_resume():
    with listening(*ANA) as game:
        game.send_signal(signal.SIGINT)
        assert game.wait() == 130 and game.stderr.read().startswith("Stopped. The game is saved")


def test_a_second_keeper_is_refused_and_the_first_plays_on():
    with listening(*ANA) as first:
        second = keeper(*ANA, typing=ONE_POINT)
        first.communicate(ONE_POINT)
    assert second.returncode == 1 and "Another keeper" in second.stderr
    assert [game["totals"] for game in history()] == [{"Ana": 1}]


def test_a_disk_that_takes_nothing_is_announced_and_the_game_goes_on(home):
    home.write_text("a file where the folder should be")
    done = keeper(*ANA, typing=ONE_POINT)
    assert done.stdout.count("Cannot write") == 1 and "Final score: Ana, 1" in done.stdout
    assert "note the totals: Ana 1" in done.stderr


@pytest.mark.parametrize("typing", ["stripy scarf on the steps\n", "no\nkeeper quit\nyes\n"])
def test_a_game_that_could_not_be_saved_is_never_said_to_be(home, typing):
    home.write_text("a file where the folder should be")
    done = keeper(*ANA, typing=typing)
    assert "not saved" in done.stderr
    assert "is saved" not in done.stdout + done.stderr and "resume" not in done.stdout + done.stderr


@pytest.mark.parametrize("broken", ["[things]\nscarf = 3", "a = " + "[" * 5000], ids=["wrong", "deep"])
def test_broken_equivalents_are_named_once_and_play_goes_on(home, broken):
    home.mkdir()
    (home / "equivalents.toml").write_text(broken)
    recall = keeper(*ANA, typing=ONE_POINT)
    assert recall.stdout.count("equivalents.toml") == 1 and "Ana, 1 out of 6" in recall.stdout
    assert "starts." in keeper("play", "memorandom", *TYPED, "--players", "3", "--tier", "1").stdout


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["history --csv", "history", "deck show", "models"])
def test_a_full_disk_under_the_output_is_named(command):
    keeper(*ANA, typing=ONE_POINT)
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*KEEPER, *command.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("keeper: Cannot write the output") and done.stderr.count("\n") == 1


def test_names_outside_the_code_page_come_through_whole():
    in_a_code_page = {"env": {**os.environ, "PYTHONIOENCODING": "cp1252"}, "encoding": "utf-8"}
    typing = "competing\n李明, Łucja\nnobody\nno\nkeeper finished\nno\n2\n5\n"
    played = keeper_process("play", "recall", *TYPED, "--rounds", "1", typing=typing, **in_a_code_page)
    assert "Łucja wins" in played.stdout
    for form in ([], ["--csv"]):
        assert "李明" in keeper_process("history", *form, **in_a_code_page).stdout


def test_with_no_sound_device_keeper_says_why_and_offers_typing():
    done = keeper("play", "--mic", "no such microphone", "--speaker", "no such speaker")
    assert done.returncode == 1 and "--typed" in done.stderr and "Traceback" not in done.stderr


def test_a_saved_set_up_starts_from_the_command_line():
    keeper("play", "shift", *TYPED, "--players", "Ana,Ben", "--preset", "gentle", "--save-setup", "day room")
    assert "Ana and Ben: gentle, together, 3 readings" in keeper("--setup", "Day Room", *TYPED).stdout


def test_history_exports_csv_in_which_names_stay_text():
    keeper("play", "recall", *TYPED, "--players", "=1+1,Zoë", "--dictate", "none", "--rounds", "1",
           typing="keeper finished\nno\n2\n5\n")  # fmt: skip
    rows = list(csv.DictReader(io.StringIO(keeper("history", "--csv").stdout)))
    assert [(row["player"], row["points"]) for row in rows] == [("'=1+1", "2"), ("Zoë", "5")]
    assert history()[0]["winners"] == ["Zoë"]
    assert "=1+1 2, Zoë 5" in keeper("history").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play recall --players 13", "1 to 12 players"),
        ("play recall --players 0", "from 1 to 12"),
        ("play recall --players Ana,ana", "Two players are called"),
        ("play recall --cards RR-99", "RR-01 to RR-24"),
        ("play recall --cards SL-01", "not all for this game"),
        ("play recall --players Ana --dictate Ben", "not in --players"),
        ("play recall --deck nowhere.toml", "nowhere.toml"),
        ("play --setup last", "No set-up is saved"),
        ("resume", "no saved game"),
    ],
)
def test_bad_options_name_their_cause(arguments, cause, capsys):
    assert main([*arguments.split(), *TYPED]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("option", ["--rounds=0", "--readings=4", "--rate=nan", "--gap=soon"])
def test_numbers_out_of_range_are_refused(option, capsys):
    with pytest.raises(SystemExit):
        main(["play", option])
    assert "number from" in capsys.readouterr().err


def test_help_imports_nothing_heavy():
    probe = "import sys, keeper.cli.main as m\ntry: m.main(['--help'])\nfinally: print(sorted(sys.modules))"
    printed = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True).stdout
    assert "history" in printed and "'numpy'" not in printed and "'rich'" not in printed
