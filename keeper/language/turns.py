"""How long a silence must last before a turn is over. It depends on whether the words are a whole answer."""

from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from keeper.language.intents.remark import Remark
from keeper.language.numbers import number_at
from keeper.language.rows import read_row
from keeper.language.text import HESITATION

_AT_ONCE, _WHOLE, _USUAL, _UNFINISHED = 0.0, 0.28, 0.5, 1.5
# People stop to think in the middle of these, and keeper would answer over them.
_LONGER = {Kind.ROW: 1.0, Kind.CLAIM: 0.8, Kind.CARDS: 1.0}
_NEVER_LAST = frozenset(("a", "an", "the", "and", "but", "or", "because", "my", "your", "of", "number"))


def usual_patience(expect: Expect) -> float:
    return _LONGER.get(expect.kind, _USUAL)


def patience(text: str, expect: Expect) -> float:
    remark = Remark.of(text)
    if command := set_command(text):
        return _AT_ONCE if command.name == "pause" else _WHOLE
    if not remark.words:  # "Keeper ... finished" is one command
        return _UNFINISHED if remark.to_keeper else usual_patience(expect)
    if remark.words[-1] in _NEVER_LAST or HESITATION.fullmatch(remark.words[-1]):
        return _UNFINISHED
    if answer := remark.whole(expect.intents):
        # At a read-back a yes is final, so "yes ... but number two is wrong" must not be cut short.
        return _USUAL if expect.edits or answer.free else _WHOLE
    if expect.kind is Kind.NUMBER and number_at(remark.words, 0) and len(remark.words) == 1:
        return _WHOLE
    if expect.kind is Kind.ROW and not read_row(text).unsettled:
        return _USUAL
    return usual_patience(expect)
