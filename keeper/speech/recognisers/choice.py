"""Which recogniser a name means."""

import os
from collections.abc import Callable
from pathlib import Path

from keeper.problem import Problem
from keeper.speech.models import fetch_all
from keeper.speech.recognisers.recogniser import Recogniser, Weights

_SPELLER = "wav2vec2"
DEFAULT = f"whisper-small+{_SPELLER}"
_STORED = ("whisper-tiny", "whisper-base", "whisper-small", "vosk")


def models_needed(name: str | None) -> tuple[str, ...]:
    """The entries of the model store that a recogniser needs. A folder needs none."""
    return tuple(part for part in _parts(name) if isinstance(part, str))


def open_recogniser(name: str | None, english: Callable[[], Weights] = dict) -> Recogniser:
    """`english` gives common words with their frequencies."""
    stored = iter(fetch_all(models_needed(name)))
    folder, *speller = (part if isinstance(part, Path) else next(stored) for part in _parts(name))
    if not _is_whisper(folder):
        from keeper.speech.recognisers.vosk import Vosk

        return Vosk(folder, english())
    from keeper.speech.recognisers.whisper.model import Whisper

    try:
        return Whisper(folder, english(), *speller)
    except Problem:
        raise
    except Exception as error:  # the libraries that read a model raise nothing more exact
        raise Problem(
            f"The Whisper model in {folder} cannot be used ({error}). It needs config.json, "
            "generation_config.json, tokenizer.json and model.safetensors, as OpenAI publishes them."
        ) from error


def _parts(name: str | None) -> list[str | Path]:
    """The model, by its name in the store or by its folder, and then the speller if one is wanted."""
    if not name or name.lower() == "whisper":
        name = DEFAULT
    first = name.removesuffix(f"+{_SPELLER}")
    model = first.lower() if first.lower() in _STORED else _folder(first)
    if first == name:
        return [model]
    if model == "vosk" or (isinstance(model, Path) and not _is_whisper(model)):
        raise Problem(f"Only a Whisper model can be joined with {_SPELLER}. Leave out +{_SPELLER}.")
    return [model, _SPELLER]


def _folder(name: str) -> Path:
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown user)
    if not name or not os.path.isdir(folder):  # noqa: PTH112 (and for too long a name)
        raise Problem(
            f"There is no recogniser {name[:200]!r}. Choose {DEFAULT}, {', '.join(_STORED)}, "
            "or the folder of a Vosk or Whisper model."
        )
    return folder


def _is_whisper(folder: Path) -> bool:
    return (folder / "model.safetensors").is_file()
