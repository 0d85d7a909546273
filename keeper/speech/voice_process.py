"""The child process that turns text into samples, with Piper or with the system's voice."""

import json
import os
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

import numpy as np

from keeper.problem import Problem
from keeper.speech.audio import Audio, read_audio
from keeper.speech.worker import Channel, channel_to_parent

_WORDS_A_MINUTE = 170
_PIPER_STRETCH = 1.135  # left alone, its voices talk at 200 words a minute


def _serve_piper(parent: Channel, model: str) -> None:
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # the arena keeps all that its longest sentence ever needed
    # Optimising the graph takes most of a second, and makes rendering no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.intra_op_num_threads = min(4, os.cpu_count() or 1)
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    voice = PiperVoice(session, PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())))
    while job := parent.read():
        # Without noise, the same words always sound the same.
        style = SynthesisConfig(length_scale=_PIPER_STRETCH / job["pace"], noise_scale=0, noise_w_scale=0)
        chunks = [chunk.audio_float_array for chunk in voice.synthesize(job["text"], style)]
        parent.send(np.concatenate([np.zeros(0, np.float32), *chunks]), rate=voice.config.sample_rate)


def _serve_system(parent: Channel, name: str) -> None:
    """One job only: on some systems a pyttsx3 engine is mute the second time."""
    import pyttsx3

    engine = pyttsx3.init()
    voice = _system_voice(engine, name)
    if job := parent.read():
        # The rate goes first: set just after a voice, eSpeak now and then loses it.
        engine.setProperty("rate", round(_WORDS_A_MINUTE * job["pace"]))
        if voice:
            engine.setProperty("voice", voice)
        audio = _rendered(engine, job["text"])
        parent.send(audio.samples, rate=audio.rate)


def _system_voice(engine: Any, name: str) -> str | None:
    if not name and sys.platform == "linux":
        return "en-us"
    voices = engine.getProperty("voices")
    if not name:
        english = [v.id for v in voices if "en_" in f"{v.id} {v.languages}".lower().replace("-", "_")]
        return None if engine.getProperty("voice") in english else next(iter(english), None)
    wanted = name.casefold()
    exact = [v for v in voices if wanted in (v.name.casefold(), v.id.casefold().rpartition("/")[2])]
    for voice in exact or [v for v in voices if wanted in f"{v.name} {v.id}".casefold()]:
        return str(voice.id)
    raise LookupError(f"this system has no voice called {name!r}")


def _rendered(engine: Any, text: str) -> Audio:
    finished = threading.Event()
    engine.connect("finished-utterance", lambda *_, **__: finished.set())
    with tempfile.TemporaryDirectory(prefix="keeper-", ignore_cleanup_errors=True) as folder:
        # macOS writes AIFF whatever the name, and hangs on some names.
        path = Path(folder) / ("line.aiff" if sys.platform == "darwin" else "line.wav")
        engine.save_to_file(text, str(path))
        engine.runAndWait()
        finished.wait(5)  # an engine's first run returns before the file is written
        try:
            return read_audio(path, longest=120)
        except Problem:
            raise OSError(f"it wrote no sound to {tempfile.gettempdir()}, which may be full") from None


def main(engine: str, name: str) -> None:
    parent = channel_to_parent()
    try:
        (_serve_piper if engine == "piper" else _serve_system)(parent, name)
    except Exception as error:
        parent.send(error=str(error)[:200] or type(error).__name__)
    os._exit(0)  # the engines' own clean-up can hang


if __name__ == "__main__":
    main(*sys.argv[1:])
