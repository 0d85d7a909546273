"""How well keeper understands labelled remarks: as typed words, and spoken through the real recogniser."""

import json
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from keeper.cli.understand import Request, answer_to, question_for
from keeper.games.deck import Deck
from keeper.host.kit import make_judge
from keeper.language.judge import Judge
from keeper.speech.audio import Audio
from keeper.speech.models.store import fetch
from keeper.storage.files import decode
from keeper.tables.ears import open_ears
from keeper.tables.understanding import ENCODER_MODEL, fit_every_topic
from scripts.benchlib.corpus import speaking
from scripts.benchlib.rooms import RATE, ROOMS, recorded
from scripts.benchlib.sayings import Case

_SLOTS = ("number", "scores", "player", "game")


def talk_table(
    path: Path, deck: Deck, recogniser: str, voices: Sequence[str], seed: int, misses: bool
) -> str:
    """With no `voices`, nothing is spoken."""
    cases = [json.loads(line) for line in decode(path.read_bytes()).splitlines() if line.strip()]
    fetch(ENCODER_MODEL)
    fit_every_topic()
    judge, wordings = make_judge(deck), defaultdict(list, {"written": [case["said"] for case in cases]})
    for room, words in _heard(cases, deck, recogniser, voices, seed) if voices else ():
        wordings[room].append(words)
    columns = {name: _figures(cases, said, deck, judge, misses) for name, said in wordings.items()}
    rows = [["", *columns], ["---"] * (len(columns) + 1)]
    rows += [[row, *(column[row] for column in columns.values())] for row in columns["written"]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _request(case: Case, said: str) -> Request:
    given = {name: case[name] for name in ("question", "asked") if name in case}
    return Request(
        case["at"], said, players=tuple(case.get("players", ())), sheet=tuple(case.get("sheet", ())), **given
    )


def _heard(
    cases: list[Case], deck: Deck, recogniser: str, voices: Sequence[str], seed: int
) -> Iterator[tuple[str, str]]:
    """Words that are not surely heard would be asked for again, so they count as none."""
    ears, judge, noise = open_ears(deck, recogniser), make_judge(deck), np.random.default_rng(seed)
    with speaking(voices, seed) as (speak, chatter):
        for case in cases:
            speech, expect = speak(case["said"]), question_for(_request(case, ""), judge).expect
            for room in ROOMS:
                heard = ears.hear(Audio(recorded(speech, room, chatter, noise), RATE), expect)
                yield room, heard.text if heard.sure else ""


def _figures(
    cases: list[Case], wordings: list[str], deck: Deck, judge: Judge, misses: bool
) -> dict[str, str]:
    tallies, seconds = defaultdict(list), []
    for case, said in zip(cases, wordings, strict=True):
        began = time.perf_counter()
        answer = answer_to(_request(case, said), judge)
        seconds.append(time.perf_counter() - began)
        right = _is_as_labelled(case, answer, deck, judge)
        tallies["Taken as meant" if None not in _labels(case) else "Other talk left alone"].append(right)
        tallies["Misread"].append(not right and answer["intent"] is not None)
        tallies["Yes and no swapped"] += [{*_labels(case), answer["intent"]} == {"yes", "no"}] * (
            case["intent"] in ("yes", "no")
        )
        if misses and not right:
            print(json.dumps({**case, "heard": said, "got": answer}), file=sys.stderr)
    figures = {
        row: f"{sum(each) / len(each):.1%} of {len(each)}" for row, each in sorted(tallies.items()) if each
    }
    cuts = statistics.quantiles([*seconds, *seconds], n=100)
    return figures | {"Median and 99th percentile": f"{1000 * cuts[49]:.0f} and {1000 * cuts[98]:.0f} ms"}


def _labels(case: Case) -> list[str | None]:
    return case["intent"] if isinstance(case["intent"], list) else [case["intent"]]


def _is_as_labelled(case: Case, answer: Case, deck: Deck, judge: Judge) -> bool:
    names = {*_labels(case), answer["intent"]}
    if "all" in case:
        return sorted(each["intent"] or "" for each in (answer, *answer.get("also", ()))) == sorted(
            case["all"]
        )
    if "sheet" not in case:
        has_its_values = all(answer.get(slot) == case[slot] for slot in _SLOTS if slot in case)
        return answer["intent"] in _labels(case) and has_its_values
    scene = next(scene for scene in deck.scenes if scene.code == case["card"])
    points = sum(mark.points for mark in judge.mark_sheet(scene, answer["sheet"]))
    is_named_right = len(names) == 1 or names == {"entry", "edit"}
    return is_named_right and (len(answer["sheet"]), points) == (case["entries"], case["points"])
