"""All that is on show at one moment, and the rules for what goes when."""

import re
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from keeper.host.controls import Controls
from keeper.host.views import Dictation, Notice, SceneReveal, ShelvesReveal, View, is_secret

_CAPTIONS_KEPT, _LINES_KEPT = 3, 40
_WELCOME = Notice("keeper")


@dataclass(frozen=True)
class Stage:
    view: View = _WELCOME
    captions: tuple[str, ...] = ()  # oldest first
    said: int = 0  # how many captions there have been, so that a repeated one is still news
    spotlight: str = ""  # at a reveal, the player whom keeper named last
    heard: str = ""
    heard_at: float = 0.0
    listening: bool = False
    countdown: float = 0.0  # its whole length
    deadline: float | None = None  # on the monotonic clock
    controls: Controls = field(default_factory=Controls)
    lines: tuple[str, ...] = ()  # all that keeper has said since it last had a reply, but never a card
    lasting: int = 0  # how many of those came before this view, and so outlast it
    replies: int = 0  # as the controls counted them when the last line was said
    report: str = ""

    def seconds_left(self) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - time.monotonic())


class StageScreen:
    """A Screen that only keeps the latest Stage. Drawing or sending it is another thread's work."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.stage = Stage()
        self._changed = changed
        self._lock = threading.RLock()

    def show(self, view: View) -> None:
        def shown(stage: Stage) -> Stage:
            if type(view) is not type(stage.view):
                stage = replace(stage, spotlight="")
            if _takes_its_words(stage.view, view) or (_is_a_reveal(stage.view) and not _is_a_reveal(view)):
                stage = replace(stage, lines=stage.lines[: stage.lasting])
            if type(view) is not type(stage.view):
                stage = replace(stage, lasting=len(stage.lines))
            if _takes_its_words(stage.view, view):
                return replace(stage, view=view, captions=(), heard="")
            return replace(stage, view=view, heard="" if is_secret(view) else stage.heard)

        self._change(shown)

    def caption(self, text: str) -> None:
        def said(stage: Stage) -> Stage:
            captions, named = (*stage.captions, text)[-_CAPTIONS_KEPT:], _named(stage.view, text)
            if stage.replies != stage.controls.replies:
                stage = replace(stage, lines=(), lasting=0, replies=stage.controls.replies)
            if not is_secret(stage.view):
                dropped = max(0, len(stage.lines) + 1 - _LINES_KEPT)
                stage = replace(
                    stage, lines=(*stage.lines, text)[dropped:], lasting=max(0, stage.lasting - dropped)
                )
            return replace(stage, captions=captions, said=stage.said + 1, spotlight=named or stage.spotlight)

        self._change(said)

    def heard(self, text: str) -> None:
        self._change(lambda stage: replace(stage, heard=text, heard_at=time.monotonic()))

    def offer(self, controls: Controls) -> None:
        def offered(stage: Stage) -> Stage:
            is_over = _asks(stage.controls) and not (_asks(controls) or controls.is_an_aside)
            is_a_menu = isinstance(stage.view, Notice) and stage.view.asks
            return replace(stage, controls=controls, view=_WELCOME if is_over and is_a_menu else stage.view)

        self._change(offered)

    def link_to(self, report: str) -> None:
        self._change(lambda stage: replace(stage, report=report))

    def listening(self, on: bool) -> None:
        self._change(lambda stage: replace(stage, listening=on))

    def countdown(self, seconds: float | None) -> None:
        deadline = None if seconds is None else time.monotonic() + seconds
        self._change(lambda stage: replace(stage, countdown=seconds or 0.0, deadline=deadline))

    def _change(self, step: Callable[[Stage], Stage]) -> None:
        with self._lock:
            before, self.stage = self.stage, step(self.stage)
            if self.stage == before:
                return
        self._changed()


def _asks(controls: Controls) -> bool:
    return any(button.answers for button in controls.buttons)


def _is_a_reveal(view: View) -> bool:
    """Its card may be dealt again, so what was said of it goes when it does."""
    return isinstance(view, SceneReveal | ShelvesReveal)


def _named(view: View, caption: str) -> str:
    """The player with a marked sheet whose name opens the caption."""
    names = [sheet.who for sheet in getattr(view, "sheets", ()) if sheet.answers]
    return max(
        (name for name in names if re.match(rf"{re.escape(name)}(?!\w)", caption)), key=len, default=""
    )


def _takes_its_words(old: View, new: View) -> bool:
    """One player's answers must not stay up for the next, any more than a covered card may."""
    if isinstance(old, Dictation):
        return not (isinstance(new, Dictation) and (new.who, new.private) == (old.who, old.private))
    return is_secret(old)
