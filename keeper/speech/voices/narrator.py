"""Rendering sentences ahead of need, and carrying on when a voice fails."""

import threading
from collections import OrderedDict, deque
from collections.abc import Iterable

from keeper.speech.audio import Audio
from keeper.speech.voices.voice import SYSTEM, Voice, VoiceFailed

Sentence = tuple[str, float]  # the words and their pace

_MOST_SECONDS_KEPT = 120
_MOST_AHEAD = 40


class Narrator:
    def __init__(self, voice: Voice) -> None:
        self.news: deque[str] = deque()  # what went wrong, for the table to be told
        self.failure: VoiceFailed | None = None  # set once no voice is left to try
        self._voice = voice
        self._done: OrderedDict[Sentence, Audio] = OrderedDict()
        self._queue: deque[Sentence] = deque()
        self._changed = threading.Condition()
        self._closed = False
        threading.Thread(target=self._work, name="narrator", daemon=True).start()

    @property
    def seconds_kept(self) -> float:
        return sum(audio.seconds for audio in self._done.values())

    def prepare(self, sentences: Iterable[Sentence], first: bool = False) -> None:
        with self._changed:
            new = list(sentences)
            wanted = dict.fromkeys([*new, *self._queue] if first else [*self._queue, *new])
            self._queue = deque([each for each in wanted if each not in self._done][:_MOST_AHEAD])
            self._changed.notify_all()

    def rendered(self, sentence: Sentence) -> Audio:
        with self._changed:
            self.prepare([sentence], first=True)
            while sentence not in self._done:
                if self.failure:
                    raise self.failure
                self._changed.wait(0.2)  # an endless wait would be deaf to Ctrl-C on Windows
            self._done.move_to_end(sentence)
            return self._done[sentence]

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._voice.close()
            self._changed.notify_all()

    def _work(self) -> None:
        while sentence := self._next():
            try:
                audio = self._render(sentence)
            except VoiceFailed as failure:
                self.failure = failure
                return
            with self._changed:
                self._done[sentence] = audio
                while self.seconds_kept > _MOST_SECONDS_KEPT:
                    self._done.popitem(last=False)
                self._changed.notify_all()

    def _next(self) -> Sentence | None:
        with self._changed:
            while not self._closed:
                if not self._queue:
                    self._changed.wait()
                elif (sentence := self._queue.popleft()) not in self._done:
                    return sentence
            return None

    def _render(self, sentence: Sentence) -> Audio:
        """A failed voice is started afresh once, and then gives way to the system's."""
        try:
            return self._voice.render(*sentence)
        except VoiceFailed:
            if self._closed:
                raise
        try:
            return self._voice.render(*sentence)
        except VoiceFailed:
            with self._changed:
                if self._closed or self._voice.is_system:
                    raise
                self._voice.close()
                self._voice = Voice(SYSTEM)
        self.news.append("My usual voice has stopped working, so I am using this computer's own.")
        return self._render(sentence)
