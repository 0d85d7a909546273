"""Killing the real command at random moments, and resuming it."""

import os
import re
import subprocess
import threading
from contextlib import suppress
from random import Random

from keeper.storage.journal import journal_paths, read_journal
from tests.soak.games import some_game
from tests.soak.typed import check_the_result
from tests.support.command import KEEPER, TYPED

_SCORE = re.compile(
    r"[^:]+: \d out of \d\.|\d points?\.|(?:A|No) point for \w+\.|\w+ called, so loses a point\."
)
_LOCK = re.compile(r"Locked\.")


class Announcements:
    """How many scores and locks the table has been told of. Each must be on disk."""

    def __init__(self):
        self.scores = self.locks = 0

    def hear(self, line):
        self.scores += bool(_SCORE.fullmatch(line))
        self.locks += bool(_LOCK.fullmatch(line))


def play_with_kills(seed, kills):
    """Play one game to its end, killing keeper up to `kills` times. Returns how often it was killed."""
    arguments, people = some_game(seed, most_players=5, most_rounds=3, quarrelsome=False, eventful=True)
    chance, killed, games_before = Random(seed), 0, len(journal_paths())
    while True:
        before = _facts(games_before)
        told = Announcements()
        after_lines = chance.randrange(2, 70) if killed < kills else None
        status = _sitting([*KEEPER, *arguments, *TYPED], people, told, after_lines, chance.random() * 0.004)
        now = _facts(games_before)
        assert all(now.get(key) == value for key, value in before.items()), f"{arguments}: a fact was lost"
        assert told.scores <= sum(kind == "points" for kind, *_ in now), f"{arguments}: a score was lost"
        assert told.locks <= sum(kind == "sheet" for kind, *_ in now), f"{arguments}: a sheet was lost"
        if status == 0 or any(read_journal(path).game.ended for path in journal_paths()[games_before:]):
            break
        assert status == -9, f"{arguments} exited with {status}"
        killed += 1
        people.forget_plan()
        arguments = ["resume"] if len(journal_paths()) > games_before else arguments
    check_the_result(people)
    return killed


def _facts(games_before):
    facts = {}
    for path in journal_paths()[games_before:]:
        for round_ in read_journal(path).game.rounds:
            facts |= {("sheet", path, round_.index, seat): sheet for seat, sheet in round_.sheets.items()}
            facts |= {("points", path, round_.index, seat): points for seat, points in round_.points.items()}
    return facts


def _sitting(command, people, told, after_lines, delay):
    """The kill comes `delay` after a line, so that it can fall in the middle of a write."""
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as keeper:
        for count, line in enumerate(map(str.strip, keeper.stdout)):
            if count == after_lines:
                threading.Timer(delay, keeper.kill).start()
            if line == "Listening.":
                _answer(keeper, people)
            elif not line.startswith("Heard: "):
                people.hear(line)
                told.hear(line)
    return keeper.returncode


def _answer(keeper, people):
    while (saying := people.reply()) and (saying.mumbled or saying.chatter):
        pass  # nobody mumbles or chats on a keyboard
    saying = saying or (people.plainly() if people.last.own else None)
    if saying is None:
        keeper.terminate()  # a dead end, which the exit status gives away
        return
    with suppress(BrokenPipeError):
        os.write(keeper.stdin.fileno(), f"{saying.text}\n".encode())
