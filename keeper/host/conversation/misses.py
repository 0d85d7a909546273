"""The one policy for a reply that was not surely heard, or not understood."""

from collections.abc import Callable

from keeper.host.conversation.reply import Reply
from keeper.host.conversation.takes import Takes
from keeper.host.table import Said

ANOTHER_WAY = "Come closer, have a neighbour say it, or type it."
_ONCE_MORE = "Say that again?"
_MISSES_BETWEEN_HINTS = 5


class Misses:
    """Those at one question. A third is more likely a television than a player, so keeper stops nagging."""

    def __init__(self, say: Callable[..., None], takes: Takes | None = None) -> None:
        """With `takes`, one doubtful word is asked for by itself."""
        self._say, self._takes, self._count = say, takes, 0

    @property
    def has_asked_again(self) -> bool:
        return self._count > 0

    def admit(self, reply: Reply, hint: str, second_try: Callable[[], None] | None = None) -> None:
        """`second_try` is a better way on than asking once more, such as a guess that will be read back."""
        self._count += 1
        if self._count == 2 and second_try:
            self.clear()
            second_try()
        elif self._count == 1 or reply.is_direct or reply.meaning.query:
            self._say(
                *(reply.meaning.query or "I didn't follow that.", hint)
                if reply.sure
                else [self._asking_again(reply)]
            )
        elif self._count % _MISSES_BETWEEN_HINTS == 2:
            self.give_up(hint)

    def _asking_again(self, reply: Reply) -> str:
        is_an_answer = reply.meaning.intent and not reply.meaning.to_keeper
        if self._takes and is_an_answer and isinstance(reply.heard, Said):
            return self._takes.question_about(reply.heard) or _ONCE_MORE
        return _ONCE_MORE

    def give_up(self, hint: str = "") -> None:
        self._say(f"I'm not catching that. {ANOTHER_WAY}", hint)

    def clear(self) -> None:
        self._count = 0
