"""What kind of reply the host is waiting for. It is all that the ears are told, and it names no card."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    ENTRY = "entry"  # one or more scene lines, or a piece of one
    ROW = "row"  # a Shift Log row, or one shelf of it
    COMMAND = "command"  # table talk is likely, and only "keeper, ..." counts
    NUMBER = "number"
    YES_NO = "yes-no"
    CHOICE = "choice"  # one of Expect.phrases
    WISHES = "wishes"  # names and choices for a set-up, in whole sentences
    CLAIM = "claim"  # a MemoRandom claim
    CARDS = "cards"  # MemoRandom cards, read out


@dataclass(frozen=True)
class Expect:
    """A command may come in place of any reply, and so may any of `phrases`."""

    kind: Kind
    phrases: tuple[str, ...] = ()
    edits: bool = False  # whether there is a numbered list to mend
    intents: tuple[str, ...] = ()  # whose phrasings may come
    names: tuple[str, ...] = ()  # the players'
