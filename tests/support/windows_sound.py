"""Windows's sound systems, faked under the real sounddevice for keeper's child processes."""

import json

_FAKE = """
import json, pathlib, threading, time, types
import numpy, sounddevice

here = pathlib.Path(__file__).parent
state = json.loads((here / "state.json").read_text())
devices = [
    dict(name=name[:31] if hostapi == 0 else name, hostapi=hostapi, default_samplerate=48000,
         max_input_channels=2 * is_input, max_output_channels=2 * (not is_input),
         default_low_output_latency=0.09)
    for hostapi in (0, 1)
    for is_input, names in ((True, state["microphones"]), (False, state["speakers"]))
    for name in names
]
devices = [dict(each, index=index) for index, each in enumerate(devices)]
sounddevice.query_devices = lambda: devices
sounddevice.query_hostapis = lambda index: dict(name=["MME", "Windows WASAPI"][index])
sounddevice.default = types.SimpleNamespace(hostapi=0, device=dict(input=0, output=len(state["microphones"])))


class Stream:
    active, latency = True, 0.09

    def __init__(self, rate, frames, device, channels, callback, extra_settings, **_):
        is_raw = extra_settings is not None and extra_settings._streaminfo.streamOption == 1
        if is_raw and not state["has_raw"]:
            raise sounddevice.PortAudioError("Invalid device")
        self.samplerate, self._block, self._callback = rate, numpy.zeros((frames, channels), "f4"), callback
        with open(here / "opened", "a") as opened:
            print(json.dumps([devices[device]["name"], is_raw]), file=opened)

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self):
        nothing = types.SimpleNamespace(outputBufferDacTime=0, currentTime=0, input_overflow=False)
        while True:
            self._callback(self._block, len(self._block), nothing, nothing)
            time.sleep(0.02)


sounddevice.InputStream = sounddevice.OutputStream = Stream
"""


class WindowsSound:
    def __init__(self, folder, monkeypatch):
        self._folder = folder
        (folder / "sitecustomize.py").write_text(_FAKE)
        monkeypatch.setenv("PYTHONPATH", str(folder))

    def plug_in(self, microphones, speakers=(), has_raw=True):
        """The first of each is the default."""
        state = {"microphones": microphones, "speakers": speakers, "has_raw": has_raw}
        (self._folder / "state.json").write_text(json.dumps(state))

    @property
    def opened(self):
        """Each stream's device, and whether it was raw."""
        return [tuple(json.loads(line)) for line in (self._folder / "opened").read_text().splitlines()]
