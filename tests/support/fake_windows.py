"""Windows's speech service as COM offers it, for pyttsx3's real sapi5 driver to run on."""

from types import SimpleNamespace

import numpy as np

from keeper.speech.audio import Audio, write_wav

RATE = 22_050
SECONDS = 2  # of any sentence, at rate 0
PITCH = 200


class COMError(Exception):
    pass


class Token:
    def __init__(self, name, **attributes):
        self.name, self._attributes = name, attributes
        self.Id = rf"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech\Voices\Tokens\TTS_MS_{name.upper()}_11.0"

    def GetDescription(self):
        return f"Microsoft {self.name} Desktop"

    def GetAttribute(self, name):
        if name not in self._attributes:
            raise COMError("The requested data item was not found.")
        return self._attributes[name]


def token(name, language):
    return Token(name, Language=language, Gender="Female", Age="Adult")


class Windows:
    """The first voice is the user's choice. `speakers` names who said each sentence."""

    platform = "win32"

    def __init__(self, *voices, fault=None):
        self.voices, self.fault, self.speakers = voices, fault, []
        kinds = {"sapi.spvoice": lambda: _SpVoice(self), "sapi.spfilestream": _SpFileStream}
        client = SimpleNamespace(CreateObject=lambda name: kinds[name.lower()](), GetEvents=lambda *_: None)
        self.modules = {
            "comtypes": SimpleNamespace(client=client),
            "comtypes.client": client,
            "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
            "pythoncom": SimpleNamespace(PumpWaitingMessages=lambda: None),
        }


class _SpVoice:
    def __init__(self, windows):
        self._windows = windows
        self.Voice, self.Rate, self.AudioOutputStream = windows.voices[0], 0, None

    def GetVoices(self):
        return self._windows.voices

    def Speak(self, text):
        """Microsoft defines the rates from -10 to 10 as a third to three times the speed, in equal ratios."""
        if self._windows.fault:
            raise COMError(self._windows.fault)
        assert self.Rate in range(-10, 11)
        times = np.arange(round(SECONDS * RATE / 3 ** (self.Rate / 10))) / RATE
        write_wav(self.AudioOutputStream.path, Audio(0.3 * np.sin(2 * np.pi * PITCH * times), RATE))
        self._windows.speakers.append(self.Voice.name)


class _SpFileStream:
    def Open(self, path, mode):
        self.path = path

    def close(self):
        pass
