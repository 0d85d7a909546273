"""One recogniser's run over a corpus, and the table that sets runs side by side."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rich.console import Console
from rich.progress import track

from keeper.cli.hear import read_words
from keeper.games.deck import Deck
from keeper.host.table import Said
from keeper.language.expect import Expect, Kind
from keeper.speech.audio import Audio, read_audio
from keeper.speech.recognisers.choice import open_recogniser
from keeper.tables.ears import Ears, common_words, vocabulary_of
from scripts.benchlib.marks import TITLES, Marker, group_of
from scripts.benchlib.sayings import Case

STOCK = "stock"


@dataclass(frozen=True)
class Outcome:
    case: Case
    heard: Said
    right: bool
    seconds: float


def run_trial(name: str, folder: Path, cases: Sequence[Case], deck: Deck) -> list[Outcome]:
    hearer, marker, outcomes = _hearers(name, folder, deck), Marker(deck), []
    for case in track(cases, "Hearing", console=Console(stderr=True)):
        audio, hear = read_audio(folder / case["file"]), hearer("phrases" in case)
        started = time.perf_counter()
        heard = hear(audio, Expect(Kind(case["expect"])))
        seconds = time.perf_counter() - started
        outcomes.append(Outcome(case, heard, marker.is_right(case, heard.text), seconds))
    return outcomes


def _hearers(name: str, folder: Path, deck: Deck) -> Callable[[bool], Callable[[Audio, Expect], Said]]:
    """A way to hear, given whether the folder's words.txt is wanted."""
    if name == STOCK:
        from scripts.benchlib.stock import Stock

        stock = Stock()
        return lambda _: stock.hear
    recogniser, words = open_recogniser(name, common_words), folder / "words.txt"

    @cache
    def hearer(with_words: bool) -> Callable[[Audio, Expect], Said]:
        extra = read_words(words) if with_words and words.exists() else ()
        return Ears(recogniser, vocabulary_of(deck, extra)).hear

    return hearer


def table(trials: Mapping[str, Sequence[Outcome]]) -> str:
    """Markdown, with a column for each recogniser in each room."""
    cases = [outcome.case for outcomes in trials.values() for outcome in outcomes]
    rooms = sorted({str(case["room"]) for case in cases})
    columns = {
        name if len(rooms) == 1 else f"{name}, {room}": [o for o in outcomes if str(o.case["room"]) == room]
        for name, outcomes in trials.items()
        for room in rooms
    }
    rows = [["", *columns], ["---"] * (len(columns) + 1)]
    groups = dict.fromkeys(map(group_of, cases))
    for group in (group for group in dict.fromkeys([*TITLES, *groups]) if group in groups):
        cells = (_share(o.right for o in column if group_of(o.case) == group) for column in columns.values())
        rows.append([TITLES.get(group, group), *cells])
    for title, right in (
        ("Asked again, of those heard well", True),
        ("Asked again, of those misheard", False),
    ):
        cells = (_share(not o.heard.sure for o in column if o.right == right) for column in columns.values())
        rows.append([title, *cells])
    medians = (statistics.median(o.seconds for o in column) for column in columns.values())
    rows.append(["Median decode", *(f"{median:.2f} s" for median in medians)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _share(flags: Iterable[bool]) -> str:
    found = list(flags)
    return f"{sum(found) / len(found):.0%} of {len(found)}" if found else "none"
