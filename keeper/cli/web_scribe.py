"""Joins the phones to the ears and the readers that the table's own microphone uses."""

import threading
from collections.abc import Callable
from concurrent.futures import Future

import numpy as np

from keeper.cli.judge import make_judge
from keeper.games.deck import Deck
from keeper.host.phones import BlankSheet
from keeper.host.table import Heard
from keeper.language.commands import read_command
from keeper.language.expect import Expect, Kind
from keeper.language.rows import read_row
from keeper.screens.web.seat import Recording
from keeper.speech.audio import Audio
from keeper.speech.endpointing import find_utterances
from keeper.speech.models import installed
from keeper.tables.ears import Ears, models_needed, open_ears

HearRecording = Callable[[Audio, Expect], Heard]

# The ears take one utterance at a time, so a longer recording is cut at its pauses.
_ONE_BREATH_SECONDS = 10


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
        return command.name if command else None

    def fill(self, sheet: BlankSheet, boxes: tuple[str, ...], text: str) -> tuple[str, ...]:
        if not sheet.choices:
            return tuple(self._judge.gather([box for box in boxes if box], text))
        base = tuple(box or None for box in boxes) if any(boxes) else None
        return tuple(name or "" for name in read_row(text, base).row)


def own_ears(deck: Deck, recogniser: str | None) -> HearRecording | None:
    """Ears for a typed game, which must neither download a model nor wait for one to load."""
    if not all(installed(name) for name in models_needed(recogniser)):
        return None
    ears: Future[Ears] = Future()

    def load() -> None:
        try:
            ears.set_result(open_ears(deck, recogniser))
        except Exception as error:
            ears.set_exception(error)

    threading.Thread(target=load, name="ears for phones").start()
    return lambda audio, expect: ears.result().hear(audio, expect)
