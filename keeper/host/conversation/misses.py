"""The one policy for a reply that was not surely heard, or not understood."""

from collections.abc import Callable

from keeper.host.conversation.reply import Reply

ANOTHER_WAY = "Come closer, have a neighbour say it, or type it."
_MISSES_BETWEEN_HINTS = 5


class Misses:
    """Those at one question. A third is more likely a television than a player, so keeper stops nagging."""

    def __init__(self, say: Callable[..., None]) -> None:
        self._say, self._count = say, 0

    def admit(self, reply: Reply, hint: str, second_try: Callable[[], None] | None = None) -> None:
        """`second_try` is a better way on than asking once more, such as a guess that will be read back."""
        self._count += 1
        if self._count == 2 and second_try:
            self.clear()
            second_try()
        elif self._count == 1 or reply.is_direct:
            self._say(*("I didn't follow that.", hint) if reply.sure else ["Say that again?"])
        elif self._count % _MISSES_BETWEEN_HINTS == 2:
            self.give_up(hint)

    def give_up(self, hint: str = "") -> None:
        self._say(f"I'm not catching that. {ANOTHER_WAY}", hint)

    def clear(self) -> None:
        self._count = 0
