import subprocess
import sys

import pytest

from keeper.cli.main import main
from keeper.games.memorandom_house import House
from keeper.storage.history import past_games


def test_the_flags_set_the_house_rules_and_imply_the_game():
    flags = "--tier prognosis --five-points --track-moves --no-wilds --face-up --fixed-hands --same-way-up"
    command = f"-m keeper play --typed --no-waits --players Ana,Ben {flags} --scale-limits --notes"
    run = subprocess.run([sys.executable, *command.split()], input="", capture_output=True, text=True)
    assert "Ben starts" in run.stdout, run.stderr
    (saved,) = past_games()
    chosen = ("five_points", "tracking", "face_up", "fixed_hands", "orientation", "scaled_limits", "notes")
    assert House.of(saved.game.setup.house) == House(3, wilds=False, **dict.fromkeys(chosen, True))
    assert not saved.game.labels()


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("shift --no-wilds", "--no-wilds is for a new game of MemoRandom"),
        ("memorandom --coop", "--coop is not for MemoRandom"),
        ("memorandom --five-points --rounds 3", "just one of them"),
    ],
)
def test_flags_that_clash_are_refused(arguments, why, capsys):
    assert main(["play", "--typed", *arguments.split()]) == 1
    assert why in capsys.readouterr().err
