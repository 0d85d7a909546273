"""Child processes for voices and sound devices, and the messages that pass to and from them.

Their libraries can hang, abort or print, and need prompt attention while a recogniser is busy.
In a process of their own they get it, and can be killed and started afresh.
"""

import ctypes
import json
import os
import platform
import queue
import signal
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

import numpy as np

from keeper import places
from keeper.speech.audio import Samples

_MOST_THREADS = 4
_M_ARENA_MAX = -8
_SIZES = struct.Struct("<II")
_STEP_SECONDS = 0.25


@dataclass(frozen=True, eq=False)
class Message:
    fields: dict[str, Any]
    samples: Samples

    def __getitem__(self, name: str) -> Any:
        return self.fields[name]


class WorkerFailed(Exception):
    """The message is the worker's own account, if it gave one."""


class Channel:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._sending = threading.Lock()

    def send(self, samples: Samples | None = None, **fields: Any) -> None:
        """Sending to a dead process does nothing: its death shows on the next read."""
        head = json.dumps(fields).encode()
        body = b"" if samples is None else np.asarray(samples, np.float32).tobytes()
        with self._sending, suppress(OSError, ValueError):
            self._outgoing.write(_SIZES.pack(len(head), len(body)) + head + body)
            self._outgoing.flush()

    def read(self) -> Message | None:
        """None once the other end has gone."""
        try:
            head_size, body_size = _SIZES.unpack(self._incoming.read(_SIZES.size))
            fields = json.loads(self._incoming.read(head_size))
            return Message(fields, np.frombuffer(self._incoming.read(body_size), np.float32))
        except (OSError, ValueError, struct.error):
            return None


class Worker:
    def __init__(self, module: str, *arguments: str) -> None:
        environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        if places.IN_CHECKOUT:
            paths = (os.environ.get("PYTHONPATH"), str(places.BUNDLED))
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
        )
        assert self._process.stdin and self._process.stdout
        self._pipes = (self._process.stdout, self._process.stdin)
        self._channel = Channel(*self._pipes)
        self.send = self._channel.send
        self._messages: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        threading.Thread(target=self._collect, name=module, daemon=True).start()

    def receive(self, seconds: float) -> Message:
        message = self._next(seconds)
        if message is None:
            raise WorkerFailed("it stopped")
        if "error" in message.fields:
            raise WorkerFailed(message["error"])
        return message

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def _next(self, seconds: float) -> Message | None:
        # Counted in steps, so that time in which this process itself was held up is not blamed on the worker.
        for _ in range(round(seconds / _STEP_SECONDS)):
            with suppress(queue.Empty):
                return self._messages.get(timeout=_STEP_SECONDS)
        raise WorkerFailed("it stopped answering")

    def _collect(self) -> None:
        while message := self._channel.read():
            self._messages.put(message)
        self._messages.put(None)
        for pipe in self._pipes:
            with suppress(OSError):
                pipe.close()


def channel_to_parent() -> Channel:
    """For the child. Whatever a library prints from now on goes nowhere."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    return channel


def usual_threads() -> int:
    """For one model. OMP_NUM_THREADS lowers it, since a model's threads starve each other on busy cores."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(cores, int(limit) if limit.isdecimal() else _MOST_THREADS) or 1


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, where what it frees is of no use to the others."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
