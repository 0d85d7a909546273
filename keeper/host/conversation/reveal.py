"""Telling the answers, the reasons and the scores to a table that may have heard enough."""

from collections.abc import Sequence

from keeper.host.conversation.talk import Talk
from keeper.host.table import Line


class Reveal:
    """One skip cuts out all that is left of it, except the scores."""

    def __init__(self, talk: Talk) -> None:
        self._talk, self.is_skipped = talk, False

    def tell(self, *texts: str, scores: Sequence[str] = ()) -> None:
        """`scores` are those of the texts that must be heard."""
        self.speak(*map(Line, filter(None, texts)), scores=scores)

    def speak(self, *lines: Line, scores: Sequence[str] = ()) -> None:
        if self.is_skipped:
            self._talk.say(*scores)
        else:
            self.is_skipped = not self._talk.speak(*lines, skippable=True, sparing=scores)
