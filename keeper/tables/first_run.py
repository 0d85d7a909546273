"""Downloading models, while a child process converts or fits each one that has arrived."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from keeper.speech.models.store import fetch, fetch_all
from keeper.speech.recognisers.choice import convert_recogniser
from keeper.speech.voices.halves import halved
from keeper.speech.worker import Worker, WorkerFailed, channel_to_parent
from keeper.tables.understanding import ENCODER_MODEL, fit_every_topic

_PATIENCE_SECONDS = 600


def get_ready(names: Sequence[str], recheck: bool = False) -> list[Path]:
    worker = Worker(__name__)
    try:
        folders = fetch_all(names, recheck, arrived=lambda name: worker.send(name=name))
        print("Preparing the models. This takes up to half a minute.", file=sys.stderr)
        # What it leaves undone is tried again on first use, where a failure is explained.
        with suppress(WorkerFailed):
            for _ in folders:
                worker.receive(_PATIENCE_SECONDS)
        return folders
    finally:
        worker.stop()


def _prepare(name: str) -> None:
    if name == ENCODER_MODEL:
        fit_every_topic()
    elif name.startswith("piper-"):
        halved(next(fetch(name).glob("*.onnx")))
    else:
        convert_recogniser(fetch(name))


if __name__ == "__main__":
    parent = channel_to_parent()
    while model := parent.read():
        _prepare(model["name"])
        parent.send()
