"""One sentence in the computer's own voice, through pyttsx3."""

import locale
import math
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from keeper.problem import Problem
from keeper.speech.audio import Audio, read_audio

_WORDS_A_MINUTE = 170
_SAPI_STEP = 3**0.1  # each of Windows's 21 rates is this much faster than the one below

# Apple's joke and robot voices, by the ends of their ids, since their names are translated.
_NOVELTIES = {
    *("albert", "badnews", "bahh", "bells", "boing", "bubbles", "cellos", "deranged", "fred", "goodnews"),
    *("hysterical", "junior", "kathy", "organ", "princess", "ralph", "trinoids", "whisper", "zarvox"),
}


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


@dataclass(frozen=True)
class _Voice:
    id: str
    name: str
    language: str  # such as en_GB

    @property
    def is_novelty(self) -> bool:
        family, _, last = self.id.casefold().rpartition(".")
        return family.startswith("com.apple.eloquence") or last in _NOVELTIES


def chosen_voice(engine: Any, name: str) -> str | None:
    """The id of the voice with this name or, with no name, of a plain English one."""
    if not name:
        return "en-us" if sys.platform == "linux" else _default(_voices(engine), engine.getProperty("voice"))
    voices, wanted = _voices(engine), name.casefold()
    exact = [v for v in voices if wanted in (v.name.casefold(), v.id.casefold().rpartition("/")[2])]
    for voice in exact or [v for v in voices if wanted in f"{v.name} {v.id}".casefold()]:
        return voice.id
    raise LookupError(f"this system has no voice called {name!r}")


def _default(voices: list[_Voice], current: str | None) -> str | None:
    def drawbacks(voice: _Voice) -> tuple[bool, ...]:
        return voice.is_novelty, voice.language.partition("_")[0] != "en", voice.id != current

    return min(voices, key=drawbacks).id if voices else None


def _voices(engine: Any) -> list[_Voice]:
    if sys.platform == "win32":
        from comtypes.client import CreateObject

        # pyttsx3's own list fails whole if one voice has two languages, or lacks an age or a gender.
        tokens = CreateObject("SAPI.SpVoice").GetVoices()
        return [_Voice(token.Id, token.GetDescription(), _windows_language(token)) for token in tokens]
    return [
        _Voice(voice.id, voice.name, str(next(iter(voice.languages), "")).replace("-", "_"))
        for voice in engine.getProperty("voices")
    ]


def _windows_language(token: Any) -> str:
    """Windows gives hexadecimal codes, the main one first: "409;9"."""
    try:
        return locale.windows_locale[int(token.GetAttribute("Language").partition(";")[0], 16)]
    except Exception:  # a missing attribute raises COMError, which exists only on Windows
        return ""
