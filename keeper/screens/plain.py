"""Plain lines for a pipe or a screen reader: the captions, and whatever a view adds to them."""

import re
import shutil
import threading
from typing import TextIO

from keeper.host import views
from keeper.prose import printable
from keeper.screens import escapes


class PlainScreen:
    """With `erasable`, a card is printed in the terminal's alternate screen and goes when it is covered."""

    def __init__(self, out: TextIO, erasable: bool) -> None:
        self._out = out
        self._erasable = erasable
        self.lock = threading.RLock()
        self._view: views.View | None = None
        self._said = ""
        self._last_line = ""
        self._aside = False

    def show(self, view: views.View) -> None:
        with self.lock:
            if not _continues(self._view, view):
                self._print_unsaid()
                self._said = "" if views.is_secret(self._view) else _words(self._last_line)
                self.step_aside()
            self._view = view

    def caption(self, text: str) -> None:
        self._print(text)

    def heard(self, text: str) -> None:
        if text:
            self._print(f"Heard: {text}")

    def listening(self, on: bool) -> None:
        with self.lock:
            if on and self._last_line != "Listening.":
                self._print_unsaid()
                self._print("Listening.")

    def countdown(self, seconds: float | None) -> None:
        """The captions announce each wait, and a ticking number would drown a screen reader."""

    def step_aside(self) -> None:
        with self.lock:
            if self._aside:
                self._aside = False
                self._write(escapes.leave(shutil.get_terminal_size().lines))

    def close(self) -> None:
        self.step_aside()
        self._print_unsaid()

    def _print_unsaid(self) -> None:
        for line, gist in _details(self._view):
            if _words(gist) not in self._said:
                self._print(line)

    def _print(self, line: str) -> None:
        with self.lock:
            if self._erasable and views.is_secret(self._view) and not self._aside:
                self._aside = True
                self._write(escapes.ENTER + escapes.erase(shutil.get_terminal_size().lines))
            self._said += _words(line)
            self._last_line = line
            self._write(f"{printable(line)}\n")

    def _write(self, output: str) -> None:
        self._out.write(output)
        self._out.flush()


def _continues(old: views.View | None, new: views.View) -> bool:
    """Whether `new` is the same view, a step further on."""
    if isinstance(new, views.Update | views.Notice):
        return new == old
    if isinstance(new, views.Dictation):
        return isinstance(old, views.Dictation) and (old.who, old.private) == (new.who, new.private)
    return type(old) is type(new) and getattr(old, "title", "") == getattr(new, "title", "")


def _details(view: views.View | None) -> list[tuple[str, str]]:
    """What a view may show that is not spoken: each line, and the words that tell whether it was."""
    match view:
        case views.Invitation():
            line = f"To join by phone, open {view.address} and give the code {view.code}."
            return [(line, view.address)]
        case views.Scores():
            return [(f"{each.who}: {each.points}", each.who) for each in view.standings]
        case views.SceneReveal() | views.ShelvesReveal():
            return [
                (f"{sheet.who}, {answer.text or 'blank'}: {answer.verdict}. {answer.reason}", answer.reason)
                for sheet in view.sheets
                for answer in sheet.answers
                if answer.verdict in ("borderline", "wrong")
            ]
    return []


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", text.casefold())))
