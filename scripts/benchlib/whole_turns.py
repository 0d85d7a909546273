"""Whole turns of recall, as text and by synthetic voice in a simulated room."""

import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from keeper.games.deck import Deck
from keeper.games.recall import Scene
from keeper.host.kit import make_judge
from keeper.host.table import InputEnded, Said
from keeper.language.judge import Judge
from keeper.speech.audio import RATE, Audio, Samples
from keeper.storage.files import decode
from keeper.tables.recorded import dictation_at
from scripts.benchlib import corpus
from tests.support.room import HEADPHONES
from tests.support.spoken_table import virtual_table
from tests.support.table import ScriptedTable

KEPT_APART = Path(__file__).with_name("recalled") / "kept-apart.txt"
_AFTER_THE_PROMPT, _PAUSES, _LAST_CHANCE = 4.0, (0.6, 2.8), 6
_SPEECH_DB, _BABBLE_DB = -26, -54
_FIGURES = (
    "Earned points on the sheet",
    "No point gained",
    "A tidy sheet",
    "Exact rows",
    "Not broken into",
    "Seen to end",
)


@dataclass(frozen=True)
class Case:
    kind: str  # "alone", "together" or "row"
    card: str
    pieces: list[str]
    meant: list[str]


@dataclass(frozen=True)
class Outcome:
    sheet: tuple[str, ...]
    broke_in: bool
    ended: bool
    wait: float | None = None  # from the last word to the read-back


def whole_turns_table(
    path: Path, deck: Deck, voices: Sequence[str], seed: int, size: int, misses: bool
) -> str:
    """Every turn is read as text, and `size` of them are also spoken, if there are `voices`."""
    cases, judge, chance = list(_cases(path)), make_judge(deck), Random(seed)
    columns = {"As text": [(case, _written(case, judge)) for case in cases]}
    if voices:
        with corpus.speaking(voices, seed) as (say, chatter):
            some = chance.sample(cases, min(size, len(cases)))
            columns["By voice"] = [(case, _spoken(case, judge, say, chatter, chance)) for case in some]
    tallies = [_tally(outcomes, deck, judge, misses) for outcomes in columns.values()]
    rows = [("", *columns), ("---",) * (len(columns) + 1)]
    rows += [
        (name, *(_share(tally[name, True], tally[name, False]) for tally in tallies)) for name in _FIGURES
    ]
    waits = sorted(outcome.wait for _, outcome in columns.get("By voice", ()) if outcome.wait)
    prompt = [wait for wait in waits if wait < 3]
    if prompt:
        summary = f"median {statistics.median(prompt):.2f} s, longest {prompt[-1]:.2f} s, of {len(prompt)}"
        rows += [("Read-back after a plain ending", "", summary)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _cases(path: Path) -> Iterator[Case]:
    for block in re.findall(r"^= .*?^>.*?$", decode(path.read_bytes()), re.M | re.S):
        heading, *pieces, meant = block.splitlines()
        _, kind, *card = heading.split()
        entries = meant[1:].replace("-", "_").split() if kind == "row" else meant[1:].split("|")
        yield Case(kind, "".join(card), pieces, [entry.strip(" _") for entry in entries if entry.strip()])


def _written(case: Case, judge: Judge) -> Outcome:
    """A recogniser seldom closes a piece with a stop."""
    table: Any = ScriptedTable([Said(piece.rstrip(",.?!")) for piece in case.pieces])
    listen = table.listen
    table.listen = lambda expect, seconds=None: (
        None if not table.replies and seconds and seconds < _LAST_CHANCE else listen(expect, seconds)
    )
    dictation = dictation_at(table, judge, case.kind == "row", case.kind == "together")
    with suppress(InputEnded):
        dictation.take("")
    order = "".join(kind[0] for kind, _ in table.events if kind in ("say", "heard"))
    return Outcome(dictation.answers, bool(re.search("hs+h", order)), order.endswith("s"))


def _spoken(
    case: Case, judge: Judge, say: Callable[[str], Samples], chatter: Sequence[Samples], chance: Random
) -> Outcome:
    """Decoding and thinking take as long as they really do."""
    with virtual_table(HEADPHONES, decoding=None, greeting=False, humming=True) as room:
        at = ended = _AFTER_THE_PROMPT
        for piece in case.pieces:
            ended = room.say(Audio(say(piece), RATE), at, _SPEECH_DB, chance.uniform(0.6, 1.3))
            at = ended + chance.uniform(*_PAUSES)
        for _ in range(4):
            babble = np.roll(
                np.resize(np.concatenate(chatter), round(at * RATE)), chance.randrange(10 * RATE)
            )
            room.say(Audio(babble, RATE), 0, _BABBLE_DB - 6, metres=3)
        room.at(ended + _LAST_CHANCE, _stop)
        thinking = _timing_the_host(room)
        dictation = dictation_at(room.table, judge, case.kind == "row", case.kind == "together")
        with suppress(InputEnded):
            dictation.take("")
        said = [moment for event, _, moment in room.screen.events if event == "caption"]
    said = [moment for moment in said if moment > _AFTER_THE_PROMPT]
    after = [moment - ended + thinking[-1] for moment in said if moment > ended - 0.2]
    return Outcome(dictation.answers, len(after) < len(said), bool(after), min(after, default=None))


def _timing_the_host(room: Any) -> list[float]:
    """The seconds between the last reply and keeper's first words after it, which the room's clock omits."""
    listen, say, heard_at, thinking = room.table.listen, room.table.say, [0.0], [0.0]

    def listening(*arguments: Any) -> Any:
        heard = listen(*arguments)
        heard_at[0] = time.perf_counter()
        return heard

    def saying(*lines: Any, **options: Any) -> Any:
        if lines and heard_at[0]:
            thinking[0], heard_at[0] = time.perf_counter() - heard_at[0], 0
        return say(*lines, **options)

    room.table.listen, room.table.say = listening, saying
    return thinking


def _stop() -> None:
    raise InputEnded


def _tally(
    outcomes: Sequence[tuple[Case, Outcome]], deck: Deck, judge: Judge, misses: bool
) -> Counter[tuple[str, bool]]:
    tally = Counter[tuple[str, bool]]()
    for case, outcome in outcomes:
        marks = [("Not broken into", not outcome.broke_in), ("Seen to end", outcome.ended)]
        marks += _marks(case, outcome.sheet, deck, judge)
        tally.update(marks)
        if misses and not all(is_met for _, is_met in marks):
            print(" / ".join(case.pieces), outcome, sep="\n  ", file=sys.stderr)
    return tally


def _marks(case: Case, sheet: Sequence[str], deck: Deck, judge: Judge) -> list[tuple[str, bool]]:
    """A tidy sheet has as many entries as were meant, and no more than three words an entry beyond them."""
    if case.kind == "row":
        return [("Exact rows", list(sheet) == case.meant)]
    scene = deck.card(case.card)
    assert isinstance(scene, Scene)
    got, earned = (sum(mark.points for mark in judge.mark_sheet(scene, each)) for each in (sheet, case.meant))
    spare = len(" ".join(sheet).split()) - len(" ".join(case.meant).split())
    return [
        *(("Earned points on the sheet", point < got) for point in range(earned)),
        ("No point gained", got <= earned),
        ("A tidy sheet", len(sheet) == len(case.meant) and spare <= 3 * len(sheet)),
    ]


def _share(met: int, missed: int) -> str:
    return f"{100 * met / (met + missed):.0f}% of {met + missed}" if met + missed else ""
