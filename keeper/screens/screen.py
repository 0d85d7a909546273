"""What a table tells its screens."""

from typing import Protocol

from keeper.host.views import View


class Screen(Protocol):
    """No call may block: the pace of the game does not wait for a screen."""

    def show(self, view: View) -> None:
        """Replace the view. If the old one was secret, its captions and heard words go with it."""

    def caption(self, text: str) -> None: ...

    def heard(self, text: str) -> None: ...

    def listening(self, on: bool) -> None: ...

    def countdown(self, seconds: float | None) -> None:
        """Start counting down from now, or stop."""


class Screens:
    """Several screens, told as one."""

    def __init__(self, *screens: Screen) -> None:
        self._screens = screens

    def show(self, view: View) -> None:
        for screen in self._screens:
            screen.show(view)

    def caption(self, text: str) -> None:
        for screen in self._screens:
            screen.caption(text)

    def heard(self, text: str) -> None:
        for screen in self._screens:
            screen.heard(text)

    def listening(self, on: bool) -> None:
        for screen in self._screens:
            screen.listening(on)

    def countdown(self, seconds: float | None) -> None:
        for screen in self._screens:
            screen.countdown(seconds)
