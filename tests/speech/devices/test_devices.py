import sys
from contextlib import closing

import pytest

from keeper.speech.devices.device import NoSoundDevice
from keeper.speech.devices.microphone import Microphone
from keeper.speech.devices.speaker import Speaker
from tests.support.windows_sound import WindowsSound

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
device = dict(name="Array", index=0, hostapi=0, default_samplerate=44100, default_low_output_latency=0.09)
sounddevice.query_hostapis = lambda index: dict(name="MME")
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


@pytest.mark.parametrize("has_raw", [True, False])
def test_windows_is_asked_for_the_default_microphones_raw_sound(tmp_path, monkeypatch, has_raw):
    windows, array = WindowsSound(tmp_path, monkeypatch), "Microphone Array (Realtek High Definition Audio)"
    windows.plug_in([array, "Webcam"], has_raw=has_raw)
    with closing(Microphone()) as microphone:
        microphone.require()
    assert windows.opened == [(array, True) if has_raw else (array[:31], False)]
