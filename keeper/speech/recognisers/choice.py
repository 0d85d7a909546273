"""Which recogniser a name means."""

from collections.abc import Callable
from pathlib import Path

from keeper.problem import Problem
from keeper.speech.models import fetch
from keeper.speech.recognisers.recogniser import Recogniser, Weights

DEFAULT = "whisper-small"
NAMES = ("whisper-tiny", "whisper-base", "whisper-small", "vosk")


def models_needed(name: str | None) -> tuple[str, ...]:
    """The entries of the model store that a recogniser needs. A folder needs none."""
    model = _resolve(name)
    return () if isinstance(model, Path) else (model,)


def open_recogniser(name: str | None, decoys: Callable[[], Weights] = dict) -> Recogniser:
    """`name` is one of NAMES, "whisper", a model's folder, or None for the default.

    `decoys` gives common words, for a recogniser that hears only what it is told to.
    """
    model = _resolve(name)
    folder = model if isinstance(model, Path) else fetch(model)
    if (folder / "model.safetensors").is_file():
        from keeper.speech.recognisers.whisper.model import Whisper

        return Whisper(folder)
    from keeper.speech.recognisers.vosk import Vosk

    return Vosk(folder, decoys())


def _resolve(name: str | None) -> str | Path:
    if not name or name.lower() == "whisper":
        return DEFAULT
    if name.lower() in NAMES:
        return name.lower()
    folder = Path(name.removeprefix("vosk:")).expanduser()
    if not folder.is_dir():
        raise Problem(
            f"There is no recogniser {name[:200]!r}. Choose {', '.join(NAMES)}, "
            "or the folder of a Vosk or Whisper model."
        )
    return folder
