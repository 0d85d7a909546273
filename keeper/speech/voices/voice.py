"""The voices that keeper can speak in. Each renders to samples; none plays anything itself."""

import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from keeper.problem import Problem
from keeper.speech.audio import Audio, Samples, decibels
from keeper.speech.models.manifest import known_models
from keeper.speech.models.store import fetch
from keeper.speech.voices.halves import halved
from keeper.speech.worker import Worker, WorkerFailed

SYSTEM = "system"
DEFAULT_PIPER = "piper-ljspeech"
_LEVEL_DB = -19
_EDGE_DB = 38  # below the loudest moment: where speech begins and ends
_STEP_SECONDS = 0.005


class VoiceFailed(Problem):
    pass


class Voice:
    """For one thread at a time. It starts loading at once."""

    patience = 12.0

    def __init__(self, engine: str, *details: str) -> None:
        self.is_system = engine == SYSTEM
        self._arguments = (engine, *details)
        self._closed = False
        self._worker = self._start()

    def render(self, text: str, pace: float = 1.0) -> Audio:
        """Levelled, and with no silence at either end."""
        self._worker.send(text=text, pace=pace)
        try:
            reply = self._worker.receive(self.patience + len(text) / 40)
        except WorkerFailed as error:
            self._restart()
            raise VoiceFailed(f"The voice does not work ({error}). {self._cure(str(error))}") from error
        if self.is_system:
            self._restart()
        return tidied(Audio(reply.samples, reply["rate"]))

    def close(self) -> None:
        self._closed = True
        self._worker.stop()

    def _start(self) -> Worker:
        return Worker("keeper.speech.voices.process", *self._arguments)

    def _restart(self) -> None:
        self._worker.stop()
        if not self._closed:
            self._worker = self._start()

    def _cure(self, cause: str) -> str:
        if not self.is_system:
            return "Run `keeper models get` to check its files, or use --voice system."
        if "may be full" in cause or "temporary" in cause:
            return "Free some space, or play with --typed."
        if sys.platform == "linux" and "espeak" in cause.lower():
            return "Install eSpeak NG (sudo apt install espeak-ng), or play with --typed."
        return "Choose another with --voice, or play with --typed."


def voice_model(name: str | None) -> str | None:
    """The model that this voice needs from the store, if any."""
    if name is None:
        return DEFAULT_PIPER if sys.platform == "linux" and find_spec("piper") else None
    if name.partition(":")[0] in (SYSTEM, "pyttsx3", "espeak"):
        return None
    voices = [model for model in known_models() if model.startswith("piper-")]
    model = DEFAULT_PIPER if name == "piper" else f"piper-{name.removeprefix('piper-')}"
    if model not in voices and not name.endswith(".onnx"):
        choices = ", ".join([SYSTEM, f"{SYSTEM}:NAME", "piper", *voices])
        raise Problem(f"There is no voice {name[:40]!r}. Choose from {choices}, or a Piper .onnx file.")
    if not find_spec("piper"):
        raise Problem(
            "Piper is not installed. In keeper's folder, run scripts/keeper --voice piper "
            'or pip install ".[neural]". Or use --voice system.'
        )
    return model if model in voices else None


def open_voice(name: str | None = None) -> Voice:
    if model := voice_model(name):
        weights = next(fetch(model).glob("*.onnx"))
        return Voice("piper", str(weights), str(halved(weights)))
    if name and name.endswith(".onnx"):
        if not (Path(name).is_file() and Path(f"{name}.json").is_file()):
            raise Problem(f"A Piper voice is two files, {name} and {name}.json. Check that both are there.")
        return Voice("piper", name)
    return Voice(SYSTEM, (name or "").partition(":")[2])


def tidied(audio: Audio) -> Audio:
    """Cut to the first and last sound, so that pauses can be counted, and bring to one loudness."""
    step = round(_STEP_SECONDS * audio.rate)
    steps = audio.samples[: len(audio.samples) // step * step].reshape(-1, step)
    power = steps.var(axis=1) if len(steps) else np.zeros(1)
    if power.max() < 1e-9:
        return Audio(audio.samples[:0], audio.rate)
    sounding = np.flatnonzero(power > power.max() * 10 ** (-_EDGE_DB / 10))
    samples: Samples = steps[sounding[0] : sounding[-1] + 1].flatten()
    fade = np.linspace(0, 1, step // 2, dtype=np.float32)
    samples[: len(fade)] *= fade
    samples[-len(fade) :] *= fade[::-1]
    gain = min(10 ** ((_LEVEL_DB - decibels(steps[sounding])) / 20), 0.95 / float(np.abs(samples).max()))
    return Audio(samples * np.float32(gain), audio.rate)
