"""Which recogniser a name means."""

import os
from collections.abc import Callable
from pathlib import Path

from keeper.problem import Problem
from keeper.speech.models.store import fetch_all
from keeper.speech.recognisers.recogniser import Recogniser, Weights

_WAV2VEC2 = "wav2vec2"
# An unsure reply is asked again, so a gigabyte more, to mend a tenth of the errors, is not the default.
DEFAULT = "whisper-base"
_STORED = ("whisper-base", "whisper-small", "whisper-multilingual", "vosk")


def models_needed(name: str | None) -> tuple[str, ...]:
    """The entries of the model store that a recogniser needs. A folder needs none."""
    return tuple(part for part in _parts(name) if isinstance(part, str))


def open_recogniser(name: str | None, english: Callable[[], Weights] = dict) -> Recogniser:
    """`english` gives common words with their frequencies."""
    stored = iter(fetch_all(models_needed(name)))
    folder, *wav2vec2 = (part if isinstance(part, Path) else next(stored) for part in _parts(name))
    if not _is_whisper(folder):
        from keeper.speech.recognisers.vosk import Vosk

        return Vosk(folder, english())
    from keeper.speech.recognisers.whisper.model import Whisper

    try:
        return Whisper(folder, wav2vec2[0], english())
    except Problem:
        raise
    except Exception as error:  # the libraries that read a model raise nothing more exact
        raise Problem(
            f"The Whisper model in {folder} cannot be used ({error}). It needs config.json, "
            "generation_config.json, tokenizer.json and model.safetensors, as OpenAI publishes them."
        ) from error


def convert_recogniser(folder: Path) -> None:
    """Ahead of its first use, for a model in the store."""
    from keeper.speech.recognisers.whisper.network import converted_whisper
    from keeper.speech.recognisers.whisper.wav2vec2 import converted_wav2vec2

    if _is_whisper(folder):
        (converted_wav2vec2 if folder.name == _WAV2VEC2 else converted_whisper)(folder)


def _parts(name: str | None) -> list[str | Path]:
    """The model, by its name in the store or by its folder, and then the wav2vec2 if it needs one."""
    if not name or name.lower() == "whisper":
        name = DEFAULT
    model = name.lower() if name.lower() in _STORED else _folder(name)
    is_whisper = _is_whisper(model) if isinstance(model, Path) else model != "vosk"
    return [model, _WAV2VEC2] if is_whisper else [model]


def _folder(name: str) -> Path:
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown user)
    if not os.path.isdir(folder):  # noqa: PTH112 (and for too long a name)
        raise Problem(
            f"There is no recogniser {name[:200]!r}. Choose {', '.join(_STORED)}, "
            "or the folder of a Vosk or Whisper model."
        )
    return folder


def _is_whisper(folder: Path) -> bool:
    return (folder / "model.safetensors").is_file()
