"""The steps that need no sound."""

import csv
import json
import os
import pty
import re
import select
import shutil
import signal
import subprocess
import urllib.request
from contextlib import contextmanager

from tests.support.command import TYPED
from tests.support.decks import HEADER, HOUSE, ROWS, delimited, saved, workbook
from tests.support.sound_card import until
from tests.wine.installation import ROOT

NAME = "Zoë Łucja"  # the Ł is outside the Western code page
GAME = ["play", "recall", *TYPED, "--players", NAME, "--rounds", "1"]
FIRST_CARD = [*GAME, "--cards", "RR-01"]
ANSWER, FINISH = "stripy scarf on the steps\n", "keeper finished\nyes\n"
ONE_POINT = f"Final score: {NAME}, 1 out of 6."


def game(laptop):
    printed = laptop.keeper(*FIRST_CARD, typing=ANSWER + FINISH)
    assert ONE_POINT in printed, printed
    assert laptop.totals() == [{NAME: 1}]


def console(laptop):
    with _at_a_console(laptop, *FIRST_CARD, "--plain") as (wait_for, press):
        wait_for("Listening")
        press("a café on the moon\r")
        wait_for("Heard:.*café")
        press("\x03")
        wait_for("The game is saved")


def deck(laptop):
    saved(laptop.folder, "café.csv", delimited(separator=";").encode("cp1252"))
    saved(laptop.folder, "book.xlsx", workbook(cards=[HEADER, *ROWS]))
    for file in ("café.csv", "book.xlsx"):
        laptop.keeper("deck", "import", file)
    assert HOUSE[3] in laptop.keeper("deck", "show", "book")
    code = json.loads(laptop.keeper("deck", "show", "café", "--json"))["scenes"][0]["code"]
    laptop.keeper(*GAME, "--deck", "café", "--cards", code, typing=f"{HOUSE[3]}\n{FINISH}")
    assert laptop.totals() == [{NAME: 1}]
    laptop.keeper("deck", "print", "café")
    assert (laptop.folder / "café.pdf").read_bytes().startswith(b"%PDF")


def resume(laptop):
    with laptop.player(*FIRST_CARD) as player:
        player.prompt()
        player.type(ANSWER.strip())
        player.prompt()
        second = laptop.run("-m", "keeper", *FIRST_CARD)
        assert "Another keeper" in second.stderr, second.stderr
        player.signal(signal.SIGKILL)
    printed = laptop.keeper("resume", *TYPED, typing=FINISH)
    assert ONE_POINT in printed, printed


def screen(laptop):
    with laptop.player(*FIRST_CARD, "--screen", "--port", "0") as player:
        player.prompt()
        address = until(lambda: re.search(r"http://(127\.0\.0\.1|localhost):\d+", player.errors))[0]
        fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
        with fetch(f"{address}/screen", timeout=30) as page:
            script = re.search(r'src="/?(static/[^"]+)"', page.read().decode())[1]
        with fetch(f"{address}/{script}", timeout=30) as file:
            assert file.headers.get_content_type() == "text/javascript"
        with fetch(f"{address}/api/screen", timeout=30) as stage:
            assert NAME in str(json.load(stage))
        player.type(ANSWER + FINISH)
        player.process.stdin.close()
        assert player.exit_status() == 0, player.errors


def history(laptop):
    laptop.keeper(*FIRST_CARD, typing=ANSWER + FINISH)
    header, *rows = csv.reader(laptop.keeper("history", "--csv").splitlines())
    assert [(row[header.index("player")], row[header.index("points")]) for row in rows] == [(NAME, "1")], rows


def bootstrap(laptop):
    listed = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, text=True)
    for name in listed.splitlines():
        if (ROOT / name).is_file():
            (laptop.folder / "clone" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, laptop.folder / "clone" / name)
    done = laptop.run(r"clone\scripts\keeper", *FIRST_CARD, typing=ANSWER + FINISH, seconds=1800)
    assert ONE_POINT in done.stdout and done.returncode == 0, done.stderr
    again = laptop.run(r"clone\scripts\keeper", "read", "RR-01", "--voice", "piper", "--out", "card.wav")
    assert again.returncode == 0, again.stderr
    assert (laptop.folder / "clone/.venv/ready-for-play").exists(), "adding Piper threw the first set-up away"


@contextmanager
def _at_a_console(laptop, *arguments):
    """On a terminal, Wine gives a program a Windows console, which Python reads unlike a pipe."""
    pid, terminal = pty.fork()
    if not pid:
        os.chdir(laptop.folder)
        os.execvpe("wine", [*laptop.python, "-m", "keeper", *arguments], laptop.card.env)
    shown = bytearray()

    def wait_for(pattern):
        # Wine draws spaces by moving the cursor.
        while not re.search(pattern, re.sub(r"\x1b\[\d*C", " ", shown.decode(errors="replace"))):
            assert select.select([terminal], [], [], 60)[0], f"no {pattern!r} in {shown[-400:]}"
            shown.extend(os.read(terminal, 4096))

    try:
        yield wait_for, lambda keys: os.write(terminal, keys.encode())
    finally:
        os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, 0)
        os.close(terminal)
