"""Which of the computer's own voices to speak in."""

import locale
import sys
from dataclasses import dataclass
from typing import Any

# Apple's joke and robot voices, by the ends of their ids, since their names are translated.
_NOVELTIES = {
    *("albert", "badnews", "bahh", "bells", "boing", "bubbles", "cellos", "deranged", "fred", "goodnews"),
    *("hysterical", "junior", "kathy", "organ", "princess", "ralph", "trinoids", "whisper", "zarvox"),
}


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
