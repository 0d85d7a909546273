"""The game in the terminal's alternate screen, which has no scrollback.

The last two rows belong to whoever is typing. They scroll by themselves, and each redraw puts the cursor
back where it found it.
"""

import contextlib
import os
import threading
from typing import TextIO

from rich.console import Console

from keeper.host.views import Scores, View, is_secret
from keeper.screens import escapes
from keeper.screens.drawing import ACCENT, standings, text
from keeper.screens.frame import frame
from keeper.screens.stage import Stage, StageScreen

_TYPING_ROWS = 2
_TICK_SECONDS = 0.1


class FullScreen(StageScreen):
    def __init__(self, out: TextIO, note: str) -> None:
        self._wake = threading.Event()
        super().__init__(self._wake.set)
        self._out = out
        self._note = note
        self._console = Console(file=out, markup=False, highlight=False, emoji=False, legacy_windows=False)
        self.lock = threading.RLock()  # nothing is drawn while it is held
        self._size: os.terminal_size | None = None  # None while the ordinary screen is up
        self._rows: list[str] = []
        self._drawn: tuple[Stage, int | None] = (self.stage, None)
        self._final: Scores | None = None
        self._closed = False
        self._painter = threading.Thread(target=self._paint_until_closed, name="terminal", daemon=True)
        self._painter.start()

    def show(self, view: View) -> None:
        if isinstance(view, Scores) and view.final:
            self._final = view
        elif is_secret(view):
            self._final = None
        super().show(view)

    def step_aside(self) -> None:
        """Give the ordinary screen back until the next redraw."""
        with self.lock:
            if self._size:
                self._write(escapes.leave(self._measure().lines))
            self._size = None

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        try:
            self._painter.join()
        finally:
            self.step_aside()
        with contextlib.suppress(OSError):
            self._leave_the_result()

    def _leave_the_result(self) -> None:
        if self._final:
            self._console.print(text(self._final.title, ACCENT), justify="center", width=40)
            self._console.print(standings(self._final), width=40)
        if self.stage.captions and not is_secret(self.stage.view):
            self._console.print(text(self.stage.captions[-1]))

    def _paint_until_closed(self) -> None:
        # Downloads and questions that come before the game keep the ordinary screen.
        self._wake.wait()
        try:
            while not self._closed:
                self._wake.clear()
                with self.lock:
                    self._paint()
                self._wake.wait(_TICK_SECONDS)
        finally:
            self.step_aside()

    def _paint(self) -> None:
        stage, size = self.stage, self._measure()
        left = stage.seconds_left()
        now = (stage, None if left is None else int(left))
        if size == self._size and now == self._drawn:
            return
        height = max(1, size.lines - _TYPING_ROWS)
        # The last column stays empty: filling it would make some terminals wrap or reflow the row.
        rows = frame(stage, self._console, max(1, size.columns - 1), height, self._note)
        start = ""
        if size != self._size:
            start = "" if self._size else escapes.ENTER
            start += escapes.erase(size.lines) + escapes.scroll_only(height + 1, size.lines)
            self._rows = []
        changes = {n: row for n, row in enumerate(rows, 1) if self._rows[n - 1 : n] != [row]}
        if self._line_was_taken(stage):
            changes[height + 1] = ""
        self._size, self._rows, self._drawn = size, rows, now
        self._write(start + escapes.rewrite(changes))

    def _line_was_taken(self, stage: Stage) -> bool:
        """Whether the echo of the last typed line has had its day."""
        before = self._drawn[0]
        return stage.heard != before.heard or type(stage.view) is not type(before.view)

    def _measure(self) -> os.terminal_size:
        with contextlib.suppress(OSError, ValueError):
            if all(size := os.get_terminal_size(self._out.fileno())):
                return size
        return os.terminal_size((80, 24))

    def _write(self, output: str) -> None:
        # A terminal that has gone must not take the game with it.
        with contextlib.suppress(OSError):
            self._out.write(output)
            self._out.flush()
