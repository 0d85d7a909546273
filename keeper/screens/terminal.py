"""Choosing how the terminal shows the game, and leaving it clean however the game ends."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TextIO

from keeper.screens.fullscreen import FullScreen
from keeper.screens.plain import PlainScreen
from keeper.screens.screen import Screen


@contextmanager
def open_terminal(plain: bool = False, note: str = "") -> Iterator[Screen]:
    """`note` stays in view in a full window, which hides all that was printed before it."""
    out = sys.stdout
    controllable = _takes_escapes(out)
    if plain or not controllable or not (out.encoding or "").lower().startswith("utf"):
        screen: PlainScreen | FullScreen = PlainScreen(out, erasable=controllable)
    else:
        screen = FullScreen(out, note)
    try:
        with _before_stopping(screen):
            yield screen
    finally:
        screen.close()


def _takes_escapes(out: TextIO) -> bool:
    if not out.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(out.fileno())), ctypes.c_ulong()
        kernel, virtual_terminal = ctypes.windll.kernel32, 0x4
        known = kernel.GetConsoleMode(console, ctypes.byref(mode))
        return bool(known and kernel.SetConsoleMode(console, mode.value | virtual_terminal))
    return True


@contextmanager
def _before_stopping(screen: PlainScreen | FullScreen) -> Iterator[None]:
    """Ctrl-Z and a kill skip Python's own clean-up, and would leave the card on view."""

    def stop(number: int, _frame: FrameType | None) -> None:
        with screen.lock:
            screen.step_aside()
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
            signal.signal(number, stop)

    known = [getattr(signal, name) for name in ("SIGTERM", "SIGTSTP", "SIGQUIT") if hasattr(signal, name)]
    allowed = threading.current_thread() is threading.main_thread()
    taken = [number for number in known if allowed and signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
