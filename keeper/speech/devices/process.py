"""The child process that holds one sound device open. It ends as soon as the device or the parent does."""

import os
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from keeper.speech.audio import Samples, one_channel
from keeper.speech.devices.mixer import Mixer
from keeper.speech.worker import Channel, Message, channel_to_parent

_BLOCK_SECONDS = 0.02
_MICROPHONE_BUFFER_SECONDS, _SPEAKER_BUFFER_SECONDS = 0.1, 0.06  # only the speaker's delays a reply
_Way = tuple[dict[str, Any], int, Any]  # to open a stream: the device, its channels and any extra settings
_Reports = queue.SimpleQueue[dict[str, Any]]


def _devices(sounddevice: Any, direction: str) -> list[dict[str, Any]]:
    """Windows lists each device once for every sound system; the default system's come first."""
    found = [each for each in sounddevice.query_devices() if each[f"max_{direction}_channels"] > 0]
    return sorted(found, key=lambda each: each["hostapi"] != sounddevice.default.hostapi)


def _chosen(sounddevice: Any, direction: str, name: str) -> dict[str, Any]:
    devices = _devices(sounddevice, direction)
    if not devices:
        raise LookupError("none is connected")
    if not name:
        default = sounddevice.default.device[direction]
        return next((each for each in devices if each["index"] == default), devices[0])
    exact = [each for each in devices if name.casefold() in (each["name"].casefold(), str(each["index"]))]
    for device in exact or [each for each in devices if name.casefold() in each["name"].casefold()]:
        return device
    names = ", ".join(dict.fromkeys(repr(each["name"]) for each in devices))
    raise LookupError(f"none is called {name[:40]!r}; there is {names}")


def _raw_twin(sounddevice: Any, device: dict[str, Any]) -> Iterator[_Way]:
    """Windows adds its own echo control and gain to every stream but this one."""
    for each in _devices(sounddevice, "input"):
        is_wasapi = "WASAPI" in sounddevice.query_hostapis(each["hostapi"])["name"]
        if is_wasapi and each["name"].startswith(device["name"]):  # the default system cuts names short
            raw = sounddevice.WasapiSettings()
            raw._streaminfo.streamOption = sounddevice._lib.eStreamOptionRaw  # it has no public name
            yield each, each["max_input_channels"], raw


def _open(kind: Any, ways: list[_Way], buffer: float, callback: Callable[..., None]) -> Any:
    """The first way that works, at the device's own rate, which is the only one that some will take."""
    (device, channels, extra), *others = ways
    rate = round(device["default_samplerate"])
    settings = {"latency": buffer, "callback": callback, "dtype": "float32", "extra_settings": extra}
    try:
        return kind(rate, round(rate * _BLOCK_SECONDS), device["index"], channels, **settings)
    except Exception:
        if not others:
            raise
        return _open(kind, others, buffer, callback)


def _speaker(sounddevice: Any, device: dict[str, Any], reports: _Reports, mixer: Mixer) -> Any:
    def fill(out: Samples, frames: int, times: Any, status: Any) -> None:
        delay = times.outputBufferDacTime - times.currentTime
        heard_at = time.monotonic() + (delay if 0 < delay < 2 else stream.latency)
        mixer.keep_time(heard_at * stream.samplerate)
        position = mixer.position
        block, begun = mixer.next_block(frames)
        out[:] = block[:, None]
        reports.put({"block": block[:, None], "position": position, "time": heard_at, "begun": begun})

    most = device["max_output_channels"]
    ways = [(device, channels, None) for channels in (min(2, most), most)]
    buffer = max(_SPEAKER_BUFFER_SECONDS, device["default_low_output_latency"])
    stream = _open(sounddevice.OutputStream, ways, buffer, fill)
    return stream


def _microphone(sounddevice: Any, device: dict[str, Any], reports: _Reports) -> Any:
    def keep(block: Samples, frames: int, times: Any, status: Any) -> None:
        reports.put({"block": block.copy(), "time": time.monotonic(), "lost": bool(status.input_overflow)})

    usual = [(device, channels, None) for channels in (1, device["max_input_channels"])]
    ways = [*_raw_twin(sounddevice, device), *usual]
    return _open(sounddevice.InputStream, ways, _MICROPHONE_BUFFER_SECONDS, keep)


def _obey(parent: Channel, mixer: Mixer) -> None:
    order: Message | None
    while order := parent.read():
        if "drop" in order.fields:
            mixer.drop(order["drop"])
        else:
            mixer.add(order["number"], order["start"], order.samples)
    os._exit(0)


def _serve(parent: Channel, sounddevice: Any, direction: str, name: str) -> None:
    device = _chosen(sounddevice, direction, name)
    reports, mixer = _Reports(), Mixer(round(device["default_samplerate"]))
    threading.Thread(target=_obey, args=(parent, mixer), daemon=True).start()
    if direction == "output":
        stream = _speaker(sounddevice, device, reports, mixer)
    else:
        stream = _microphone(sounddevice, device, reports)
    stream.start()
    parent.send(name=device["name"], rate=round(stream.samplerate))
    # A dying device raises nothing. Its callbacks just stop.
    while stream.active:
        try:
            report = reports.get(timeout=0.1)
        except queue.Empty:
            continue
        parent.send(one_channel(report.pop("block")), **report)


def _list(parent: Channel, sounddevice: Any) -> None:
    def names(direction: str) -> list[str]:
        devices = _devices(sounddevice, direction)
        default = [_chosen(sounddevice, direction, "")] if devices else []
        return list(dict.fromkeys(each["name"] for each in default + devices))

    parent.send(microphones=names("input"), speakers=names("output"))


def main(job: str, name: str = "") -> None:
    parent = channel_to_parent()
    try:
        import sounddevice

        if job == "list":
            _list(parent, sounddevice)
        else:
            _serve(parent, sounddevice, job, name)
    except Exception as error:
        parent.send(error=str(error.args[0] if error.args else type(error).__name__))
    os._exit(0)  # closing a dead stream can hang


if __name__ == "__main__":
    main(*sys.argv[1:])
