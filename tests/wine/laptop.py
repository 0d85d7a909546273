"""A Windows laptop as far as Wine goes, with its own saved games and a virtual sound card."""

import json
import subprocess

from keeper import places
from tests.support.player import Player


def windows_path(path):
    return f"Z:{path}".replace("/", "\\")


class Laptop:
    def __init__(self, installation, card, folder):
        self.card, self.folder = card, folder
        self.python = ["wine", str(installation.python)]
        (folder / "models").symlink_to(places.models())
        card.variables |= {
            **installation.variables,
            "KEEPER_HOME": windows_path(folder / "home"),
            "KEEPER_MODELS": windows_path(folder / "models"),
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "room.monitor",
            "PYTHONPATH": "",  # keeper comes from its wheel, not from the checkout
        }

    def run(self, *arguments, typing="", seconds=300):
        """Windows Python with these arguments. What it printed keeps its Windows line ends."""
        done = subprocess.run(
            [*self.python, *arguments],
            input=typing.replace("\n", "\r\n").encode(),
            capture_output=True,
            cwd=self.folder,
            env=self.card.env,
            timeout=seconds,
        )
        done.stdout, done.stderr = (out.decode(errors="replace") for out in (done.stdout, done.stderr))
        return done

    def keeper(self, *arguments, typing=""):
        done = self.run("-m", "keeper", *arguments, typing=typing)
        assert done.returncode == 0, f"status {done.returncode}: {done.stdout[-300:]}{done.stderr}"
        return done.stdout

    def player(self, *arguments):
        # The shell puts Windows Python in the place of the Linux one that a Player starts.
        return Player(
            self.card, *arguments, under=["sh", "-c", 'shift; exec wine "$0" -P "$@"', self.python[1]]
        )

    def totals(self):
        return [json.loads(line)["totals"] for line in self.keeper("history", "--json").splitlines()]
