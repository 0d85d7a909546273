"""Keeping a sound device open: noticing when it dies, and opening it again until it is back."""

import sys
import threading
from abc import ABC, abstractmethod
from contextlib import suppress

from keeper.problem import Problem
from keeper.speech.devices.blocks import Blocks
from keeper.speech.devices.clock import Clock
from keeper.speech.worker import Message, Worker, WorkerFailed

_PROCESS = "keeper.speech.devices.process"
_OPENING_SECONDS = 15.0
_FIRST_SOUND_SECONDS = 5.0
_STALL_SECONDS = 2.0
_RETRY_SECONDS = 0.7
_HEADSET_RATE = 24_000


class NoSoundDevice(Problem):
    pass


class Device(ABC):
    """It starts opening at once, in the background."""

    kind: str
    _direction: str

    def __init__(self, wanted: str | None = None, clock: Clock | None = None) -> None:
        self.clock = clock or Clock()
        self.blocks = Blocks()  # all that it has heard or played
        self.name, self.rate = "", 48_000
        self.failures = 0
        self.down_since: float | None = self.clock.now()
        self.wanted = wanted or ""
        self._cause = ""
        self._tried, self._closed = threading.Event(), threading.Event()
        self._start()

    @property
    def working(self) -> bool:
        return self.down_since is None

    @property
    def is_a_headset(self) -> bool:
        """Bluetooth drops to such a rate, both ways, while its microphone is open."""
        return self.rate <= _HEADSET_RATE

    def require(self) -> None:
        """Wait for the first attempt to open it."""
        self._tried.wait()
        if self.name:
            return
        if self.wanted and "none is called" in self._cause:
            raise Problem(f"Cannot use that {self.kind}: {self._cause}.")
        raise _no_device(self.kind, self._cause)

    def reopen(self) -> None:
        self._worker.stop()

    def close(self) -> None:
        self._closed.set()
        self._worker.stop()
        self._keeper.join(2)

    @abstractmethod
    def _opened(self) -> None: ...

    @abstractmethod
    def _take(self, report: Message) -> None: ...

    def _start(self) -> None:
        self._worker = Worker(_PROCESS, self._direction, self.wanted)
        self._keeper = threading.Thread(target=self._keep_open, name=self.kind, daemon=True)
        self._keeper.start()

    def _keep_open(self) -> None:
        while not self._closed.is_set():
            try:
                self._follow()
            except WorkerFailed as error:
                self._cause = str(error)
            if self.working:
                self.failures += 1
                self.down_since = self.clock.now()
            self._tried.set()
            self._worker.stop()
            if not self._closed.wait(_RETRY_SECONDS):
                # Only a new process sees devices that were plugged in since the last one began.
                self._worker = Worker(_PROCESS, self._direction, self.wanted)
        self._worker.stop()

    def _follow(self) -> None:
        opened = self._worker.receive(_OPENING_SECONDS)
        first = self._worker.receive(_FIRST_SOUND_SECONDS)
        self.name, self.rate = opened["name"], opened["rate"]
        self._opened()
        self._take(first)
        self.down_since = None
        self._tried.set()
        while True:
            self._take(self._worker.receive(_STALL_SECONDS))


def device_names() -> tuple[list[str], list[str]]:
    """Microphones and speakers, each with the default first."""
    worker = Worker(_PROCESS, "list")
    try:
        names = worker.receive(_OPENING_SECONDS)
    except WorkerFailed as error:
        raise _no_device("sound device", str(error)) from error
    finally:
        worker.stop()
    return names["microphones"], names["speakers"]


def no_longer_default(microphone: Device, speaker: Device) -> list[Device]:
    """A stream stays with the device that was the default when it opened. It takes a moment to find out."""
    if microphone.wanted and speaker.wanted:
        return []
    with suppress(NoSoundDevice):
        pairs = zip((microphone, speaker), device_names(), strict=True)
        return [device for device, names in pairs if not device.wanted and device.name in names[1:]]
    return []


def _no_device(kind: str, cause: str) -> NoSoundDevice:
    if "PortAudio library" in cause:
        return NoSoundDevice(
            "There is no sound, because PortAudio is missing. Install it: sudo apt install libportaudio2."
        )
    # PortAudio's error -9999, which is all that Windows says of a microphone that it forbids.
    if sys.platform == "win32" and kind == "microphone" and "Unanticipated host error" in cause:
        return NoSoundDevice(
            "Windows will not open the microphone. Under Settings, Privacy, Microphone, turn on microphone "
            "access and allow desktop apps. If both are on, close any program that holds the microphone."
        )
    return NoSoundDevice(
        f"There is no {kind} to use ({cause}). Plug one in and close any program that holds it; "
        "`keeper doctor` lists the devices."
    )
