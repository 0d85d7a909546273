"""What goes into a dictated sheet, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from keeper.language.phrasings.remark import Remark


@dataclass(frozen=True)
class Piece:
    """What was said between two pauses."""

    text: str
    direct: bool = False  # typed, said into a phone or said to keeper by name, so it is not talk
    sure: bool = True
    replaces: int = 0  # it answers "Number two?"
    by: str = ""  # the phone that it came from


READ_BACK = Piece("")  # here keeper read the whole sheet out


@dataclass(frozen=True)
class Turn:
    written: tuple[str, ...] = ()  # what the sheet held before
    pieces: tuple[Piece, ...] = ()
    together: bool = False  # several people share the sheet
    gentle: bool = False  # a memory may be told inside a story

    @property
    def is_read_back(self) -> bool:
        return READ_BACK in self.pieces

    def then(self, piece: Piece) -> "Turn":
        return replace(self, pieces=(*self.pieces, piece))


@dataclass(frozen=True)
class Sheet:
    entries: tuple[str, ...] = ()  # "" keeps a gap, so that numbers hold until the next read-back
    doubtful: tuple[int, ...] = ()  # the numbers of entries that were not surely heard
    left_out: tuple[str, ...] = ()  # taken for talk, though much like entries
    is_open: bool = False  # the latest entry lacks a part, or the row a shelf
    # The rest is about the last piece.
    wrong: tuple[int, ...] = ()  # entries that it called wrong, and did not put right
    is_unclear: bool = False  # it asks for some change, but not plainly which
    is_understood: bool = False  # it is about the sheet, even if it changes nothing

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(filter(None, self.entries))


Scribe = Callable[[Turn], Sheet]


class Ending(Enum):
    NONE = auto()
    PERHAPS = auto()  # if a silence follows
    YES = auto()


def ending_of(text: str) -> Ending:
    """Whether the speaker has said that they are done."""
    remark = Remark.of(text)
    for found in reversed(remark.find("finished", "signing-off", "running-dry")):
        if remark.is_denied(found) or any(each.end >= found.end for each in remark.find("going-on")):
            return Ending.NONE
        opens = found.start in (*remark.starts, *remark.pauses) or found.end - found.start > 2
        is_last = found.end in remark.ends or found.end in remark.pauses
        if opens and found.end in remark.ends and found.name != "running-dry":
            return Ending.YES
        if is_last or found.end - found.start > 1:
            return Ending.PERHAPS
    return Ending.NONE
