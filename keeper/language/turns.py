"""How long a silence must last before a turn is over. It depends on whether the words are a whole answer."""

import re

from keeper.language.expect import Expect, Kind
from keeper.language.intents.interpreter import set_command
from keeper.language.numbers import number_at
from keeper.language.phrasings.remark import Remark
from keeper.language.rows import read_row
from keeper.language.text import HESITATION, plain_words

_AT_ONCE, _PLAIN, _WHOLE, _USUAL, _UNFINISHED = 0.0, 0.2, 0.28, 0.5, 1.5
# People stop to think in the middle of these, and keeper would answer over them.
_LONGER = {Kind.ROW: 1.0, Kind.CLAIM: 0.8, Kind.CARDS: 1.0, Kind.WISHES: 1.2}
_WHOLE_ENTRY = re.compile(r"an? \w+ \w+ (\w+ ){1,3}the \w+( \w+)?")  # a red kite on top of the garden shed
_OUTRIGHT = frozenset(("yes", "yeah", "yep", "no", "nope", "not"))
_NEVER_LAST = frozenset(("a", "an", "the", "and", "but", "or", "because", "my", "your", "of", "number"))
_LIKE_AND = "end"  # as it is often written when nothing follows


def usual_patience(expect: Expect) -> float:
    return _LONGER.get(expect.kind, _USUAL)


def patience(text: str, expect: Expect) -> float:
    remark, command = Remark.of(text), set_command(text)
    if command and command.name == "pause":
        return _AT_ONCE
    if not remark.words or (remark.to_keeper and remark.whole(["opening"])):  # "Okay, keeper ... finished"
        return _UNFINISHED if remark.to_keeper else usual_patience(expect)
    if expect.kind is Kind.WISHES and not command:  # one wish is often followed by another
        return _USUAL if remark.whole(("yes", "no")) else usual_patience(expect)
    if is_set_reply(text, expect):
        # At a read-back a yes is final, so "yes ... but number two is wrong" must not be cut short.
        if expect.edits and not command:
            return _USUAL
        # A number is often corrected in the next breath.
        return _WHOLE if any(number_at(remark.words, at) for at in range(len(remark.words))) else _PLAIN
    if remark.words[-1] in (*_NEVER_LAST, _LIKE_AND) or HESITATION.fullmatch(remark.words[-1]):
        return _UNFINISHED
    if is_whole_entry(text, expect):
        return _WHOLE
    return _USUAL if expect.kind is Kind.ROW and not read_row(text).unsettled else usual_patience(expect)


def is_outright(text: str) -> bool:
    """False for words such as "that is right", which would mean the opposite if a "not" had gone unheard."""
    return Remark.of(text).to_keeper or not _OUTRIGHT.isdisjoint(plain_words(text))


def is_whole_entry(text: str, expect: Expect) -> bool:
    return expect.kind is Kind.ENTRY and _WHOLE_ENTRY.fullmatch(" ".join(plain_words(text))) is not None


def is_set_reply(text: str, expect: Expect) -> bool:
    """Whether it is keeper's name, a command, or an answer in set words with nothing free in them."""
    remark = Remark.of(text)
    if remark.to_keeper and not remark.words:
        return True
    if expect.kind is Kind.NUMBER and len(remark.words) == 1 and number_at(remark.words, 0):
        return True
    answer = remark.whole((*expect.intents, "yes", "no") if expect.kind is Kind.YES_NO else expect.intents)
    return bool(set_command(text) or (answer and not answer.free))
