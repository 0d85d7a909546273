"""In a real terminal: tmux, on a socket of its own."""

import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")

GAME = """
import sys
from keeper.screens.terminal import open_terminal
from tests.support.views import COVERED, FINAL, LINES, SCENE

with open_terminal(plain=sys.argv[1] == "plain") as screen:
    screen.show(SCENE)
    for line in LINES * 6:
        screen.caption(line)
    screen.caption("Any line again?")
    input()
    screen.show(COVERED)
    screen.caption("Write now.")
    screen.countdown(45)
    screen.heard(input())
    input()
    screen.show(FINAL)
    screen.caption("Ana wins.")
"""
BOTH = pytest.mark.parametrize("mode", ["full", "plain"])


class Terminal:
    def __init__(self, socket):
        self._socket = socket

    def run(self, *arguments):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self._socket, *arguments]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout

    def wait_for(self, words):
        """All that can be seen or scrolled back to, once it includes `words`."""
        deadline = time.monotonic() + 30
        while words not in (seen := self.run("capture-pane", "-p", "-J", "-S", "-")):
            assert time.monotonic() < deadline, seen
            time.sleep(0.05)
        return seen


@pytest.fixture
def terminal(mode, tmp_path):
    (tmp_path / "game.py").write_text(GAME)
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(f"{folder}/tmux")
        terminal.run(
            "new", "-d", "-x", "80", "-y", "24", "-c", Path(__file__).parents[2], "env PS1='ready>' sh -i"
        )
        game = shlex.join(
            ["env", "PYTHONPATH=.", "PYTHONUTF8=1", sys.executable, f"{tmp_path}/game.py", mode]
        )
        terminal.run("send-keys", f"echo earlier' 'work; PS1=back'>'; {game}", "Enter")
        assert "kite" in terminal.wait_for("Any line again?")
        yield terminal
        terminal.run("kill-server")


@BOTH
def test_a_covered_card_leaves_no_trace_even_after_a_resize_and_the_result_stays(terminal):
    terminal.run("resize-window", "-x", "50", "-y", "12")
    terminal.run("resize-window", "-x", "100", "-y", "30")
    terminal.run("send-keys", "Enter")
    assert "kite" not in terminal.wait_for("Write now.")
    terminal.run("send-keys", "Enter", "Enter")
    seen = terminal.wait_for("back>")
    assert "kite" not in seen
    assert "earlier work" in seen
    assert "Ana wins." in seen
    assert "Lena" in seen


@BOTH
@pytest.mark.parametrize("key", ["C-c", "C-z"])
def test_an_interrupted_card_leaves_no_trace(terminal, key):
    terminal.run("send-keys", key)
    seen = terminal.wait_for("back>")
    assert "kite" not in seen
    assert "earlier work" in seen


@pytest.mark.parametrize("mode", ["full"])
def test_the_countdown_does_not_disturb_a_line_being_typed(terminal):
    terminal.run("send-keys", "Enter", "a green ")
    seconds = int(terminal.wait_for(" s █").split(" s █")[0].split()[-1])
    terminal.wait_for(f"{seconds - 1} s █")
    terminal.run("send-keys", "bottle")
    assert terminal.wait_for("bottle").splitlines()[-1].strip() == "a green bottle"
    terminal.run("send-keys", "Enter")
    terminal.wait_for("Heard: a green bottle")
