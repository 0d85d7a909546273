"""A private PulseAudio server that stands in for a room with a laptop in it.

keeper plays to the sink "speaker", and its microphone hears the sink "room". The server listens only on a
socket in its own folder. Times are by time.monotonic().
"""

import itertools
import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from keeper.speech.audio import Audio

RATE = 48_000
_RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]
# Without norewinds, a null sink holds back its first sound for seconds.
_SINK = f"rate={RATE} channels=1 norewinds=1"
_ALSA = """
pcm.default {
    type asym
    playback.pcm { type pulse device "speaker" }
    capture.pcm { type pulse device "room.monitor" }
}
pcm.headset { type pulse device "headset" hint { show on description "Headset" } }
"""


def available():
    return all(shutil.which(program) for program in ("pulseaudio", "pactl", "pacat"))


def until(condition, seconds=30, what="it"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what}"
        time.sleep(0.01)
    return result


class SoundCard:
    """With `echo_ms`, the speaker is heard in the room that much later. None is a headset."""

    def __init__(self, echo_ms=30):
        self._echo_ms = echo_ms
        self.folder = Path(tempfile.mkdtemp(prefix="card-"))
        self._helpers = []
        (self.folder / "alsa.conf").write_text(_ALSA)
        nowhere = f"unix:path={self.folder}/no-bus"
        self.variables = {
            "PULSE_SERVER": f"unix:{self.folder}/socket",
            "ALSA_CONFIG_PATH": str(self.folder / "alsa.conf"),
            "XDG_RUNTIME_DIR": str(self.folder),
            "XDG_CONFIG_HOME": str(self.folder),
            "DBUS_SESSION_BUS_ADDRESS": nowhere,
            "DBUS_SYSTEM_BUS_ADDRESS": nowhere,
            "JACK_NO_START_SERVER": "1",
            "JACK_DEFAULT_SERVER": self.folder.name,
        }

    @property
    def env(self):
        return {**os.environ, **self.variables}

    def __enter__(self):
        self.start_server()
        return self

    def __exit__(self, *_):
        self.kill_server()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start_server(self):
        script = self.folder / "start.pa"
        script.write_text(
            f"load-module module-null-sink sink_name=speaker {_SINK}\n"
            f"load-module module-null-sink sink_name=headset {_SINK}\n"
            f"load-module module-native-protocol-unix socket={self.folder}/socket\n"
        )
        flags = ["--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--disable-shm=yes"]
        modest = ["--realtime=no", "--high-priority=no"]
        self._spawn(["pulseaudio", "-n", f"--file={script}", *flags, *modest])
        until(lambda: self._pactl("info").returncode == 0, what="the sound server")
        self.plug_in_microphone()

    def kill_server(self):
        while self._helpers:
            helper = self._helpers.pop()
            helper.kill()
            helper.wait()

    def plug_in_microphone(self):
        self._modules = [self._load("module-null-sink", f"sink_name=room {_SINK}")]
        if self._echo_ms is not None:
            route = "source=speaker.monitor sink=room sink_dont_move=true"
            self._modules.append(
                self._load("module-loopback", f"{route} latency_msec={self._echo_ms} adjust_time=0")
            )

    def unplug_microphone(self):
        for module in reversed(self._modules):
            self._pactl("unload-module", module)

    def mute_microphone(self, muted=True):
        self._pactl("set-source-mute", "room.monitor", str(int(muted)))

    def play(self, audio):
        """Make this sound in the room, and return when it is over."""
        samples = audio.at_rate(RATE).samples.astype(np.float32).tobytes()
        command = ["pacat", "--playback", "-d", "room", "--latency-msec=60", *_RAW]
        subprocess.run(command, input=samples, env=self.env, check=True, timeout=audio.seconds + 30)

    def background(self, audio):
        """Loop this sound in the room. Returns a function that stops it."""
        samples = audio.at_rate(RATE).samples.astype(np.float32).tobytes()
        command = ["pacat", "--playback", "-d", "room", "--latency-msec=200", *_RAW]
        player = self._spawn(command, stdin=subprocess.PIPE, bufsize=0)

        def feed():
            try:
                while True:
                    player.stdin.write(samples)
            except OSError:
                player.stdin.close()

        threading.Thread(target=feed, daemon=True).start()
        return player.kill

    def hiss(self, level=0.001):
        """A real microphone's own noise."""
        noise = np.random.default_rng(1).normal(0, level, 3 * RATE)
        return self.background(Audio(noise.astype(np.float32), RATE))

    def record(self, sink="speaker"):
        command = ["pacat", "--record", "-d", f"{sink}.monitor", "--latency-msec=20", *_RAW]
        return Recording(self._spawn(command, stdout=subprocess.PIPE))

    def _spawn(self, command, stdout=subprocess.DEVNULL, **more):
        self._helpers.append(
            subprocess.Popen(command, env=self.env, stdout=stdout, stderr=subprocess.DEVNULL, **more)
        )
        return self._helpers[-1]

    def _pactl(self, *arguments):
        return subprocess.run(["pactl", *arguments], env=self.env, capture_output=True, text=True, timeout=30)

    def _load(self, module, arguments):
        loaded = self._pactl("load-module", module, arguments)
        assert loaded.returncode == 0, loaded.stderr
        return loaded.stdout.strip()


class Recording:
    """Keeps only the peak of every 5 ms, so that an hour fits in memory."""

    STEP = 0.005

    def __init__(self, process):
        self._peaks, self._origin = [], float("inf")
        threading.Thread(target=self._collect, args=(process.stdout,), daemon=True).start()
        until(lambda: self._peaks, what="the recording to start")

    def sounds(self, apart=0.3, louder_than=0.002):
        """The start and end of each stretch of sound. Shorter silences than `apart` do not divide one."""
        loud = np.flatnonzero(np.array(self._peaks[:]) > louder_than)
        stretches = np.split(loud, np.flatnonzero(np.diff(loud) * self.STEP > apart) + 1) if len(loud) else []
        return [(self._origin + s[0] * self.STEP, self._origin + (s[-1] + 1) * self.STEP) for s in stretches]

    def pauses(self, longer_than=0.3):
        sounds = self.sounds(longer_than)
        return [after[0] - before[1] for before, after in itertools.pairwise(sounds)]

    def _collect(self, stream):
        size = round(self.STEP * RATE) * 4
        with stream:
            while len(block := stream.read(size)) == size:
                self._origin = min(self._origin, time.monotonic() - (len(self._peaks) + 1) * self.STEP)
                self._peaks.append(float(np.abs(np.frombuffer(block, np.float32)).max()))
