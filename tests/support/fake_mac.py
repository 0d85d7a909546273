"""Cocoa's speech synthesiser and run loop, for pyttsx3's real nsss driver to run on."""

from collections import deque
from types import SimpleNamespace
from unittest import mock

import numpy as np
import soundfile

RATE = 22_050


class Mac:
    """`voices` maps each id to its language. `speakers` names who said each sentence."""

    platform = "darwin"

    def __init__(self, voices, current):
        self.voices, self.current, self.speakers = voices, current, []
        self.events = deque()
        helper = SimpleNamespace(
            PyObjCAppHelperRunLoopStopper=_Stopper, stopEventLoop=lambda: _Stopper.current.stop()
        )
        loop = SimpleNamespace(limitDateForMode_=lambda _: None, runMode_beforeDate_=self._run_once)
        self.modules = {
            "objc": SimpleNamespace(python_method=lambda method: method, super=super),
            "AppKit": SimpleNamespace(NSSpeechSynthesizer=type("Synthesizer", (_Speech,), {"mac": self})),
            "Foundation": SimpleNamespace(
                NSURL=SimpleNamespace(fileURLWithPath_=str),
                NSDate=mock.Mock(),
                NSDefaultRunLoopMode="default",
                NSObject=_NSObject,
                NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
                NSTimer=SimpleNamespace(
                    scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=self._schedule
                ),
            ),
            "PyObjCTools": SimpleNamespace(AppHelper=helper),
            "PyObjCTools.AppHelper": helper,
        }

    def _schedule(self, seconds, target, selector, *_):
        self.events.append(lambda: getattr(target, selector.replace(":", "_"))(None))

    def _run_once(self, mode, date):
        assert self.events, "the run loop would never return"
        self.events.popleft()()
        return True


class _NSObject:
    @classmethod
    def alloc(cls):
        return cls.__new__(cls)

    def init(self):
        return self


class _Stopper(_NSObject):
    shouldStop = False

    def shouldRun(self):
        return not self.shouldStop

    @staticmethod
    def addRunLoopStopper_toRunLoop_(stopper, loop):
        _Stopper.current = stopper

    @staticmethod
    def removeRunLoopStopperFromRunLoop_(loop):
        del _Stopper.current


class _Speech(_NSObject):
    @classmethod
    def availableVoices(cls):
        return list(cls.mac.voices)

    @classmethod
    def attributesForVoice_(cls, voice):
        name, language = voice.rpartition(".")[2], cls.mac.voices[voice]
        return {"VoiceIdentifier": voice, "VoiceName": name, "VoiceLocaleIdentifier": language}

    def initWithVoice_(self, voice):
        self.setVoice_(voice or self.mac.current)
        return self

    def setDelegate_(self, delegate):
        self._delegate = delegate

    def voice(self):
        return self._voice

    def setVoice_(self, voice):
        self._voice, self._rate, self._volume = voice, 175, 1

    def rate(self):
        return self._rate

    def setRate_(self, rate):
        self._rate = rate

    def volume(self):
        return self._volume

    def setVolume_(self, volume):
        self._volume = volume

    def startSpeakingString_toURL_(self, text, path):
        """The file is written later, from the run loop, and is AIFF whatever its name."""

        def finish():
            samples = np.sin(np.arange(round(len(text.split()) * 60 / self._rate * RATE)) / 20)
            soundfile.write(path, 0.3 * samples, RATE, format="AIFF")
            self.mac.speakers.append(self._voice.rpartition(".")[2])
            self._delegate.speechSynthesizer_didFinishSpeaking_(self, True)

        self.mac.events.append(finish)

    def stopSpeaking(self):
        pass
