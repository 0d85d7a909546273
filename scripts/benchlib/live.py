"""Times a real game on the virtual sound card: from launch to first words, and from reply to answer."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np

from keeper import places
from keeper.problem import Problem
from keeper.storage.decks import builtin_deck
from tests.support import sound_card
from tests.support.player import Player, spoken

_LINES_A_CARD, _READING_PAUSE = 6, 1.5
_REFUSAL, _COMMAND, _LOCK, _MEND = _KINDS = ("No", "A command", "A yes that locks", "A mend")
_LISTENING = r"^Listening\.$"


@dataclass(frozen=True)
class _Timing:
    waits: list[tuple[str, float]]  # the kind of each reply, and how long keeper took to answer it
    worst_pause: float  # how far a pause in a reading was from its length
    first_words: float
    megabytes: float

    def column(self) -> dict[str, str]:
        def median(*kinds: str) -> str:
            waits = [wait for kind, wait in self.waits if kind in kinds]
            return f"{np.median(waits):.2f} s of {len(waits)}" if waits else ""

        return {
            "Median wait": median(*_KINDS),
            "95th percentile": f"{np.percentile([wait for _, wait in self.waits], 95):.2f} s",
            "Yes, no and commands": median(_REFUSAL, _COMMAND, _LOCK),
            **{kind: median(kind) for kind in _KINDS},
            "Worst pause": f"{self.worst_pause * 1000:.0f} ms off",
            "First words": f"{self.first_words:.2f} s",
            "Peak memory": f"{self.megabytes:.0f} MB",
        }


def live_table(recognisers: Sequence[str], seed: int, replies: int, beside: Path | None = None) -> str:
    """`beside` is another checkout of keeper, which is given the same words in the same run."""
    if not sound_card.available():
        raise Problem("--live needs Linux and PulseAudio: sudo apt install pulseaudio pulseaudio-utils")
    if beside and not (beside / "keeper" / "__main__.py").is_file():
        raise Problem(f"{beside} is not a checkout of keeper. Make one with `git worktree add`.")
    columns = {}
    for name in recognisers:
        for checkout in filter(None, (places.BUNDLED, beside)):
            with TemporaryDirectory() as home, patch.dict(os.environ, KEEPER_HOME=home):
                title = f"{name}, {checkout.name}" if beside else name
                columns[title] = _play(checkout, name, Random(seed), replies).column()
    measures = next(iter(columns.values()))
    rows = [["", *columns], ["---"] * (len(columns) + 1)]
    rows += [[measure, *(column[measure] for column in columns.values())] for measure in measures]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _play(checkout: Path, recogniser: str, chance: Random, replies: int) -> _Timing:
    """With no echo, the room holds only the player and the speaker only keeper."""
    spoken("Yes.")
    # So that no download is timed.
    subprocess.run([sys.executable, "-m", "keeper", "models", "get"], cwd=checkout, capture_output=True)
    game = ("play", "recall", "--players", "Ana", "--rounds", 24, "--readings", 1, "--recogniser", recogniser)
    with sound_card.SoundCard(echo_ms=None) as card:
        card.hiss()
        speaker, room = card.record(), card.record("room")
        with Player(card, *game, under=("env", "-C", str(checkout))) as player:
            spans = list(islice(_converse(player, speaker, chance), replies))
            megabytes = peak_megabytes(player.process.pid)
        answers = [start for start, _ in speaker.sounds(apart=0.1)]
        ends = [end for _, end in room.sounds(apart=0.1, louder_than=0.01)]
        worst_pause = _worst_pause(player, speaker.sounds(apart=1.2))
    waits = []
    for kind, began, answered in spans:
        end = max(end for end in ends if began < end < answered)
        waits.append((kind, min((start for start in answers if start > end), default=answered) - end))
    return _Timing(waits, worst_pause, answers[0] - player.launched, megabytes)


def _converse(player: Any, speaker: Any, chance: Random) -> Iterator[tuple[str, float, float]]:
    """Each reply that keeper answers: its kind, a time before it, and a time after the answer began."""
    lines = [str(line) for scene in builtin_deck().scenes for line in scene.lines]

    def reply(kind: str, words: str, answer: str) -> tuple[str, float, float]:
        spoken(words)
        sound_card.until(lambda: time.monotonic() > speaker.sounds()[-1][1] + 0.7, 60, "keeper to finish")
        began = time.monotonic()
        player.say(words)
        player.wait_for(answer, 60)
        time.sleep(0.3)
        return kind, began, time.monotonic()

    while "hear me" in (prompt := player.wait_for(_LISTENING)):
        player.type("yes")
    if "rules" in prompt:
        yield reply(_REFUSAL, "No, thank you.", "^Round")
    while True:
        player.wait_for("Any line again")
        yield reply(_REFUSAL, "No.", "Covered")
        player.wait_for(_LISTENING)
        first, second, mend = chance.sample(lines, 3)
        for entry in (first, second):  # keeper is silent while it takes them down
            time.sleep(1)
            player.say(entry)
        time.sleep(2)
        yield reply(_COMMAND, "Keeper, finished.", "I heard")
        player.wait_for(_LISTENING)
        yield reply(_MEND, f"Change number two to {mend.lower()}", r"^(?!Listening|Heard)")
        player.wait_for(_LISTENING)
        yield reply(_LOCK, "Yes.", "The answers are")
        player.wait_for("out of")
        player.wait_for(_LISTENING)
        yield reply(_COMMAND, "Keeper, next.", "so far")


def _worst_pause(player: Any, sounds: list[tuple[float, float]]) -> float:
    """Before each line of a card, which is found by its caption."""
    pauses = [(start, start - end) for (_, end), (start, _) in pairwise(sounds)]
    cues = [at for at, line in enumerate(player.lines) if line.endswith("Listen.")]
    shown = [moment for at in cues for moment in player.times[at + 1 : at + 1 + _LINES_A_CARD]]
    errors = [abs(min(pauses, key=lambda pause: abs(pause[0] - at))[1] - _READING_PAUSE) for at in shown]
    return max(errors, default=0.0)


def peak_megabytes(process: int) -> float:
    """Of keeper and its helper processes together."""
    folder = Path(f"/proc/{process}")
    peak = re.search(r"VmHWM:\s+(\d+)", (folder / "status").read_text())
    helpers = (int(child) for task in folder.glob("task/*/children") for child in task.read_text().split())
    return (int(peak[1]) * 1024 / 1e6 if peak else 0) + sum(map(peak_megabytes, helpers))
