import sys
from contextlib import closing

import pytest

from keeper.speech.devices.device import NoSoundDevice
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker

FORBIDDEN, BUSY = -9999, -9985
# The real sounddevice and PortAudio's own wording, with one device that will not open.
REFUSING = """
import sounddevice

def refuse(*_, **__):
    raise sounddevice.PortAudioError(
        "Error opening stream: " + sounddevice._ffi.string(sounddevice._lib.Pa_GetErrorText({code})).decode(),
        {code},
    )

sounddevice.InputStream = sounddevice.OutputStream = refuse
device = dict(name="Array", index=0, hostapi=0, default_samplerate=44100)
sounddevice.query_devices = lambda: [dict(device, max_input_channels=2, max_output_channels=2)]
"""


@pytest.mark.parametrize(
    ("platform", "kind", "code", "advice"),
    [
        ("win32", Microphone, FORBIDDEN, "Settings, Privacy, Microphone"),
        ("win32", Microphone, BUSY, r"Device unavailable\). Plug one in"),
        ("win32", Speaker, FORBIDDEN, r"Unanticipated host error\). Plug one in"),
        ("linux", Microphone, FORBIDDEN, r"Unanticipated host error\). Plug one in"),
    ],
)
def test_only_a_microphone_that_windows_forbids_is_put_down_to_privacy(
    tmp_path, monkeypatch, platform, kind, code, advice
):
    (tmp_path / "sitecustomize.py").write_text(REFUSING.format(code=code))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(sys, "platform", platform)
    with closing(kind()) as device, pytest.raises(NoSoundDevice, match=advice):
        device.require()
