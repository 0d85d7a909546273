"""A room in virtual time: keeper's own speaker, mixer and microphone, with simulated air between them."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from types import SimpleNamespace

import numpy as np
import soxr

from keeper.speech.audio import RATE, Audio, decibels
from keeper.speech.devices.clock import Clock
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.mixer import Mixer
from keeper.speech.devices.speaker import Speaker
from keeper.speech.worker import Message
from scripts.benchlib.rooms import convolved, response

BLOCK = 320
_BUFFERED = 5 * BLOCK  # the speaker is handed its sound this long before it is heard
_VOICE_DB = -19  # keeper's, as it is played


@dataclass(frozen=True)
class Acoustics:
    delay: float = 0.03
    echo: float | None = -26  # keeper's voice at the microphone, in decibels; None for headphones
    distortion: float = 0.03  # of a loud vowel's amplitude
    drift: float = 50e-6
    ringing: float = 0.4
    noise: float = -66
    seed: int = 0
    processing: Callable | None = None  # what the system makes of a block that is heard, and the one played


HEADPHONES = Acoustics(echo=None)


class Humming:
    """A brisk voice that costs nothing to render, for tests in which nobody listens to it."""

    def render(self, text, pace):
        times = np.arange(round(len(text) / 100 / pace * RATE) + BLOCK, dtype=np.float32) / RATE
        return Audio(0.1 * np.sin(2 * np.pi * 200 * times), RATE)

    def close(self):
        pass


class _Wired:
    """A device with no process behind it."""

    is_a_headset = False

    def _start(self):
        self.name = self.wanted = "virtual"
        self.rate, self.down_since = RATE, None
        self._opened()

    def close(self):
        pass

    reopen = close


class _Speaker(_Wired, Speaker):
    pass


class _Microphone(_Wired, Microphone):
    pass


class Room(Clock):
    """Its time passes only while keeper waits, and background work takes only the time that it `spend`s."""

    def __init__(self, acoustics=None):
        self.acoustics = acoustics or Acoustics()
        self.played = []  # every block that left the speaker
        self._count, self._spent, self._plans = 0, 0.0, []
        self._chance = np.random.default_rng(self.acoustics.seed)
        self._air = np.zeros(0, np.float32)  # what is on its way to the microphone
        self._mixer = Mixer(RATE)
        self._drifting = soxr.ResampleStream(RATE, RATE * (1 + self.acoustics.drift), 1, quality="HQ")
        self._drifted = 0
        self.speaker, self.microphone = _Speaker(clock=self), _Microphone(clock=self)
        self.speaker._worker = SimpleNamespace(send=self._order)
        self.move_the_laptop()

    def now(self):
        return self._count / RATE

    def start(self, work):
        future, self._spent = Future(), 0.0
        try:
            result = work()
        except Exception as error:
            future.set_exception(error)
            return future
        if self._spent:
            self.at(self.now() + self._spent, lambda: future.set_result(result))
        else:
            future.set_result(result)
        return future

    @property
    def is_sounding(self):
        return any(np.abs(block).max() > 0.002 for block in self.played[-20:])

    def spend(self, seconds):
        self._spent += seconds

    def at(self, moment, action):
        self._plans.append((moment, action))

    def say(self, audio, at, level=-26, metres=0.9):
        """Someone in the room. Returns when they finish."""
        dry = np.pad(audio.at_rate(RATE).samples, (0, round(self.acoustics.ringing * RATE)))
        wet = convolved(dry, response(metres, self.acoustics.ringing, self._chance))
        gain = 10 ** ((level - decibels(wet[: round(audio.seconds * RATE)])) / 20)
        self._add(gain * wet, round(at * RATE))
        return at + audio.seconds

    def turn_to(self, echo):
        self.acoustics = replace(self.acoustics, echo=echo)

    def move_the_laptop(self):
        path = response(0.4, self.acoustics.ringing, self._chance)
        self._path = path / np.linalg.norm(path)

    def tick(self):
        self._play()
        self._add(self._chance.normal(0, 10 ** (self.acoustics.noise / 20), BLOCK), self._count)
        heard, self._air = np.clip(self._air[:BLOCK], -1, 1), self._air[BLOCK:]
        if self.acoustics.processing and len(self.played) > _BUFFERED // BLOCK:
            heard = self.acoustics.processing(heard, self.played[-1 - _BUFFERED // BLOCK])
        self._count += BLOCK
        self.microphone._take(Message({"time": self.now(), "lost": False}, heard))
        due = [plan for plan in self._plans if plan[0] <= self.now()]
        self._plans = [plan for plan in self._plans if plan[0] > self.now()]
        for _, action in due:
            action()

    def run_until(self, moment):
        """While keeper is busy with something else."""
        while self.now() < moment:
            self.tick()

    def sounds(self, apart=0.3):
        """When each stretch of keeper's sound began and ended at the speaker."""
        loud = (np.flatnonzero(np.abs(np.concatenate(self.played)) > 0.002) + _BUFFERED) / RATE
        gaps = np.flatnonzero(np.diff(loud) > apart)
        return list(zip(loud[[0, *gaps + 1]], loud[[*gaps, -1]], strict=True)) if len(loud) else []

    def _play(self):
        position = self._mixer.position
        block, begun = self._mixer.next_block(BLOCK)
        self.played.append(block)
        report = {"position": position, "time": (position + _BUFFERED) / RATE, "begun": begun}
        self.speaker._take(Message(report, block))
        bent = block - np.float32(self.acoustics.distortion / 0.3**2) * np.clip(block, -0.6, 0.6) ** 3
        sound = self._drifting.resample_chunk(bent)
        if self.acoustics.echo is not None and np.abs(sound).max(initial=0) > 1e-4:
            echo = convolved(np.pad(sound, (0, len(self._path))), self._path)
            arrives = self._drifted + _BUFFERED + round(self.acoustics.delay * RATE)
            self._add(echo * 10 ** ((self.acoustics.echo - _VOICE_DB) / 20), arrives)
        self._drifted += len(sound)

    def _add(self, samples, position):
        samples, at = samples[max(0, self._count - position) :], max(0, position - self._count)
        if (short := at + len(samples) - len(self._air)) > 0:
            self._air = np.pad(self._air, (0, short))
        self._air[at : at + len(samples)] += samples

    def _order(self, samples=None, drop=None, **clip):
        if drop is None:
            self._mixer.add(clip["number"], clip["start"], samples)
        else:
            self._mixer.drop(drop)


class EchoControl:
    """A system's own. Once it has learnt the room, it leaves only hiss and a garbled scrap now and then."""

    def __init__(self):
        self._chance, self._blocks_played, self._rings_for = np.random.default_rng(0), 0, 0

    def __call__(self, heard, played):
        self._rings_for = 15 if np.abs(played).max() > 0.002 else max(0, self._rings_for - 1)
        self._blocks_played += self._rings_for > 0
        if not self._rings_for or self._blocks_played < 80:
            return heard
        if self._blocks_played % 70 < 8:
            return 0.3 * heard[::-1]
        return self._chance.normal(0, 5e-4, BLOCK).astype(np.float32)
