"""Times a real game on the virtual sound card: from launch to first words, and from reply to answer."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np

from keeper.problem import Problem
from keeper.storage.decks import builtin_deck
from keeper.tables.ears import open_ears
from tests.support import sound_card
from tests.support.player import Player, spoken

_ENTRIES_A_SHEET, _LINES_A_CARD, _READING_PAUSE = 5, 6, 1.5
_OVER_TO_YOU = r"^(Listening|Goodbye)\.$"
_HEADINGS = (
    "",
    "Replies",
    "Median wait",
    "95th percentile",
    "Yes, no, commands",
    "Worst pause",
    "First words",
    "Peak memory",
)


@dataclass(frozen=True)
class _Timing:
    waits: list[float]
    short_waits: list[float]
    worst_pause: float  # how far a pause in a reading was from its length
    first_words: float
    megabytes: float


def live_table(recognisers: Sequence[str], seed: int, replies: int) -> str:
    if not sound_card.available():
        raise Problem("--live needs Linux and PulseAudio: sudo apt install pulseaudio pulseaudio-utils")
    rows = [list(_HEADINGS), ["---"] * len(_HEADINGS)]
    for name in recognisers:
        open_ears(builtin_deck(), name)  # so that no download or conversion is timed
        with TemporaryDirectory() as home, patch.dict(os.environ, KEEPER_HOME=home):
            timing = _play(name, Random(seed), replies)
        waits = (
            f"{wait:.2f} s"
            for wait in (*np.percentile(timing.waits, [50, 95]), np.median(timing.short_waits))
        )
        rest = (
            f"{timing.worst_pause * 1000:.0f} ms off",
            f"{timing.first_words:.2f} s",
            f"{timing.megabytes:.0f} MB",
        )
        rows.append([name, str(len(timing.waits)), *waits, *rest])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _play(recogniser: str, chance: Random, replies: int) -> _Timing:
    """With no echo, the room holds only the player and the speaker only keeper."""
    spoken("Yes.")
    game = ("play", "recall", "--players", "Ana", "--rounds", 24, "--readings", 1, "--recogniser", recogniser)
    with sound_card.SoundCard(echo_ms=None) as card:
        card.hiss()
        speaker, room = card.record(), card.record("room")
        with Player(card, *game) as player:
            spans = list(_converse(player, chance, replies))
            megabytes = _peak_megabytes(player.process.pid)
        answers = [start for start, _ in speaker.sounds(apart=0.1)]
        ends = [end for _, end in room.sounds(apart=0.1, louder_than=0.01)]
        worst_pause = _worst_pause(player, speaker.sounds(apart=1.2))
    waits = []
    for began, answered, _ in spans:
        end = max(end for end in ends if began < end < answered)
        waits.append(min((start for start in answers if start > end), default=answered) - end)
    short_waits = [wait for wait, (*_, is_short) in zip(waits, spans, strict=True) if is_short]
    return _Timing(waits, short_waits, worst_pause, answers[0] - player.launched, megabytes)


def _converse(player: Any, chance: Random, replies: int) -> Iterator[tuple[float, float, bool]]:
    """Times before each reply and after its answer, and whether it was short. No answer is a long wait."""
    lines = [str(line) for scene in builtin_deck().scenes for line in scene.lines]
    prompt, entries = player.wait_for(_OVER_TO_YOU, 120), 0
    for _ in range(replies):
        if re.search(r"what you said|hear me|[Ss]ay yes", prompt):
            words, entries = "Yes.", 0
        elif re.search(r"Ana: \d out of", prompt) and "Round" not in prompt:
            words = "Keeper, next."  # only a command is answered between rounds
        elif re.search(r"rules\?|again\?|other", prompt) and "Covered" not in prompt:
            words = "No, thank you."
        else:
            words, entries = (
                chance.choice(lines) if entries < _ENTRIES_A_SHEET else "Keeper, finished.",
                entries + 1,
            )
        spoken(words)
        time.sleep(0.5)
        began = player.say(words) - spoken(words).seconds
        if player.is_answered(5):
            prompt = player.wait_for(_OVER_TO_YOU, 120)
        time.sleep(0.3)
        yield began, time.monotonic(), words not in lines


def _worst_pause(player: Any, sounds: list[tuple[float, float]]) -> float:
    """Before each line of a card, which is found by its caption."""
    pauses = [(start, start - end) for (_, end), (start, _) in pairwise(sounds)]
    cues = [at for at, line in enumerate(player.lines) if line.endswith("Listen.")]
    shown = [moment for at in cues for moment in player.times[at + 1 : at + 1 + _LINES_A_CARD]]
    return max(abs(min(pauses, key=lambda pause: abs(pause[0] - at))[1] - _READING_PAUSE) for at in shown)


def _peak_megabytes(process: int) -> float:
    """Of keeper and its helper processes together."""
    folder = Path(f"/proc/{process}")
    peak = re.search(r"VmHWM:\s+(\d+)", (folder / "status").read_text())
    helpers = (int(child) for task in folder.glob("task/*/children") for child in task.read_text().split())
    return (int(peak[1]) * 1024 / 1e6 if peak else 0) + sum(map(_peak_megabytes, helpers))
