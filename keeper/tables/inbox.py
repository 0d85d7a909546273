"""The one queue through which the keyboard, the phones and the microphone reach the host."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeGuard

from keeper.host.table import Heard, Said
from keeper.storage.files import decode

_LONGEST_LINE = 65_536


class Inbox:
    def __init__(self) -> None:
        self.keyboard_ended = False
        self._waiting: deque[Heard] = deque()
        self._changed = threading.Condition()

    def put(self, heard: Heard) -> None:
        self.put_all([heard])

    def put_all(self, replies: Iterable[Heard]) -> None:
        """`take` waits while these are being made, so that no piped line misses its question."""
        with self._changed:
            self._waiting.extend(replies)
            self._changed.notify_all()

    def take(self, seconds: float | None) -> Heard | None:
        """The oldest reply, or None if there is none within `seconds` or the keyboard ends meanwhile."""
        with self._changed:
            if not self._waiting:
                self._changed.wait(seconds)
            return self._waiting.popleft() if self._waiting else None

    def end_keyboard(self) -> None:
        with self._changed:
            self.keyboard_ended = True
            self._changed.notify_all()


def is_typed(heard: Heard) -> TypeGuard[Said]:
    """On the laptop's keyboard, where a line may be meant for a question that is still to come."""
    return isinstance(heard, Said) and heard.typed


def read_keyboard(inbox: Inbox) -> None:
    """Feed typed lines to the inbox from now on."""

    def feed() -> None:
        try:
            # Not sys.stdin itself: a thread that holds its lock can abort the interpreter at exit.
            with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
                for lines in _lines(lambda: keyboard.read(4096)):
                    texts = (decode(line).strip() for line in lines)
                    inbox.put_all(Said(text, typed=True) for text in texts if text)
        except (OSError, ValueError, AttributeError):
            pass  # A closed or missing stdin is a keyboard that has ended.
        finally:
            inbox.end_keyboard()

    threading.Thread(target=feed, name="keyboard", daemon=True).start()


def _lines(read: Callable[[], bytes]) -> Iterator[list[bytes]]:
    unfinished = b""
    while block := read():
        *lines, unfinished = (unfinished + block).split(b"\n")
        unfinished = unfinished[:_LONGEST_LINE]
        yield lines
    yield [unfinished]
