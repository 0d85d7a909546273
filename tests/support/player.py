"""A simulated player with a synthetic voice, who follows keeper's piped output and speaks into the room."""

import functools
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import suppress
from signal import SIGKILL

import numpy as np

from keeper.speech.audio import Audio, silence
from keeper.speech.voices.voice import open_voice
from tests.support.sound_card import until

PLAYER_VOICE = "piper-john"
PATIENCE = 240  # seconds: several keepers may be loading their models on two cores
_one_at_a_time = threading.Lock()


@functools.cache
def _voice(name):
    return open_voice(name)  # its process ends with this one


@functools.lru_cache(maxsize=300)
def spoken(text, pace=1.0, voice=PLAYER_VOICE):
    with _one_at_a_time:
        audio = _voice(voice).render(text, pace)
    margin = silence(0.05, audio.rate)
    return Audio(np.concatenate([margin, audio.samples * 0.6, margin]), audio.rate)


class Player:
    """Runs `keeper ARGUMENTS` on a sound card."""

    def __init__(self, card, *arguments, voice=PLAYER_VOICE, under=(), module="keeper"):
        self.card, self.voice = card, voice
        self.lines, self.times = [], []  # all that keeper has printed, and when
        self.errors = ""
        self._read = 0
        self.launched = time.monotonic()
        self.process = subprocess.Popen(
            [*under, sys.executable, "-m", module, *map(str, arguments)],
            env=card.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )
        self._readers = [
            threading.Thread(target=job, daemon=True) for job in (self._follow, self._follow_errors)
        ]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        with suppress(ProcessLookupError):
            self.signal(SIGKILL)
        self.process.wait()
        self.process.stdin.close()
        if failure:
            print(self.transcript, self.errors, sep="\n")

    @property
    def transcript(self):
        return "\n".join(
            f"{at - self.launched:6.1f} {line}" for at, line in zip(self.times, self.lines, strict=False)
        )

    @property
    def ended(self):
        return not any(reader.is_alive() for reader in self._readers)

    def wait_for(self, pattern, seconds=PATIENCE):
        """Read on to the next line that matches. Returns all that was printed on the way, as one text."""
        first = self._read

        def found():
            ended = self.ended
            while self._read < len(self.lines):
                self._read += 1
                if re.search(pattern, self.lines[self._read - 1]):
                    return True
            assert not ended, f"keeper ended before it printed {pattern!r}"
            return False

        until(found, seconds, repr(pattern))
        return "\n".join(self.lines[first : self._read])

    def prompt(self, seconds=PATIENCE):
        """Wait until keeper listens, and return what it printed first."""
        return self.wait_for(r"^Listening\.$", seconds)

    def say(self, text, pace=1.0):
        """Returns the time at which the words ended."""
        self.card.play(spoken(text, pace, self.voice))
        return time.monotonic()

    def is_answered(self, seconds=30):
        """Whether keeper prints anything new within this time."""
        deadline = time.monotonic() + seconds
        while self._read == len(self.lines) and time.monotonic() < deadline:
            time.sleep(0.01)
        return self._read < len(self.lines)

    def type(self, text):
        self.process.stdin.write(f"{text}\n")
        self.process.stdin.flush()

    def signal(self, number):
        """To keeper and all its helpers, as when a laptop's lid is shut."""
        os.killpg(self.process.pid, number)

    def exit_status(self, seconds=60):
        until(lambda: self.ended, seconds, "keeper to end")
        return self.process.wait(seconds)

    def _follow(self):
        with self.process.stdout as out:
            for line in out:
                self.times.append(time.monotonic())
                self.lines.append(line.rstrip("\n"))

    def _follow_errors(self):
        with self.process.stderr as errors:
            for line in errors:
                self.errors += line
