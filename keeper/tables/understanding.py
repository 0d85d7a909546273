"""The interpreter, with the sentence encoder behind it if that model is here."""

import io
import sys
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from keeper import places
from keeper.language.intents.interpreter import Interpreter
from keeper.language.intents.likeness import TOPICS
from keeper.problem import Problem
from keeper.speech.models.store import installed
from keeper.storage.files import write_whole

if TYPE_CHECKING:
    from keeper.language.intents.guessing import Classifier, Encoder, Fitted

ENCODER_MODEL = "minilm"


@cache
def interpreter() -> Interpreter:
    """It downloads nothing, and loads nothing until a remark fits no phrasing."""
    return Interpreter(_classifier)


def fit_every_topic() -> None:
    """Once on each computer, so that no player waits for it in the middle of a game."""
    from keeper.language.intents.guessing import version

    if not all(_path(topic, version()).exists() for topic in TOPICS):
        if sys.stderr.isatty():
            print("Learning the example remarks, once. This takes half a minute.", file=sys.stderr)
        for topic in TOPICS:
            _classifier(topic)


@cache
def _classifier(topic: str) -> "Classifier":
    from keeper.language.intents.guessing import Classifier

    return Classifier(topic, _encoder(), _kept)


@cache
def _encoder() -> "Encoder | None":
    if not (folder := installed(ENCODER_MODEL)):
        return None
    from keeper.speech.sentence_encoder import SentenceEncoder

    return SentenceEncoder(folder)


def _kept(name: str, version: str, fit: "Callable[[], Fitted]") -> "Fitted":
    import numpy as np

    path = _path(name, version)
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), np.load(path) as kept:
        return dict(kept)
    fitted, file = fit(), io.BytesIO()
    np.savez(file, allow_pickle=False, **fitted)
    with suppress(Problem, OSError):  # a read-only store still works, and fits them each time
        for outdated in path.parent.glob(f"{name}.*.npz"):
            outdated.unlink()
        write_whole(path, file.getvalue())
    return fitted


def _path(name: str, version: str) -> Path:
    return places.models() / "topics" / f"{name}.{version[:16]}.npz"
