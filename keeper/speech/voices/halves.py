"""A Piper voice cut in two, so that its vocoder can take a sentence a second at a time.

Whole, it needs 35 MB for each second of speech. The sound is the same either way.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from keeper.speech.audio import Samples
from keeper.speech.models.conversion import converted

_PLANNER, _VOCODER = "planner", "vocoder"
_PIECE, _CONTEXT = 64, 14  # frames; a sample depends on no frame that is further off than the context


def halved(model: Path) -> Path:
    return converted(model, lambda draft: _write(model, draft))


class Halves:
    """To Piper, it is the whole model's session."""

    def __init__(self, folder: Path, open_session: Callable[[Path], Any]) -> None:
        self._planner, self._vocoder = (
            open_session(folder / f"{half}.onnx") for half in (_PLANNER, _VOCODER)
        )

    def run(self, outputs: None, inputs: dict[str, Any]) -> list[Samples]:
        (frames,) = self._planner.run(None, inputs)
        return [np.concatenate([self._sound(frames, at) for at in range(0, frames.shape[-1], _PIECE)])]

    def _sound(self, frames: Samples, first: int) -> Samples:
        before = min(first, _CONTEXT)
        piece = frames[..., first - before : first + _PIECE + _CONTEXT]
        (sound,) = self._vocoder.run(None, {self._vocoder.get_inputs()[0].name: piece})
        by_frame: Samples = sound.reshape(piece.shape[-1], -1)
        return by_frame[before : before + _PIECE].ravel()


def _write(path: Path, folder: Path) -> None:
    import onnx

    model = onnx.load(path)
    frames = next(node.input[0] for node in model.graph.node if "dec.conv_pre.weight" in node.input)
    model.graph.value_info.append(onnx.helper.make_tensor_value_info(frames, onnx.TensorProto.FLOAT, None))
    inputs, outputs = ([each.name for each in ends] for ends in (model.graph.input, model.graph.output))
    for name, ends in {_PLANNER: (inputs, [frames]), _VOCODER: ([frames], outputs)}.items():
        half = onnx.utils.Extractor(model).extract_model(*ends)
        onnx.save(half, folder / f"{name}.onnx", save_as_external_data=True, location=f"{name}.bin")
