"""Joins the phones to the ears and the readers that the table's own microphone uses."""

from collections.abc import Callable
from functools import cache

import numpy as np

from keeper.host.kit import Kit
from keeper.host.phones import BlankSheet
from keeper.host.table import Said
from keeper.language.dictation.scenes import scene_sheet
from keeper.language.dictation.turn import Ending, Piece, Turn, ending_of
from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from keeper.language.intents.rules.sheets import ABOUT_THE_SHEET
from keeper.language.phrasings.remark import Remark
from keeper.language.rows import row_sheet
from keeper.screens.web.seat import Boxes, Recording
from keeper.speech.audio import Audio
from keeper.speech.listening.endpointing import find_utterances
from keeper.speech.models.store import installed
from keeper.speech.recognisers.choice import models_needed
from keeper.tables.ears import following_ears

HearRecording = Callable[[Audio, Expect], Said]

# The ears take one utterance at a time, so a longer recording is cut at its pauses.
_ONE_BREATH_SECONDS = 10


class DeckScribe:
    def __init__(self, in_use: Callable[[], Kit], hear: HearRecording | None) -> None:
        self._in_use = in_use
        self._hear = hear

    @property
    def can_hear(self) -> bool:
        return self._hear is not None

    def hear(self, recording: Recording, sheet: BlankSheet) -> Said:
        assert self._hear
        audio = Audio((np.frombuffer(recording.samples, "<i2") / 32768).astype(np.float32), recording.rate)
        long = audio.seconds > _ONE_BREATH_SECONDS
        pieces = [utterance.audio for utterance in find_utterances(audio)] if long else [audio]
        heard = [self._hear(piece, Expect(Kind.ROW if sheet.choices else Kind.ENTRY)) for piece in pieces]
        return Said(", ".join(each.text for each in heard if each.text), all(each.sure for each in heard))

    def command_in(self, text: str) -> str | None:
        command = set_command(text)
        return command.name if command and not (command.words or command.numbers) else None

    def fill(self, sheet: BlankSheet, boxes: Boxes, text: str) -> tuple[Boxes, bool]:
        if (command := set_command(text)) and command.name not in ABOUT_THE_SHEET:
            return boxes, False
        last = max((number for number, box in enumerate(boxes, 1) if box), default=0)
        turn, ending = Turn(boxes[:last], (Piece(Remark.of(text).text, direct=True),)), ending_of(text)
        after = row_sheet(turn) if sheet.choices else scene_sheet(turn, self._in_use().judge)
        is_done = ending is Ending.YES or (ending is Ending.PERHAPS and not after.is_understood)
        return after.entries if len(after.entries) <= sheet.boxes else after.answers, is_done


def own_ears(in_use: Callable[[], Kit], recogniser: str | None) -> HearRecording | None:
    """Ears for a typed game, which downloads nothing and loads nothing until someone dictates."""
    if not all(installed(name) for name in models_needed(recogniser)):
        return None
    ears = cache(lambda: following_ears(in_use, recogniser))
    return lambda audio, expect: ears().hear(audio, expect)
