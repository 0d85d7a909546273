"""Turns downloaded Whisper weights into the files that keeper runs, once, and keeps them."""

import json
import shutil
import zlib
from pathlib import Path

from filelock import FileLock

from keeper.problem import Problem
from keeper.speech.recognisers.whisper.spelling import Spelling

ENCODER, MEMORY_GRAPH, STEP_GRAPH = "encoder", "memory.onnx", "step.onnx"
_FORMAT = 1
_RECEIPT = "receipt.json"


def converted(source: Path, spelling: Spelling) -> Path:
    """The folder of converted files. It is made if it is missing, damaged or from other weights."""
    # The format is in the name, so two versions of keeper can share one download.
    folder = source / f"converted-{_FORMAT}"
    if _is_whole(folder, source):
        return folder
    try:
        with FileLock(source / "converting.lock"):
            if not _is_whole(folder, source):
                _convert(source, spelling, folder)
    except OSError as error:
        raise Problem(
            f"The speech model could not be prepared in {source}: {error.strerror or error}. "
            "Free some space there, or set KEEPER_MODELS to a folder that you can write to."
        ) from error
    return folder


def _convert(source: Path, spelling: Spelling, folder: Path) -> None:
    from keeper.speech.recognisers.whisper.decoder_graph import write_memory_graph, write_step_graph
    from keeper.speech.recognisers.whisper.encoder_spec import write_encoder
    from keeper.speech.recognisers.whisper.weights import Weights

    draft = source / "converting"
    for leftover in (draft, folder):
        shutil.rmtree(leftover, ignore_errors=True)
    weights = Weights(source)
    write_encoder(weights, draft / ENCODER)
    write_memory_graph(weights, draft / MEMORY_GRAPH)
    write_step_graph(weights, spelling.tokens, draft / STEP_GRAPH)
    (draft / _RECEIPT).write_text(json.dumps(_receipt(draft, source)), encoding="utf-8")
    draft.rename(folder)


def _is_whole(folder: Path, source: Path) -> bool:
    try:
        return bool(json.loads((folder / _RECEIPT).read_bytes()) == _receipt(folder, source))
    except (OSError, ValueError):
        return False


def _receipt(folder: Path, source: Path) -> dict[str, object]:
    files = sorted(path for path in folder.rglob("*") if path.suffix in (".bin", ".onnx", ".json"))
    return {
        "format": _FORMAT,
        "draft": 3,
        "source": _fingerprint(source / "model.safetensors"),
        "files": {p.relative_to(folder).as_posix(): _checksum(p) for p in files if p.name != _RECEIPT},
    }


def _fingerprint(path: Path) -> list[int]:
    """Enough to tell one set of weights from another without reading a gigabyte."""
    size = path.stat().st_size
    with path.open("rb") as file:
        file.seek(size // 2)
        return [size, zlib.crc32(file.read(1 << 16))]


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total
