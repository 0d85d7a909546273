"""Joins the phones to the ears and the readers that the table's own microphone uses."""

import re
from collections.abc import Callable
from functools import cache

import numpy as np

from keeper.cli.judge import make_judge
from keeper.games.deck import Deck
from keeper.host.phones import BlankSheet
from keeper.host.table import Heard
from keeper.language.commands import addressed, read_bare_command, read_command
from keeper.language.expect import Expect, Kind
from keeper.language.replies import numbers_in, read_number
from keeper.language.rows import read_row
from keeper.screens.web.seat import Recording
from keeper.speech.audio import Audio
from keeper.speech.endpointing import find_utterances
from keeper.speech.models import installed
from keeper.tables.ears import models_needed, open_ears

HearRecording = Callable[[Audio, Expect], Heard]

# The ears take one utterance at a time, so a longer recording is cut at its pauses.
_ONE_BREATH_SECONDS = 10
_EDIT = re.compile(r"(?:number )?(?P<number>\w+)\W*(?:(?:to|into)\b\W*)?(?P<wording>.*)", re.IGNORECASE)


class DeckScribe:
    def __init__(self, deck: Deck, hear: HearRecording | None) -> None:
        self._judge = make_judge(deck)
        self._hear = hear

    @property
    def can_hear(self) -> bool:
        return self._hear is not None

    def hear(self, recording: Recording, sheet: BlankSheet) -> Heard:
        assert self._hear
        audio = Audio((np.frombuffer(recording.samples, "<i2") / 32768).astype(np.float32), recording.rate)
        long = audio.seconds > _ONE_BREATH_SECONDS
        pieces = [utterance.audio for utterance in find_utterances(audio)] if long else [audio]
        heard = [self._hear(piece, Expect(Kind.ROW if sheet.choices else Kind.ENTRY)) for piece in pieces]
        return Heard(" ".join(each.text for each in heard if each.text), all(each.sure for each in heard))

    def command_in(self, text: str) -> str | None:
        command = read_command(text)
        return command.name if command and not command.rest else None

    def fill(self, sheet: BlankSheet, boxes: tuple[str, ...], text: str) -> tuple[str, ...]:
        if sheet.choices:
            return _row_after(boxes, addressed(text) or text)
        if (edited := _edited(boxes, text)) is not None:
            return edited
        if read_command(text):
            return boxes
        entries = [box for box in boxes if box]
        gathered = self._judge.gather(entries, text)
        return boxes if gathered == entries else tuple(gathered)


def _edited(boxes: tuple[str, ...], text: str) -> tuple[str, ...] | None:
    """The boxes after "remove two" or "change two to a red hat"."""
    command = read_command(text) or read_bare_command(text)
    if command is None or command.name not in ("change", "remove"):
        return None
    edit = _EDIT.fullmatch(command.rest)
    number = read_number(edit["number"]) if edit else None
    if not (edit and number and 1 <= number <= len(boxes)):
        return None
    return (*boxes[: number - 1], edit["wording"] if command.name == "change" else "", *boxes[number:])


def _row_after(boxes: tuple[str, ...], text: str) -> tuple[str, ...]:
    """A few objects with no shelf numbers carry on from the last box that is filled."""
    alone = read_row(text)
    named = [name for name in alone.row if name]
    last = max((number for number, box in enumerate(boxes, 1) if box), default=0)
    if len(alone.unsettled) == len(boxes) and not numbers_in(text) and 0 < len(named) <= len(boxes) - last:
        return (*boxes[:last], *named)
    base = tuple(box or None for box in boxes) if last else None
    return tuple(name or "" for name in read_row(text, base).row)


def own_ears(deck: Deck, recogniser: str | None) -> HearRecording | None:
    """Ears for a typed game, which downloads nothing and loads nothing until someone dictates."""
    if not all(installed(name) for name in models_needed(recogniser)):
        return None
    ears = cache(lambda: open_ears(deck, recogniser))
    return lambda audio, expect: ears().hear(audio, expect)
