"""Typed evenings, kept word for word, so that a change to what keeper says shows in a diff.

A transcript opens with its command, and its "Heard:" lines are what was typed.
After a change that is meant, run `KEEPER_REWRITE=1 scripts/test tests/test_transcripts.py`.
"""

import os
import shlex
from pathlib import Path

import pytest

from tests.support.command import keeper

TRANSCRIPTS = sorted((Path(__file__).parent / "transcripts").glob("*.txt"))
HEARD = "Heard: "


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_an_evening_goes_as_it_was_written_down(path):
    command, *lines = path.read_text(encoding="utf-8").splitlines()
    typing = "".join(f"{line.removeprefix(HEARD)}\n" for line in lines if line.startswith(HEARD))
    played = keeper(*shlex.split(command)[2:], typing=typing)
    shown = [line for line in played.stdout.splitlines() if line != "Listening."]
    if os.environ.get("KEEPER_REWRITE"):
        path.write_text("\n".join([command, *shown, ""]), encoding="utf-8")
    assert (shown, played.stderr) == (lines, "")
