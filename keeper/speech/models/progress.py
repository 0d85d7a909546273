"""How far a download has got, and how long is left of all of it."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from keeper.prose import counted
from keeper.speech.models.manifest import megabytes


@contextmanager
def download_progress(size: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal; elsewhere a line for every tenth. It is told of each new count of bytes."""
    if not size:
        yield lambda gained: None
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (rich.BarColumn(), rich.DownloadColumn(), "{task.fields[left]}")
    with rich.Progress(*columns, console=Console(stderr=True, quiet=not sys.stderr.isatty())) as bar:
        bar.add_task("", total=size, left="")
        (task,), told = bar.tasks, 0

        def advance(gained: int) -> None:
            nonlocal told
            bar.update(task.id, advance=gained, left=(left := _in_words(task.time_remaining)))
            if not sys.stderr.isatty() and (tenths := int(task.percentage // 10)) > told:
                told = tenths
                print(f"{10 * tenths}% of {megabytes(size)}. {left * (tenths < 10)}".strip(), file=sys.stderr)

        yield advance


def _in_words(seconds: float | None) -> str:
    if not seconds:
        return ""
    amount = (math.ceil(seconds / 5) * 5, "second") if seconds < 90 else (round(seconds / 60), "minute")
    return f"About {counted(*amount)} left."
