"""One sentence in the computer's own voice, through pyttsx3."""

import math
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from keeper.problem import Problem
from keeper.speech.audio import Audio, read_audio

_WORDS_A_MINUTE = 170
_SAPI_STEP = 3**0.1  # each of Windows's 21 rates is this much faster than the one below


def render(engine: Any, voice: str | None, text: str, pace: float) -> Audio:
    if sys.platform != "win32":
        return _saved(engine, voice, text, round(_WORDS_A_MINUTE * pace))
    step = round(math.log(pace, _SAPI_STEP))
    # pyttsx3 takes words a minute, and cuts their logarithm towards zero. So aim at the middle of the step.
    audio = _saved(engine, voice, text, round(156.63 * 1.11 ** (step + math.copysign(0.5, step))))
    # Those steps are coarser than keeper's. Resampling makes up the rest, for under a semitone of pitch.
    return Audio(audio.samples, round(audio.rate * pace / _SAPI_STEP**step)).at_rate(audio.rate)


def _saved(engine: Any, voice: str | None, text: str, words_a_minute: int) -> Audio:
    finished = threading.Event()
    errors: list[Exception] = []
    engine.connect("finished-utterance", lambda *_, **__: finished.set())
    engine.connect("error", lambda exception, **_: errors.append(exception))  # pyttsx3 raises none itself
    # The rate goes first: set just after a voice, eSpeak now and then loses it.
    engine.setProperty("rate", words_a_minute)
    if voice:
        engine.setProperty("voice", voice)
    with tempfile.TemporaryDirectory(prefix="keeper-", ignore_cleanup_errors=True) as folder:
        # macOS writes AIFF whatever the name, and hangs on some names.
        path = Path(folder) / ("line.aiff" if sys.platform == "darwin" else "line.wav")
        engine.save_to_file(text, str(path))
        engine.runAndWait()
        # eSpeak returns before the file is written. Windows returns after, and never says that it finished.
        if sys.platform != "win32":
            finished.wait(5)
        try:
            return read_audio(path, longest=120)
        except Problem:
            no_room = OSError(f"it wrote no sound to {tempfile.gettempdir()}, which may be full")
            raise next(iter(errors), no_room) from None
