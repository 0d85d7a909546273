"""The child process that turns text into samples, with Piper or with the system's voice."""

import json
import os
import sys
from functools import partial
from pathlib import Path

import numpy as np

from keeper.speech.voices import system as system_voice
from keeper.speech.voices.halves import Halves
from keeper.speech.voices.system import chosen_voice
from keeper.speech.worker import Channel, channel_to_parent, usual_threads

_PIPER_STRETCH = 1.135  # left alone, its voices talk at 200 words a minute


def _serve_piper(parent: Channel, model: str, halves: str = "") -> None:
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    options = onnxruntime.SessionOptions()
    options.enable_mem_pattern = False  # no two sentences are the same length
    # Optimising the graph takes most of a second, and makes rendering no faster.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.intra_op_num_threads = usual_threads()
    whole = partial(onnxruntime.InferenceSession, sess_options=options, providers=["CPUExecutionProvider"])
    session = Halves(Path(halves), whole) if halves else whole(model)
    voice = PiperVoice(session, PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())))
    # On Windows, Piper's eSpeak crashes if the path to its data has an accent, as a user's name may.
    os.chdir(ESPEAK_DATA_DIR.parent)
    voice.espeak_data_dir = Path(ESPEAK_DATA_DIR.name)
    while job := parent.read():
        # Without noise, the same words always sound the same.
        style = SynthesisConfig(length_scale=_PIPER_STRETCH / job["pace"], noise_scale=0, noise_w_scale=0)
        chunks = [chunk.audio_float_array for chunk in voice.synthesize(job["text"], style)]
        parent.send(np.concatenate([np.zeros(0, np.float32), *chunks]), rate=voice.config.sample_rate)


def _serve_system(parent: Channel, name: str = "") -> None:
    """One job only: on some systems a pyttsx3 engine is mute the second time."""
    import pyttsx3

    engine = pyttsx3.init()
    voice = chosen_voice(engine, name)
    if job := parent.read():
        audio = system_voice.render(engine, voice, job["text"], job["pace"])
        parent.send(audio.samples, rate=audio.rate)


def main(engine: str, *details: str) -> None:
    parent = channel_to_parent()
    try:
        (_serve_piper if engine == "piper" else _serve_system)(parent, *details)
    except Exception as error:
        parent.send(error=str(error)[:200] or type(error).__name__)
    os._exit(0)  # the engines' own clean-up can hang


if __name__ == "__main__":
    main(*sys.argv[1:])
