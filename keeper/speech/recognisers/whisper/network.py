"""Runs the converted model: sound in, and the likelihood of each next token out."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import onnxruntime

from keeper.speech.models.conversion import converted
from keeper.speech.recognisers.recogniser import Floats
from keeper.speech.recognisers.whisper.tokens import TokenSet
from keeper.speech.worker import usual_threads

Trail = tuple[int, ...]  # where one hypothesis's tokens lie in the shared cache
_ENCODER, _MEMORY_GRAPH, _STEP_GRAPH = "encoder", "memory.onnx", "step.onnx"
_HIDDEN = -1e9
_ARENA_BYTES = 1 << 28
_RESULTS = ("scores", "focus")


class Network:
    def __init__(self, source: Path) -> None:
        folder, threads = converted_whisper(source), usual_threads()
        self._encoder = ctranslate2.models.Whisper(
            str(folder / _ENCODER), compute_type="int8", intra_threads=threads
        )
        self._memory = open_session(folder / _MEMORY_GRAPH, threads)
        self._step = open_session(folder / _STEP_GRAPH, threads)

    def encode(self, features: Floats) -> Floats:
        encoded = self._encoder.encode(ctranslate2.StorageView.from_array(features[None]), to_cpu=True)
        sound: Floats = np.array(encoded)[0]
        return sound

    def decoder(self, sound: Floats) -> "Decoder":
        names = [output.name for output in self._memory.get_outputs()]
        return Decoder(self._step, dict(zip(names, self._memory.run(names, {"sound": sound}), strict=True)))


class Decoder:
    """The decoder's state for one utterance: a tree of tokens, grown a level at a time."""

    def __init__(self, session: Any, memory: dict[str, Floats]) -> None:
        self._session, self._memory = session, memory
        self._parts = [output.name for output in session.get_outputs() if output.name not in _RESULTS]
        heads, _, width = memory["sound_values_0"].shape
        self._cache = [np.zeros((heads, 0, width), np.float32)] * len(self._parts)

    @property
    def size(self) -> int:
        return int(self._cache[0].shape[1])

    def extend(self, tokens: Sequence[int], trails: Sequence[Trail]) -> tuple[Floats, Floats]:
        """Add each token after its trail, and return for each what follows it, and where in the sound.

        Token i takes place `size + i` in the cache, and a later trail of the same call may name it.
        """
        first = self.size
        mask = np.full((len(tokens), first + len(tokens)), _HIDDEN, np.float32)
        for row, trail in enumerate(trails):
            mask[row, [*trail, first + row]] = 0
        inputs = {
            "tokens": np.array(tokens, np.int64),
            "positions": np.array([len(trail) for trail in trails], np.int64),
            "mask": mask,
            **self._memory,
            **{f"past_{part}": past for part, past in zip(self._parts, self._cache, strict=True)},
        }
        *self._cache, scores, focus = self._session.run([*self._parts, *_RESULTS], inputs)
        return scores, focus

    def keep_only(self, trails: Sequence[Trail]) -> list[Trail]:
        """Forget the tokens of abandoned hypotheses, and return the trails renumbered."""
        kept = sorted({place for trail in trails for place in trail})
        self._cache = [np.take(part, kept, axis=1) for part in self._cache]
        moved = {old: new for new, old in enumerate(kept)}
        return [tuple(moved[place] for place in trail) for trail in trails]


def converted_whisper(source: Path) -> Path:
    return converted(source / "model.safetensors", lambda draft: _write(source, draft))


def _write(source: Path, folder: Path) -> None:
    from keeper.speech.recognisers.whisper.decoder_graph import write_memory_graph, write_step_graph
    from keeper.speech.recognisers.whisper.encoder_spec import write_encoder
    from keeper.speech.recognisers.whisper.weights import Weights

    weights = Weights(source)
    write_encoder(weights, folder / _ENCODER)
    write_memory_graph(weights, folder / _MEMORY_GRAPH)
    write_step_graph(weights, TokenSet(source).tokens, folder / _STEP_GRAPH)


def open_session(path: Path, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # no two utterances are the same length
    _share_one_arena()
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.log_severity_level = 3
    # Idle threads must not spin: the encoder and the sound callbacks need the cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Without this, eight-bit products overflow on x86 processors that lack VNNI.
    options.add_session_config_entry("session.x64quantprecision", "1")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


@cache
def _share_one_arena() -> None:
    """Only the part that is touched takes memory. An arena that grows in steps wastes every earlier step."""
    kind = onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    )
    onnxruntime.create_and_register_allocator(
        kind, onnxruntime.OrtArenaCfg({"initial_chunk_size_bytes": _ARENA_BYTES})
    )
